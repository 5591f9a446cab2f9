from dataclasses import replace

import numpy as np
import pytest

from moderator.speech.audio.sampling import RATE
from moderator.speech.events import Addressed, Answered, Heard, Hearing, Notice
from moderator.speech.listening.listener import Listener
from moderator.speech.recognisers import vosk as kaldi
from moderator.speech.recognisers.whisper import network
from tests.support.hearing import BOOK, commands, said
from tests.support.voices import silence, speak


class Room:
    """Going round, each answer brings the next ticket, as in a game."""

    def __init__(self, recognisers):
        self.events = []
        self.listener = Listener(recognisers, self._note)

    def ask(self, ticket=1, expects="answer", replies=(), **more):
        request = BOOK.request(replies)
        self.listener.request = replace(request, ticket=ticket, expects=expects, **more)

    def play(self, sound, narrating=False):
        # Blocks of an awkward size, as a sound card gives them.
        for start in range(0, len(sound), 1234):
            self.listener.feed(sound[start : start + 1234], narrating)

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def texts(self, kind=Heard):
        self.listener.end_speech()
        assert len(self.of(Answered)) == len(self.of(Heard))
        return [event.transcript.text.lower() for event in self.of(kind)]

    def _note(self, event):
        self.events.append(event)
        request = self.listener.request
        if isinstance(event, Answered) and request.goes_round:
            self.listener.request = replace(request, ticket=request.ticket + 1)


@pytest.fixture
def room(both):
    return Room(both)


def test_each_answer_goes_to_its_own_caller(room):
    for ticket, word in enumerate(["Elephant", "Umbrella"]):
        room.ask(ticket)
        room.play(said(word))
    assert room.texts() == ["elephant", "umbrella"]
    steps = [(type(each), each.ticket) for each in room.events if not isinstance(each, Hearing)]
    assert steps == [(Answered, 0), (Heard, 0), (Answered, 1), (Heard, 1)]


@pytest.mark.parametrize(("word", "is_over"), [("Elephant", True), ("I put", False)])
def test_the_next_player_is_called_at_once_after_a_plain_word(room, word, is_over):
    room.ask(goes_round=True)
    room.play(said(word, voice="ljspeech")[: round(-0.7 * RATE)])
    assert room.of(Answered) == [Answered(1, "elephant")] * is_over


@pytest.mark.parametrize("recognisers", ["both", "whisper"])
def test_players_go_round_without_waiting_for_their_names(recognisers, request):
    room = Room(request.getfixturevalue(recognisers))
    room.ask(goes_round=True)
    room.play(said("Paris", 0.3, "Rome", 0.5, "Oslo", voice="ljspeech"))
    assert room.texts() == ["paris", "rome", "oslo"]


def test_a_player_who_has_begun_need_not_be_called(room):
    room.ask(goes_round=True)
    second = speak("Umbrella", "ljspeech")
    room.play(np.concatenate([silence(0.3), speak("The Great Gatsby"), silence(0.4), second]))
    assert room.texts() == ["the great gatsby", "umbrella"]
    assert [each.followed for each in room.of(Answered)] == [True, False]


@pytest.mark.parametrize(
    "parts",
    [("New York", 0.5, "City"), ("I put", 0.9, "Paris"), ("Rome", 0.45, "sorry", 0.4, "Paris")],
)
def test_a_pause_within_one_answer_does_not_split_it(room, parts):
    room.ask(goes_round=True)
    room.play(said(*parts, voice="ljspeech"))
    assert [text.replace(",", "") for text in room.texts()] == [" ".join(parts[::2]).lower()]


