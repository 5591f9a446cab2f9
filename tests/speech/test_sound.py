"""Speaking and listening at once, with the speaker leaking into the microphone."""

from dataclasses import replace

import pytest

from moderator.speech.events import Addressed, Answered
from tests.support.models import link_models
from tests.support.sound_card import wait_until
from tests.support.sounding import COMMANDS, Room
from tests.support.terminal import ENTER, Terminal

pytestmark = pytest.mark.realtime


@pytest.fixture
def room(card, home):
    # Piper, because Vosk would understand it if it heard it.
    link_models(home, "vosk", "piper")
    card.echo(-6)
    with Room(card) as room:
        yield room


def test_the_moderators_own_voice_is_neither_a_command_nor_an_answer(room):
    room.sound.attend(replace(COMMANDS, expects="answer", replies=("yes", "no")))
    for line in ("Moderator, stop.", "Say: moderator, next.", "Lighthouse?", "Yes."):
        room.narrate(line)
        with room.card.record("room") as speaker:
            speaker.run_on(0.8)
    assert room.obeys("scores")
    assert {each.transcript.text for each in room.all(Addressed)} == {"scores"}
    assert not room.all(Answered)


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
