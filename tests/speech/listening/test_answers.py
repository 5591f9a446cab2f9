from dataclasses import replace
from itertools import chain

import numpy as np
import pytest

from moderator.speech.audio.sampling import RATE, decibels
from moderator.words.phrases.spoken import understand
from moderator.words.phrases.talk import copied_name
from tests.support.hearing import ENGLISH, guess, said
from tests.support.rooms import hiss, in_a_room
from tests.support.voices import MANDARIN, silence, speak


def meaning(recognisers, *parts):
    heard = guess(recognisers, said(*parts))
    return understand([heard.text, *heard.alternatives], ENGLISH)


def test_a_word_is_heard(any_recognisers):
    heard = guess(any_recognisers, said("Elephant"))
    assert heard.text == "elephant"


def test_both_spellings_of_a_sound_are_offered(both):
    heard = guess(both, said("Flower", voice="ljspeech"))
    assert {"flower", "flour"} <= {heard.text, *heard.alternatives}


@pytest.mark.parametrize("gain", [0.02, 8])
def test_a_faint_or_overloaded_microphone(both, gain):
    assert guess(both, np.clip(gain * said("Elephant"), -1, 1)).text == "elephant"


def test_a_word_in_an_echoing_room_with_talk_behind_it(both):
    sound = in_a_room(said("Elephant"), 0.3)
    talk = speak("We had a lovely walk along the river and then stopped for lunch", "ljspeech")
    talk = talk[: len(sound)] * 10 ** ((decibels(speak("Elephant")) - 20 - decibels(talk)) / 20)
    sound[: len(talk)] += talk
    assert guess(both, sound).text == "elephant"


def test_hesitation_and_framing_fall_away_but_stay_on_offer(any_recognisers):
    reading = meaning(any_recognisers, "Um, is it a lighthouse?")
    assert reading.text.lower() == "lighthouse"
    assert "is it a lighthouse" in reading.alternatives[0].lower()


@pytest.mark.parametrize(
    ("parts", "meant"),
    [
        (["I wrote lighthouse"], "lighthouse"),
        (["Um", 0.7, "elephant"], "elephant"),
        (["Harry Potter", 0.6, "and the Goblet of Fire"], "harry potter and the goblet of fire"),
        (["Charlie, Alpha, Tango"], "cat"),
        (["Nineteen eighty-four"], "1984"),
        (["Next"], "next"),
        (["Radiator"], "radiator"),
    ],
)
def test_what_people_really_say(both, parts, meant):
    assert meaning(both, *parts).text.lower() == meant


def test_a_pass_and_a_borrowed_guess(both):
    assert meaning(both, "Nothing").text is None
    assert copied_name(meaning(both, "Same as Sam").text, ENGLISH) == "Sam"


def test_no_guess_is_invented(any_recognisers):
    rng = np.random.default_rng(0)
    claps = np.convolve(rng.random(2 * RATE) < 0.002, hiss(300, -12) * 0.98 ** np.arange(300))
    for sound in (silence(0), silence(2), hiss(2 * RATE, -25), claps.astype(np.float32)):
        assert guess(any_recognisers, sound).text == ""


@pytest.mark.parametrize("words", ["Dick Cheney", "bullshit"])
def test_a_rude_word_is_transcribed_like_any_other(both, words):
    assert guess(both, said(words)).text.lower() == words.lower()


def test_mandarin_comes_in_simplified_characters(whisper):
    sound = said("谢谢大家", voice=MANDARIN)
    assert guess(replace(whisper, language="zh-Hans"), sound).text == "谢谢大家"


def test_a_long_recording_is_read_only_as_far_as_its_guess(vosk):
    rest = iter([silence(10)] * 720)
    assert guess(vosk, chain([said("Elephant")], rest)).text == "elephant"
    assert len(list(rest)) >= 719
