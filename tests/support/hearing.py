"""Synthetic speech, played to the listener faster than it was spoken."""

import numpy as np

from moderator.dialogue.understanding.commands import phrasebook
from moderator.language import language_named
from moderator.speech.audio.sampling import Samples
from moderator.speech.events import ListenRequest, Transcript
from moderator.speech.listening.recordings import RecordingListener
from moderator.speech.recognisers.loading import Recognisers
from tests.support.rooms import hiss
from tests.support.voices import padded, silence, speak

ENGLISH = language_named("en")
PLAYERS = ("Emma", "Ben", "Maria", "Sam", "Grace", "Ed", "Mary Kate")
BOOK = phrasebook(ENGLISH, PLAYERS)


def said(*parts: str | float, voice: str = "john") -> Samples:
    """Words, and pauses in seconds, in a quiet room."""
    sounds = [speak(part, voice) if isinstance(part, str) else silence(part) for part in parts]
    sound = padded(np.concatenate(sounds))
    return sound + hiss(len(sound), -65)


def guess(recognisers: Recognisers, sound: Samples) -> Transcript:
    listener = RecordingListener(recognisers)
    heard = listener.guess(sound, request_in(recognisers.language))
    assert not listener.problems
    return heard


def commands(recognisers: Recognisers, sound: Samples) -> list[str]:
    """The words that were said to the moderator, in lower case."""
    listener = RecordingListener(recognisers)
    heard = listener.commands(sound, request_in(recognisers.language))
    assert not listener.problems
    return [each.transcript.text.lower() for each in heard]


def request_in(code: str) -> ListenRequest:
    return phrasebook(language_named(code), PLAYERS).request()
