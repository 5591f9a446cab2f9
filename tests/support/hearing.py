"""Synthetic speech, played to the listener faster than it was spoken."""

from contextlib import closing

import numpy as np

from moderator.dialogue.commands import phrasebook
from moderator.language import language
from moderator.speech.audio.sampling import Samples
from moderator.speech.events import Transcript
from moderator.speech.listening.recordings import Playback
from moderator.speech.recognisers.loading import Recognisers
from tests.support.rooms import hiss
from tests.support.voices import padded, silence, speak

ENGLISH = language("en")
PLAYERS = ("Emma", "Ben", "Maria", "Sam", "Grace")
BOOK = phrasebook(ENGLISH, PLAYERS)


def said(*parts: str | float, voice: str = "john") -> Samples:
    """Words, and pauses in seconds, in a quiet room."""
    sounds = [speak(part, voice) if isinstance(part, str) else silence(part) for part in parts]
    sound = padded(np.concatenate(sounds))
    return sound + hiss(len(sound), -65)


def guess(recognisers: Recognisers, sound: Samples, family: bool = True) -> Transcript:
    attention = phrasebook(language(recognisers.language), PLAYERS).attention()
    with closing(Playback(recognisers, attention, family)) as playback:
        heard = playback.guess(sound)
    assert not playback.problems
    return heard


def commands(recognisers: Recognisers, sound: Samples, *replies: str) -> list[str]:
    attention = phrasebook(language(recognisers.language), PLAYERS).attention(replies)
    with closing(Playback(recognisers, attention)) as playback:
        heard = playback.commands(sound)
    assert not playback.problems
    return [f"{each.phrase}: {each.rest.text}" if each.rest else each.phrase for each in heard]
