from dataclasses import replace

import numpy as np
import pytest

from moderator.dialogue.understanding.commands import phrasebook
from moderator.language import language_named
from moderator.speech.audio.sampling import decibels
from moderator.speech.listening.decision import Decider
from moderator.speech.listening.evidence import Evidence, HeardPart
from moderator.speech.listening.utterance import Frame, Utterance
from moderator.speech.recognisers.interface import Hypothesis
from moderator.speech.recognisers.loading import Recognisers
from tests.support.hearing import commands, request_in, said
from tests.support.voices import MANDARIN, padded, silence, speak


def transcripts(quick, narrating, again=None, request=None):
    """What is obeyed when Vosk alone hears these texts, and those at its second pass."""
    request = request or replace(request_in("en"), harmless=("stop", "pause"))
    frame = Frame(np.zeros(512, np.float32), -20, -60, True, narrating, request, False)
    quick, again = ([Hypothesis(*each) for each in heard] for heard in (quick, again or quick))
    command = HeardPart(Utterance((frame,) * 30), quick)
    decider = Decider(Recognisers(request.language), lambda *_: again)
    return decider.decide(Evidence(None, command), True).transcripts


def decided(*heard, **more):
    return [each.text for each in transcripts(*heard, **more)]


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


@pytest.mark.parametrize("host", ["john", "ljspeech"])
def test_a_command_is_heard_straight_after_other_talk(any_recognisers, host):
    """John pauses after the wake word, which then seems to end the talk."""
    sound = [speak("It never forgets."), silence(0.05), speak("Moderator, pens down", host)]
    assert commands(any_recognisers, padded(np.concatenate(sound))) == ["pens down"]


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
    assert decided([(text, 0)], narrating) == obeyed


@pytest.mark.parametrize(
    ("quick", "again", "obeyed"),
    [
        ({"start": 0}, {"start": 0}, ["start"]),
        ({"start": 0}, {"start": 0, "stop": -2}, ["stop"]),
        ({"stopped": 0}, {"start": 0}, ["stop"]),
        ({"dark": 0}, {"start": 0}, []),
        ({"dark": 0}, {"stop": 0}, ["stop"]),
    ],
)
def test_over_the_moderator_a_command_that_moves_the_game_needs_more_evidence(quick, again, obeyed):
    quick, again = ([(f"moderator {t}", x) for t, x in each.items()] for each in (quick, again))
    assert decided(quick, True, again) == obeyed


def test_a_near_tie_goes_to_the_command_that_moves_nothing():
    assert decided([("moderator pass", 0), ("moderator pause", -0.5)], False) == ["pause"]
    assert decided([("moderator pass", 0), ("moderator pause", -2)], False) == ["pass"]


def test_a_usual_command_needs_no_second_pass_although_a_vowel_is_misheard():
    quick = [("moderator pins down", 0), ("moderator pens down", -1), ("moderator ten down", -2)]
    assert decided(quick, False, again=[("moderator undo", 0)]) == ["pens down"]


def test_in_mandarin_a_usual_command_is_offered_for_characters_that_sound_like_it():
    (heard,) = transcripts(
        [("主持人,停地", 0), ("主持人,天气", -2)], False, request=request_in("zh")
    )
    assert (heard.text, heard.alternatives) == ("停地", ("天气", "停笔"))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("主持人先在避粉丝躲上", ("scores", ())),
        ("主持人,不勇宰年了", ("stop", ())),
        ("主持人,张伟梅猜中", ("not", (1,))),
        ("主持人,讲个笑话", None),
        ("主持人,唱首歌吧", None),
    ],
)
def test_in_mandarin_any_wording_is_known_by_its_syllables(written, meant):
    book = phrasebook(language_named("zh"), ("小明", "张伟"))
    (heard,) = transcripts([(written, 0)], False, request=book.request())
    command = book.in_any_step(heard)
    assert (command and (command.name, command.seats)) == meant


def test_a_command_is_heard_through_chatter(both):
    command = speak("Moderator, scores")
    talk = speak("We went to the seaside last summer and it rained every single day", "ljspeech")
    sound = talk * 10 ** ((decibels(command) - 10 - decibels(talk)) / 20)
    sound[8000 : 8000 + len(command)] += command
    assert commands(both, sound.astype(np.float32)) == ["scores"]


def test_mandarin_commands(whisper):
    sound = said("主持人，现在比分是多少？", 1.0, "你去问主持人", voice=MANDARIN)
    assert commands(replace(whisper, language="zh-Hans"), sound) == ["现在比分是多少"]
