"""Whisper as a recogniser: which prompt, search and second reading a request gets."""

import math
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np
import soxr

from moderator.language import Language, language_named
from moderator.speech import tuning
from moderator.speech.audio.sampling import FRAME, FRAME_SECONDS, RATE, Samples, decibels
from moderator.speech.events import HOPELESS_NATS
from moderator.speech.likeness import as_written, nearest, same_sound, spoken_form
from moderator.speech.recognisers.interface import Hypothesis, Request, Sound
from moderator.speech.recognisers.known_phrase import known_phrase
from moderator.speech.recognisers.whisper.network import Encoded, Floats, Network, Packed
from moderator.speech.recognisers.whisper.search import TINY, Search
from moderator.speech.recognisers.whisper.tokens import Tokens
from moderator.speech.recognisers.whisper.writing import as_sentence, trimmed
from moderator.words.sounds.homophones import homophones

# More threads gain little on so short a sound, and the voice and the pages need some too.
THREADS = min(4, os.cpu_count() or 1)


@dataclass(frozen=True)
class _Answer:
    """What is kept of an answer's search, so that texts can soon be weighed against its sound."""

    packed: Packed
    prompt: str
    first_chances: Floats
    # By spoken form, for every text that was thought of.
    scores: dict[str, float]


class Whisper:
    def __init__(self, folder: Path, threads: int = THREADS) -> None:
        self._tokens = Tokens(folder)
        self.network = Network(folder / "model.bin", threads, tuning.SILENCE_STRIDE)
        self._after_prompt = cache(lambda text: self.network.read_prompt(self._tokens.prompt(text)))
        self._answers: WeakKeyDictionary[Sound, _Answer] = WeakKeyDictionary()
        # A command is asked about twice, and its search goes on from where it was.
        self._commands: WeakKeyDictionary[Sound, Search] = WeakKeyDictionary()
        if not self._is_sure_of_the_known_phrase():
            self.network.keep_silence(stride=1)
            self._after_prompt.cache_clear()

    @property
    def is_multilingual(self) -> bool:
        return self._tokens.is_multilingual

    def transcribe(self, sound: Sound, request: Request) -> list[Hypothesis]:
        if not sound.samples.any():
            return []
        if request.style == "command":
            return self._command(sound, request)
        heard = self._answer(sound, request)
        if request.style == "answers":
            return heard
        return [Hypothesis(as_written(text, sound.language), score) for text, score in heard]

    def weigh(self, sound: Sound, texts: Sequence[str]) -> list[float]:
        if sound not in self._answers:
            self._answer(sound, Request())
        kept, language = self._answers[sound], sound.language
        scores = dict(kept.scores)
        least = max(scores.values(), default=-math.inf) + HOPELESS_NATS
        # Most texts are known already, or are ruled out by their first token.
        wanted = [
            form
            for text in texts
            if spoken_form(text) and spoken_form(text) not in scores
            for form in _forms(text)
            if self._first_score(kept, as_sentence(form, language)) > least
        ]
        if wanted:
            found = self._search(self.network.unpack(kept.packed), sound, kept.prompt)
            weighed = map(Hypothesis, wanted, found.weigh(wanted))
            scores |= _by_spoken_form(self._unprompted(weighed, kept.prompt))
        best = max(scores.values(), default=0.0)
        return [max(HOPELESS_NATS, scores.get(spoken_form(x), -math.inf) - best) for x in texts]

    def _first_score(self, kept: _Answer, sentence: str) -> float:
        variants = self._tokens.variants(self._tokens.encode(sentence)[0])
        return math.log(float(kept.first_chances[list(variants)].sum()) + TINY)

    def _command(self, sound: Sound, request: Request) -> list[Hypothesis]:
        language = sound.language
        if sound not in self._commands:
            prompt = language.say("whisper.command_prompt", wake_word=request.wake_word.title())
            self._commands[sound] = found = self._search(self._encode(sound), sound, prompt)
            found.weigh(request.candidates)
            found.explore(tuning.COMMAND_BEAMS, tuning.SHORT_REACH_NATS)
        found = self._commands[sound]
        found.weigh(request.candidates)
        return found.hypotheses()

    def _answer(self, sound: Sound, request: Request) -> list[Hypothesis]:
        samples, language = sound.samples, sound.language
        start, end = _loud_part(samples, tuning.LOUD_DB)
        brief = end - start < tuning.BRIEF_SECONDS
        examples = language.data(f"whisper.{'word' if brief else 'phrase'}_prompt")
        prompt = language.paragraph(*examples)
        encoded = self._encode(sound)
        found = self._search(encoded, sound, prompt)
        candidates = _first_words(request.candidates, tuning.CANDIDATE_WORDS)
        found.weigh([*candidates, *_homophones(candidates[:1], language)])
        if found.best_score() < tuning.SETTLED_NATS:
            beams = tuning.WORD_BEAMS if brief else tuning.SENTENCE_BEAMS
            found.explore(beams, tuning.BEAM_REACH_NATS)
        best = found.best(tuning.WORD_BEAMS)
        agreed = bool(best and same_sound(best[0], candidates[:3], language))
        is_speech = bool(best) and self._is_speech(found, agreed)
        if is_speech:
            hints = nearest(best, request.hints, language)[: tuning.HINTS_WEIGHED]
            found.weigh([*_homophones(best[: 1 if agreed else None], language), *hints])
        heard = self._unprompted(found.hypotheses(), prompt)
        self._answers[sound] = _Answer(
            self.network.pack(encoded), prompt, found.first_chances, _by_spoken_form(heard)
        )
        if is_speech and brief and found.best_score() < tuning.UNCLEAR_NATS:
            word = Sound(_loudest_word_faster(samples), language)
            again = self._search(self._encode(word), word, prompt)
            again.weigh(found.best(tuning.WORD_BEAMS))
            again.explore(tuning.SECOND_BEAMS, tuning.SHORT_REACH_NATS)
            heard += self._unprompted(again.hypotheses(), prompt)
        return sorted(heard, key=lambda each: -each.score) if is_speech else []

    def _unprompted(self, heard: Iterable[Hypothesis], prompt: str) -> list[Hypothesis]:
        """Takes back what a text has gained by standing in the prompt."""
        examples = tuple(filter(None, map(spoken_form, re.split("[.?。]", prompt))))
        gain = tuning.PROMPTED_NATS
        return [Hypothesis(t, x - gain * spoken_form(t).startswith(examples)) for t, x in heard]

    def _is_sure_of_the_known_phrase(self) -> bool:
        """With too little silence, some models hear nothing and others never stop repeating."""
        english = language_named()
        text, samples = known_phrase(english)
        prompt = english.paragraph(*english.data("whisper.phrase_prompt"))
        found = self._search(self.network.encode(samples), Sound(samples, english), prompt)
        found.weigh([text])
        is_right = bool(same_sound(text, found.best(1), english))
        return is_right and found.best_score() > tuning.SETTLED_NATS

    def _is_speech(self, found: Search, agreed: bool) -> bool:
        score = found.best_score()
        if agreed and score > tuning.AGREED_SPEECH_NATS:
            return True
        if found.no_speech > tuning.UNLIKELY_SPEECH_CHANCE:
            return score > tuning.UNLIKELY_SPEECH_NATS
        return found.no_speech < tuning.DOUBTED_SPEECH_CHANCE or score > tuning.DOUBTED_SPEECH_NATS

    def _encode(self, sound: Sound) -> Encoded:
        kept = self._answers.get(sound)
        return self.network.unpack(kept.packed) if kept else self.network.encode(sound.samples)

    def _search(self, encoded: Encoded, sound: Sound, prompt: str) -> Search:
        past = self._after_prompt(prompt and sound.language.data("language.space") + prompt)
        return Search(self.network, self._tokens, sound, encoded, past)


