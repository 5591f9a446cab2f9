"""Whisper as a recogniser: which prompt, search and second reading a request gets."""

import os
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import soxr

from moderator.language import Language, language_named
from moderator.speech.audio.sampling import FRAME, FRAME_SECONDS, RATE, Samples, between, decibels
from moderator.speech.likeness import nearest, same_sound, spoken_form
from moderator.speech.recognisers.interface import Hypothesis, Request
from moderator.speech.recognisers.known_phrase import known_phrase
from moderator.speech.recognisers.whisper.network import Encoded, Network
from moderator.speech.recognisers.whisper.search import Search
from moderator.speech.recognisers.whisper.tokens import Tokens
from moderator.speech.recognisers.whisper.transcripts import Transcripts
from moderator.speech.tuning import TUNING, Tuning
from moderator.words.sounds.homophones import homophones

# More threads gain little on so short a sound, and the voice and the pages need some too.
THREADS = min(4, os.cpu_count() or 1)


class Whisper:
    """Several threads may use it at once.

    A thread that asks about the same array twice running pays only for what is new.
    """

    def __init__(self, folder: Path, tuning: Tuning = TUNING, threads: int = THREADS) -> None:
        self.tuning = tuning
        self._tokens = Tokens(folder)
        self.network = Network(folder / "model.bin", threads, tuning.silence_stride)
        self._after_prompt = cache(lambda text: self.network.read_prompt(self._tokens.prompt(text)))
        self._last = threading.local()
        if not self._is_sure_of_the_known_phrase():
            self.network.keep_silence(stride=1)
            self._after_prompt.cache_clear()

    @property
    def is_multilingual(self) -> bool:
        return self._tokens.is_multilingual

    def recognise(self, samples: Samples, request: Request) -> list[Hypothesis]:
        if not samples.any():
            return []
        if request.style == "command":
            return self._command(samples, request)
        return self._answer(samples, request)

    def _command(self, samples: Samples, request: Request) -> list[Hypothesis]:
        language, tuning = request.language, self.tuning
        prompt = language.say("whisper.command_prompt", wake_word=request.wake_word.title())
        found = self._read(samples, language, prompt)
        found.explore(tuning.command_beams, tuning.short_reach_nats)
        hints = nearest(found.best(4), request.hints, language)[: tuning.hints_weighed]
        found.weigh([*request.candidates, *hints])
        return found.hypotheses()

    def _answer(self, samples: Samples, request: Request) -> list[Hypothesis]:
        language, tuning = request.language, self.tuning
        start, end = _loud_part(samples, tuning.loud_db)
        brief = end - start < tuning.brief_seconds
        examples = language.data(f"whisper.{'word' if brief else 'phrase'}_prompt")
        prompt = language.paragraph(*examples)
        found = self._read(samples, language, prompt)
        candidates = _first_words(request.candidates, tuning.candidate_words)
        found.weigh([*candidates, *_homophones(candidates[:1], language)])
        if found.best_score() < tuning.settled_nats:
            beams = tuning.word_beams if brief else tuning.sentence_beams
            found.explore(beams, tuning.beam_reach_nats)
        best = found.best(tuning.word_beams)
        agreed = bool(best and same_sound(best[0], candidates[:3], language))
        if not best or not self._is_speech(found, agreed):
            return []
        hints = nearest(best, request.hints, language)[: tuning.hints_weighed]
        found.weigh([*_homophones(best[: 1 if agreed else None], language), *hints])
        heard = found.hypotheses()
        if brief and found.best_score() < tuning.unclear_nats:
            word = _loudest_word_faster(samples, tuning)
            again = self._search(self.network.encode(word), word, language, prompt)
            again.weigh(found.best(tuning.word_beams))
            again.explore(tuning.second_beams, tuning.short_reach_nats)
            heard += again.hypotheses()
        prompted = tuple(map(spoken_form, examples))
        fair = (
            Hypothesis(text, score - tuning.prompted_nats * spoken_form(text).startswith(prompted))
            for text, score in heard
        )
        return sorted(fair, key=lambda each: -each.score)

    def _is_sure_of_the_known_phrase(self) -> bool:
        """With too little silence, some models hear nothing and others never stop repeating."""
        english = language_named()
        text, samples = known_phrase(english)
        prompt = english.paragraph(*english.data("whisper.phrase_prompt"))
        found = self._search(self.network.encode(samples), samples, english, prompt)
        found.weigh([text])
        is_right = bool(same_sound(text, found.best(1), english))
        return is_right and found.best_score() > self.tuning.settled_nats

    def _is_speech(self, found: Transcripts, agreed: bool) -> bool:
        tuning, score = self.tuning, found.best_score()
        if agreed and score > tuning.agreed_speech_nats:
            return True
        if found.no_speech > tuning.unlikely_speech_chance:
            return score > tuning.unlikely_speech_nats
        return found.no_speech < tuning.doubted_speech_chance or score > tuning.doubted_speech_nats

    def _read(self, samples: Samples, language: Language, prompt: str) -> Transcripts:
        """The search of this sound under this prompt, as far as it has come."""
        last = self._last
        if getattr(last, "samples", None) is not samples:
            last.sound, last.samples, last.found = self.network.encode(samples), samples, {}
        if (language, prompt) not in last.found:
            last.found[language, prompt] = self._search(last.sound, samples, language, prompt)
        found: Transcripts = last.found[language, prompt]
        return found

    def _search(
        self, sound: Encoded, samples: Samples, language: Language, prompt: str
    ) -> Transcripts:
        past = self._after_prompt(prompt and language.data("language.space") + prompt)
        search = Search(self.network, self._tokens, sound, language.data("whisper.code"), past)
        return Transcripts(search, language, len(samples) / RATE)


def _homophones(texts: Sequence[str], language: Language) -> list[str]:
    """Whisper's own search drops a rare word at its first letter or character."""
    return [twin for text in texts for twin in homophones(text, language, any_tone=True)]


def _first_words(texts: Sequence[str], most: int) -> list[str]:
    """The first text, and as many more as make at most so many words."""
    totals = np.cumsum([text.count(" ") + 1 for text in texts])
    return list(texts[: max(1, int(np.sum(totals <= most)))])


def _loudest_word_faster(samples: Samples, tuning: Tuning) -> Samples:
    start, end = _loud_part(samples, tuning.loudest_db)
    word = between(samples, start - tuning.crop_before_seconds, end + tuning.crop_after_seconds)
    return np.asarray(soxr.resample(word, tuning.second_speed * RATE, RATE))


def _loud_part(samples: Samples, within_db: float) -> tuple[float, float]:
    """The first loud moment and the last, in seconds. It leaves out echoes and others' talk."""
    levels = np.array([decibels(samples[at : at + FRAME]) for at in range(0, len(samples), FRAME)])
    loud = np.flatnonzero(levels > levels.max() - within_db)
    return float(loud[0]) * FRAME_SECONDS, float(loud[-1] + 1) * FRAME_SECONDS
