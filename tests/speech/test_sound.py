"""Speaking and listening at once."""

import pytest

from tests.support.models import link_models
from tests.support.sound_card import wait_until
from tests.support.sounding import Room
from tests.support.terminal import ENTER, Terminal

pytestmark = pytest.mark.realtime


def test_the_listener_is_told_when_the_moderator_speaks_and_a_hint_deafens_it(card, home):
    link_models(home, "vosk")
    with Room(card) as room:
        wait_until(lambda: room.fed)
        assert not any(narrating for _, narrating in room.fed)
        room.sound.say("This goes on and on. " * 40, "en")
        wait_until(lambda: room.fed[-1][1])
        room.sound.hush()
        wait_until(lambda: not room.fed[-1][1])
        assert not room.sound.speaker.clear_from
        room.sound.say("Say: moderator, next.", "en")
        wait_until(lambda: room.sound.speaker.clear_from)


def test_a_key_stops_the_voice_mid_sentence(card):
    command = "play", "cluesome", "--players", "Ann, Bo, Cy, Di, Ed"
    with card.record("room") as speaker, Terminal(*command, env=card.env) as terminal:
        wait_until(lambda: len(speaker.loud_at) > 150)
        terminal.press(ENTER)
        wait_until(lambda: speaker.is_quiet_for(1.5))
        # The opening lasts for over half a minute.
        assert len(speaker.loud_at) < 1500
        said = len(speaker.loud_at)
        terminal.type("scores")
        wait_until(lambda: len(speaker.loud_at) > said)
