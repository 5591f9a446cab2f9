"""Private speech comes out of the earphones, or out of nothing."""

import numpy as np
import pytest

from moderator.speech.audio.earphones import Earphones
from moderator.speech.events import Finished, Notice
from moderator.speech.voices.clip import Clip
from moderator.speech.voices.synthesiser import synthesiser
from tests.support.sound_card import EARPHONES, RATE, SPEAKER, wait_until
from tests.support.sounding import TONE, has_the_tone

LONG_SECRET = "The target is elephant. " * 20


def test_the_target_comes_out_of_the_earphones_and_the_room_stays_silent(card, monkeypatch):
    events, rendered = [], []

    def render(piece, *_, private):
        rendered.append((piece.text, private))
        return Clip(TONE, RATE)

    monkeypatch.setattr(synthesiser, "render_piece", render)
    with card.record("room") as room, card.record("earphones") as ears:
        Earphones(EARPHONES, SPEAKER, events.append).say("The target is elephant.", "en")
        assert wait_until(lambda: events) == [Finished()]
        wait_until(lambda: has_the_tone(ears.samples))
    assert rendered == [("The target is elephant.", True)]
    assert not room.samples.any()


@pytest.mark.parametrize("speaker", ["", SPEAKER])
def test_earphones_unplugged_mid_line_stop_it_and_the_room_stays_silent(card, speaker):
    events = []
    with card.record("room") as room:
        with card.record("earphones") as ears:
            Earphones(EARPHONES, speaker, events.append).say(LONG_SECRET, "en")
            wait_until(lambda: len(ears.loud_at) > 20)
        card.unplug("earphones")
        (notice,) = wait_until(lambda: events)
        room.run_on(0.5)
        card.replug("earphones")
        with card.record("earphones") as ears:
            ears.run_on(0.5)
    assert notice.problem.key == "sound.earphones.gone"
    assert not room.samples.any() and not ears.samples.any()


def test_earphones_that_the_room_is_playing_through_are_refused(card):
    card.make_default("earphones")
    events = []
    with card.record("earphones") as ears:
        Earphones(EARPHONES, "", events.append).say(LONG_SECRET, "en")
        (notice,) = wait_until(lambda: events)
        ears.run_on(0.2)
    assert isinstance(notice, Notice) and notice.problem.key == "sound.earphones.room_speaker"
    assert not ears.samples.any()


def test_closing_cuts_a_private_line_short(card):
    earphones = Earphones(EARPHONES, "", lambda _: None)
    with card.record("earphones") as ears:
        earphones.say(LONG_SECRET, "en")
        wait_until(lambda: ears.loud_at)
        earphones.close()
        wait_until(lambda: ears.is_quiet_for(1), 20)
    assert np.count_nonzero(ears.samples) < 10 * 16000
