import numpy as np
import pytest

from moderator.speech.audio.acoustics import measure
from moderator.speech.voices.clip import Clip
from tests.support.rooms import RATE, decibels, hiss, in_a_room
from tests.support.voices import padded, speak

VOICES = ("john", "ljspeech", "espeak:en-us")


def four_words(voice):
    words = [padded(speak(word, voice), 0.4, 0.5) for word in ("cat", "pocket", "stop", "jacket")]
    return np.concatenate(words)


def verdict(samples, noise_decibels=-70):
    return measure(Clip(samples + hiss(len(samples), noise_decibels), RATE)).verdict


@pytest.mark.parametrize("voice", VOICES)
def test_a_near_voice_is_good_and_one_that_is_mostly_echo_is_too_far(voice):
    words = four_words(voice)
    assert verdict(in_a_room(words, echo_share=0.05)) == "good"
    assert verdict(in_a_room(words, echo_share=0.8, ring_seconds=0.6)) == "too_far"


@pytest.mark.parametrize("voice", VOICES)
def test_noise_and_levels_are_told_apart(voice):
    words = four_words(voice)
    assert verdict(words, decibels(words) - 6) == "noisy"
    assert verdict((10 * words).clip(-1, 1)) == "too_loud"
    assert verdict(words / 100, -95) == "too_quiet"


def test_an_empty_room_is_not_a_dead_microphone():
    assert verdict(np.zeros(3 * RATE, np.float32), -50) == "nobody"
    assert measure(Clip(np.zeros(3 * RATE, np.float32), RATE)).verdict == "dead"
