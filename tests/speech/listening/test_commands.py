from dataclasses import replace

import numpy as np
import pytest

from moderator.speech.audio.sampling import decibels
from moderator.speech.listening.decision import decide
from moderator.speech.listening.evidence import Evidence, HeardPart
from moderator.speech.listening.utterance import Frame, Utterance
from moderator.speech.recognisers.interface import Hypothesis
from moderator.speech.tuning import TUNING
from tests.support.hearing import BOOK, ENGLISH, commands, said
from tests.support.voices import MANDARIN, speak


def test_commands_are_heard_one_after_another(any_recognisers):
    parts = ["Moderator, next", 1.0, "Moderator, fix Grace", 1.0, "Moderator, my guess is elephant"]
    heard = commands(any_recognisers, said(*parts, voice="ljspeech"))
    assert heard == ["next", "fix grace", "my guess is elephant"]


def test_a_pause_may_follow_the_wake_word(any_recognisers):
    assert commands(any_recognisers, said("Moderator", 0.8, "confirm")) == ["confirm"]


@pytest.mark.parametrize(
    ("spoken", "words"),
    [
        ("Moderator, make me a sandwich", "make me a sandwich"),
        # "Go on" is a hint, and this is not.
        ("Moderator, go home", "go home"),
        ("Moderator, Ed too", "ed too"),
        ("What's the score, moderator?", "what's the score"),
        ("Next, moderator", "next"),
        ("Moderator", ""),
    ],
)
def test_whoever_addresses_the_moderator_is_heard_in_their_own_words(both, spoken, words):
    assert commands(both, said(spoken, voice="ljspeech")) == [words]


def test_table_talk_does_nothing(any_recognisers):
    talk = "Who is the moderator next week?", "Moderate next time.", "Our moderator scores it."
    assert commands(any_recognisers, said(talk[0], 1.0, talk[1], 1.0, talk[2], 1.0, "Next")) == []


@pytest.mark.parametrize("voice", ["john", "espeak:en-us", "espeak:en-us+m3"])
def test_a_word_like_the_wake_word_is_not_obeyed(both, voice):
    assert commands(both, said("Motivator, next", voice=voice)) == []
    assert commands(both, said("Moderator, next", voice=voice)) == ["next"]


@pytest.mark.parametrize(
    ("text", "narrating", "obeyed"),
    [
        ("moderators confirm", True, ["confirm"]),
        ("moderators confirm", False, []),
        ("motivator confirm", True, []),
    ],
)
def test_vosk_alone_may_add_an_s_to_the_wake_word_only_over_the_moderator(text, narrating, obeyed):
    frame = Frame(np.zeros(512, np.float32), -20, -60, True, narrating, BOOK.request(), False)
    heard = [Hypothesis(text, 0.0)]
    command = HeardPart(Utterance((frame,) * 30), heard)
    evidence = Evidence(ENGLISH, TUNING, answer=None, command=command, has_careful=False)
    decision = decide(evidence.plus("command with hints", heard))
    assert [each.text for each in decision.transcripts] == obeyed


def test_a_command_is_heard_through_chatter(both):
    command = speak("Moderator, scores")
    talk = speak("We went to the seaside last summer and it rained every single day", "ljspeech")
    sound = talk * 10 ** ((decibels(command) - 10 - decibels(talk)) / 20)
    sound[8000 : 8000 + len(command)] += command
    assert commands(both, sound.astype(np.float32)) == ["scores"]


def test_mandarin_commands(whisper):
    sound = said("主持人，现在比分是多少？", 1.0, "你去问主持人", voice=MANDARIN)
    assert commands(replace(whisper, language="zh-Hans"), sound) == ["现在比分是多少"]
