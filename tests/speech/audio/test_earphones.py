"""Private speech comes out of the earphones, or out of nothing."""

import numpy as np
import pytest

from moderator.speech.audio.earphones import Earphones
from moderator.speech.events import Finished, ListenRequest, Notice
from moderator.speech.listening.recordings import RecordingListener
from moderator.speech.recognisers.loading import load_recognisers
from tests.support.models import link_models
from tests.support.sound_card import EARPHONES, SPEAKER, wait_until

LONG_SECRET = "The target is elephant. " * 20


@pytest.mark.realtime
def test_the_target_is_heard_on_the_earphones_and_the_room_stays_silent(card, home):
    link_models(home, "vosk", "piper")
    events = []
    with card.record("room") as room, card.record("earphones") as ears:
        Earphones(EARPHONES, SPEAKER, events.append).say("The target is elephant.", "en")
        assert wait_until(lambda: events) == [Finished()]
        ears.run_on(0.2)
    heard = RecordingListener(load_recognisers("en")).guess(ears.samples, ListenRequest("en"))
    assert any("elephant" in text for text in (heard.text, *heard.alternatives))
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