def test_an_answer_may_start_before_the_name_has_finished(room):
    room.ask()
    room.play(silence(0.5), narrating=True)
    word = speak("Umbrella")
    room.play(word[: RATE // 4], narrating=True)
    room.play(word[RATE // 4 :])
    assert room.texts() == ["umbrella"]


@pytest.mark.parametrize(
    ("words", "gain", "heard"),
    [("Umbrella", 1, ["umbrella"]), ("Umbrella", 0.1, []), ("Maria", 1, [])],
)
def test_going_round_a_player_is_heard_under_their_name_and_its_echo_is_not(
    room, words, gain, heard
):
    room.ask(goes_round=True)
    room.play(said("Elephant"))
    room.play(gain * said(words), narrating=True)
    assert room.texts() == ["elephant", *heard]


def test_the_moderators_own_voice_is_no_answer(room):
    room.ask()
    room.play(said("Lighthouse", voice="ljspeech"), narrating=True)
    assert room.texts() == []


def test_only_an_interruption_counts_while_the_moderator_speaks(room):
    room.ask(expects="nothing", phrases=("stop",))
    room.play(said("Moderator, next", 1.0, "Moderator, stop", voice="ljspeech"), narrating=True)
    assert room.texts(Addressed) == ["stop"]


@pytest.mark.parametrize(
    ("spoken", "obeyed"),
    [
        ("Moderator, stopped", ["stop"]),
        ("Moderator, confirms", ["confirm"]),
        ("Moderator, fixed seat three", ["fix seat three"]),
        ("Moderator, do not confirm", []),
        ("The moderator stopped", []),
        ("The moderators confirm", []),
    ],
)
@pytest.mark.parametrize("models", ["both", "vosk"])
def test_an_interruption_may_have_gained_an_ending(request, models, spoken, obeyed):
    room = Room(request.getfixturevalue(models))
    room.ask(expects="nothing")
    room.play(said(spoken, voice="ljspeech"), narrating=True)
    assert room.texts(Addressed) == obeyed


def test_a_command_in_place_of_an_answer(any_recognisers):
    room = Room(any_recognisers)
    room.ask()
    room.play(said("Moderator, undo", voice="ljspeech"))
    assert (room.texts(), room.texts(Addressed)) == ([], ["undo"])


def test_replies_come_in_the_speakers_own_words(any_recognisers):
    room, replies = Room(any_recognisers), ["No one got it", "Emma", "Hang on"]
    room.ask(expects="reply", replies=("yes", "no", "card"))
    for reply in replies:
        room.play(said(reply))
    assert room.texts() == [reply.lower() for reply in replies]


def test_a_long_speech_is_no_reply_and_nothing_is_one_unasked(room):
    room.ask(expects="reply")
    room.play(
        said(
            "We had a lovely walk along the river and then we stopped for lunch at a little pub",
            voice="espeak:en-us",
        )
    )
    room.ask(expects="nothing")
    room.play(said("Emma"))
    assert room.texts() == []


def test_samples_that_are_not_numbers_do_no_harm(room):
    room.ask()
    room.play(np.array([np.nan, np.inf, -np.inf] * 1000, np.float32))
    room.play(said("Elephant"))
    assert room.texts() == ["elephant"]


def fail(*_):
    raise RuntimeError("elephant")


@pytest.mark.parametrize("part", [(kaldi.VoskStream, "finish"), (network.Network, "encode")])
def test_the_other_recogniser_carries_on_when_one_fails(room, monkeypatch, part):
    monkeypatch.setattr(*part, fail)
    room.ask()
    room.play(said("Elephant", 1.5, "Elephant"))
    assert room.texts() == ["elephant", "elephant"]
    (notice,) = room.of(Notice)
    assert notice.problem.key == "hearing.one_failed"
    assert "elephant" not in str(notice.problem)


def test_the_table_is_told_to_type_when_both_fail(room, monkeypatch):
    monkeypatch.setattr(kaldi.VoskStream, "finish", fail)
    monkeypatch.setattr(network.Network, "encode", fail)
    room.ask()
    room.play(said("Elephant"))
    assert room.texts() == []
    assert room.of(Notice)[-1].problem.key == "hearing.last_failed"


@pytest.mark.lengthy
def test_vosk_keeps_its_place_when_it_is_renewed(vosk, monkeypatch):
    monkeypatch.setattr(kaldi, "_RENEWAL_SECONDS", 2)
    assert commands(vosk, said(*["Moderator, next", 1.0] * 4, voice="ljspeech")) == ["next"] * 4
