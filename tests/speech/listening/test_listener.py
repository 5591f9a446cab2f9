from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from moderator.speech.audio.sampling import RATE
from moderator.speech.events import Answered, Commanded, Heard, Hearing, Notice
from moderator.speech.listening.listener import Listener
from moderator.speech.recognisers import vosk as kaldi
from moderator.speech.recognisers.whisper import network
from tests.support.hearing import BOOK, commands, said
from tests.support.voices import silence, speak


class Room:
    def __init__(self, recognisers):
        self.events = []
        self.listener = Listener(recognisers, self.events.append)

    def call(self, ticket):
        self.listener.attend(replace(BOOK.attention(), ticket=ticket, expects="answer"))

    def play(self, sound, narrating=False):
        # Blocks of an awkward size, as a sound card gives them.
        for start in range(0, len(sound), 1234):
            self.listener.feed(sound[start : start + 1234], narrating)
            self.listener.catch_up()

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def guesses(self):
        self.listener.drain()
        return [(event.ticket, event.transcript.text) for event in self.of(Heard)]

    def close(self):
        self.listener.close()


@pytest.fixture
def room(both):
    with closing(Room(both)) as room:
        yield room


def test_each_answer_goes_to_its_own_caller(room):
    for ticket, word in enumerate(["Elephant", "Umbrella"]):
        room.call(ticket)
        room.play(said(word))
    assert room.guesses() == [(0, "elephant"), (1, "umbrella")]
    steps = [type(event) for event in room.events if not isinstance(event, Hearing)]
    assert steps == [Answered, Heard, Answered, Heard]


def test_a_word_is_over_within_half_a_second(room):
    room.call(1)
    room.play(np.concatenate([silence(0.3), speak("Elephant"), silence(0.5)]))
    assert room.of(Answered) == [Answered(1)]


def test_an_answer_may_start_before_the_name_has_finished(room):
    room.call(1)
    room.play(silence(0.5), narrating=True)
    word = speak("Umbrella")
    room.play(word[: RATE // 4], narrating=True)
    room.play(word[RATE // 4 :])
    assert room.guesses() == [(1, "umbrella")]


def test_the_moderators_own_voice_is_no_answer(room):
    room.call(1)
    room.play(said("Maria", voice="ljspeech"), narrating=True)
    assert room.guesses() == []


def test_a_command_in_place_of_an_answer(room):
    room.call(1)
    room.play(said("Moderator, undo", voice="ljspeech"))
    assert room.guesses() == []
    assert room.of(Commanded) == [Commanded(1, "undo")]


def test_samples_that_are_not_numbers_do_no_harm(room):
    room.call(1)
    room.play(np.array([np.nan, np.inf, -np.inf] * 1000, np.float32))
    room.play(said("Elephant"))
    assert room.guesses() == [(1, "elephant")]


def fail(*_):
    raise RuntimeError("elephant")


@pytest.mark.parametrize("part", [(kaldi.Stream, "finish"), (network.Network, "encode")])
def test_the_other_recogniser_carries_on_when_one_fails(room, monkeypatch, part):
    monkeypatch.setattr(*part, fail)
    for ticket in (1, 2):
        room.call(ticket)
        room.play(said("Elephant"))
    assert room.guesses() == [(1, "elephant"), (2, "elephant")]
    (notice,) = room.of(Notice)
    assert notice.problem.key == "hearing.one_failed"
    assert "elephant" not in str(notice.problem)


def test_the_table_is_told_to_type_when_both_fail(room, monkeypatch):
    monkeypatch.setattr(kaldi.Stream, "finish", fail)
    monkeypatch.setattr(network.Network, "encode", fail)
    room.call(1)
    room.play(said("Elephant"))
    assert room.guesses() == []
    assert room.of(Notice)[-1].problem.key == "hearing.last_failed"


def test_vosk_keeps_its_place_when_it_is_renewed(vosk, monkeypatch):
    monkeypatch.setattr(kaldi, "_RENEWAL_SECONDS", 2)
    assert commands(vosk, said(*["Moderator, undo", 1.0] * 4, voice="ljspeech")) == ["undo"] * 4