def _by_spoken_form(heard: Iterable[Hypothesis]) -> dict[str, float]:
    return {spoken_form(text): score for text, score in sorted(heard, key=lambda each: each.score)}


def _forms(text: str) -> set[str]:
    """A typed text may have other capitals than Whisper's, and so be made of other tokens."""
    text = trimmed(text)
    return {text, text.title()} if text.isupper() or text.islower() else {text}


def _homophones(texts: Sequence[str], language: Language) -> list[str]:
    """Whisper's own search drops a rare word at its first letter or character."""
    return [twin for text in texts for twin in homophones(text, language, any_tone=True)]


def _first_words(texts: Sequence[str], most: int) -> list[str]:
    """The first text, and as many more as make at most so many words."""
    totals = np.cumsum([text.count(" ") + 1 for text in texts])
    return list(texts[: max(1, int(np.sum(totals <= most)))])


def _loudest_word_faster(samples: Samples) -> Samples:
    start, end = _loud_part(samples, tuning.LOUDEST_DB)
    start, end = max(0, start - tuning.CROP_BEFORE_SECONDS), end + tuning.CROP_AFTER_SECONDS
    word = samples[round(start * RATE) : round(end * RATE)]
    return np.asarray(soxr.resample(word, tuning.SECOND_SPEED * RATE, RATE))


def _loud_part(samples: Samples, within_db: float) -> tuple[float, float]:
    """The first loud moment and the last, in seconds. It leaves out echoes and others' talk."""
    levels = np.array([decibels(samples[at : at + FRAME]) for at in range(0, len(samples), FRAME)])
    loud = np.flatnonzero(levels > levels.max() - within_db)
    return float(loud[0]) * FRAME_SECONDS, float(loud[-1] + 1) * FRAME_SECONDS
