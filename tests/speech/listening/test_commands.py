from dataclasses import replace

import numpy as np
import pytest

from moderator.speech.audio.sampling import decibels
from tests.support.hearing import commands, said
from tests.support.voices import MANDARIN, speak


def test_commands_are_heard_one_after_another(any_recognisers):
    parts = ["Moderator, next", 1.0, "Moderator, fix Grace", 1.0, "Moderator, my guess is elephant"]
    heard = commands(any_recognisers, said(*parts, voice="ljspeech"))
    assert heard == ["next", "fix grace", "my guess is: elephant"]


def test_a_pause_may_follow_the_wake_word(any_recognisers):
    assert commands(any_recognisers, said("Moderator", 0.8, "confirm")) == ["confirm"]


@pytest.mark.parametrize(
    "talk",
    [
        "Who is the moderator next week?",
        "Moderate next time, that's all.",
        "Our moderator scores it for us.",
        "Confirm.",
    ],
)
def test_table_talk_does_nothing(any_recognisers, talk):
    assert commands(any_recognisers, said(talk)) == []


def test_a_command_is_heard_through_chatter(both):
    command = speak("Moderator, scores")
    talk = speak("We went to the seaside last summer and it rained every single day", "ljspeech")
    sound = talk * 10 ** ((decibels(command) - 10 - decibels(talk)) / 20)
    sound[8000 : 8000 + len(command)] += command
    assert commands(both, sound.astype(np.float32)) == ["scores"]


def test_a_reply_needs_no_wake_word_but_only_when_it_was_asked_for(any_recognisers):
    assert commands(any_recognisers, said("Emma"), "card") == ["emma"]
    assert commands(any_recognisers, said("Emma")) == []


def test_talk_is_not_taken_for_a_reply(any_recognisers):
    assert commands(any_recognisers, said("Hang on"), "card", "yes", "no") == []


def test_a_mandarin_command(whisper):
    sound = said("主持人，下一步", voice=MANDARIN)
    assert commands(replace(whisper, language="zh-Hans"), sound) == ["下一步"]
