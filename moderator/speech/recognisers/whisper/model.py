"""A Whisper model, and the ways in which it is asked what it hears."""

import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import soxr

from moderator.language import Language
from moderator.speech.audio.sampling import FRAME, FRAME_SECONDS, RATE, Samples, between, decibels
from moderator.speech.recognisers.whisper.network import Network
from moderator.speech.recognisers.whisper.search import Search
from moderator.speech.recognisers.whisper.tokens import Tokens

# More threads gain little on so short a sound, and the voice and the pages need some too.
THREADS = min(4, os.cpu_count() or 1)
# No speaker gets through more. It ends the loops that Whisper can fall into.
_TOKENS_A_SECOND = 9
_BRIEF_SECONDS, _LOUD_DB = 0.85, 9
_LOUDEST_DB, _ONSET_SECONDS, _ENDING_SECONDS, _FASTER = 6, 0.26, 0.38, 1.09
_EDGES = " .,!?;:…-–—'\"“”。，！？、；："
_INITIALS = re.compile(r"\b\w\.\w$")


class Whisper:
    def __init__(self, folder: Path) -> None:
        self.tokens = Tokens(folder)
        self.network = Network(folder / "model.bin", THREADS)
        self.after_prompt = cache(lambda text: self.network.read_prompt(self.tokens.prompt(text)))

    def hear(self, samples: Samples, language: Language) -> "EncodedAudio":
        return EncodedAudio(self, samples, language)


class EncodedAudio:
    """One sound, encoded once, to be read in any number of ways."""

    def __init__(self, whisper: Whisper, samples: Samples, language: Language) -> None:
        self._whisper, self._samples = whisper, samples
        self.language = language
        self.sound = whisper.network.encode(samples)
        self.most_tokens = 3 + round(_TOKENS_A_SECOND * len(samples) / RATE)
        start, end = _loud_part(samples, _LOUD_DB)
        # One word, or two quick ones.
        self.is_brief = end - start < _BRIEF_SECONDS

    def closer(self) -> "EncodedAudio":
        """The loudest word alone, and a little faster, so that Whisper makes other mistakes."""
        start, end = _loud_part(self._samples, _LOUDEST_DB)
        word = between(self._samples, start - _ONSET_SECONDS, end + _ENDING_SECONDS)
        return self._whisper.hear(soxr.resample(word, _FASTER * RATE, RATE), self.language)

    def read(self, prompt: str) -> "Reading":
        """The prompt sets the style. It is never about the game in hand."""
        code, space = (self.language.data(key) for key in ("hearing.whisper", "language.space"))
        whisper = self._whisper
        past = whisper.after_prompt(prompt and space + prompt)
        search = Search(whisper.network, whisper.tokens, self.sound, code, past)
        return Reading(search, self)


class Reading:
    def __init__(self, search: Search, impression: EncodedAudio) -> None:
        self._search = search
        self._language, self._most_tokens = impression.language, impression.most_tokens

    @property
    def no_speech(self) -> float:
        return self._search.no_speech

    def weigh(self, texts: Iterable[str]) -> None:
        space, stop = (self._language.data(key) for key in ("language.space", "hearing.stop"))
        self._search.weigh(space + text[0].upper() + text[1:] + stop for text in texts if text)

    def explore(self, width: int, reach: float) -> None:
        self._search.explore(width, reach, self._most_tokens)

    def results(self) -> list[tuple[str, float]]:
        """Clean texts and the logarithms of their chances, best first. A text may come twice."""
        script = _converter(self._language.data("hearing.script"))
        found = ((_clean(text), score) for text, score in self._search.results())
        # The replacement character is what half a character decodes to.
        return [(script(text), score) for text, score in found if text and "\ufffd" not in text]


def _loud_part(samples: Samples, within_db: float) -> tuple[float, float]:
    """The first loud moment and the last, in seconds. It leaves out echoes and others' talk."""
    levels = np.array([decibels(samples[at : at + FRAME]) for at in range(0, len(samples), FRAME)])
    loud = np.flatnonzero(levels > levels.max() - within_db)
    return float(loud[0]) * FRAME_SECONDS, float(loud[-1] + 1) * FRAME_SECONDS


def _clean(text: str) -> str:
    text = " ".join(text.split()).strip(_EDGES)
    return f"{text}." if _INITIALS.search(text) else text


@cache
def _converter(script: str) -> Any:
    if not script:
        return str
    from opencc import OpenCC

    return OpenCC(script).convert
