"""Sound that arrives late is judged by when it was made."""

import time

import numpy as np
import pytest

from moderator.speech.voices.clip import Clip, silence
from moderator.web.microphones.remote_source import RemoteSource
from moderator.web.microphones.remote_speaker import RemoteSpeaker
from moderator.web.microphones.table_sound import TableSound

RATE = 16000
SECOND = Clip(np.full(RATE, 0.5, np.float32), RATE)


@pytest.fixture
def clock(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    return now


def seconds(blocks):
    return pytest.approx(sum(len(each.samples) for each in blocks) / RATE, abs=0.02)


def started(table):
    """The device's clock is 990 s behind the laptop's."""
    source = RemoteSource(table.narration, table.privacy)
    source.push(SECOND, ended=10)
    source.read()
    return source


def test_the_moderators_voice_is_not_heard_however_late_it_arrives(clock):
    table, speaker = TableSound(), RemoteSpeaker()
    source = started(table)
    speaker.play(silence(0.4))
    clock[0] += 0.4
    speaker.collect(received=1, played=1)
    table.note(speaker)
    clock[0] += 3
    table.note(speaker)
    source.push(SECOND, ended=11)
    blocks = source.read()
    assert seconds(each for each in blocks if each.narrating) == 0.7
    assert seconds(each for each in blocks if each.samples.any()) == 0.3
    assert not blocks[0].samples.any()


def test_what_was_said_while_a_seat_recorded_is_dropped_however_late_it_arrives(clock):
    table = TableSound()
    source = started(table)
    table.start_recording(2, at_laptop=False)
    table.start_recording(3, at_laptop=False)
    table.stop_recording(2)
    clock[0] += 1.2
    assert table.is_private
    table.stop_recording(3)
    clock[0] += 3
    table.note(None)
    source.push(SECOND, ended=11)
    assert source.read() == []
    source.push(SECOND, ended=12)
    assert seconds(source.read()) == 0.5


def test_a_seat_that_never_finishes_does_not_keep_the_room_deaf(clock):
    table = TableSound()
    table.start_recording(2, at_laptop=False)
    clock[0] += 19
    assert not table.is_private


def test_a_piece_that_comes_twice_is_heard_once(clock):
    source = started(TableSound())
    for ended in (11, 11, 10.5):
        source.push(SECOND, ended)
    assert seconds(source.read()) == 1


def test_a_clip_is_offered_until_it_is_received_and_plays_until_it_is_played():
    speaker = RemoteSpeaker()
    for _ in range(2):
        speaker.play(silence(0.1))

    def offered(received, played):
        return [number for number, _ in speaker.collect(received, played)["clips"]]

    assert [offered(0, 0), offered(0, 0), offered(1, 0), offered(2, 1)] == [[1, 2], [1, 2], [2], []]
    assert speaker.is_playing
    speaker.hush()
    assert not speaker.is_playing
    assert speaker.collect(2, 1)["hushed"] == 2
