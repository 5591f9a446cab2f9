"""Vosk, behind an interface that cannot be used in the ways that crash it."""

import json
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from moderator.language import Language
from moderator.paths import ascii_path
from moderator.speech.audio.sampling import RATE, Samples
from moderator.speech.events import HOPELESS_NATS
from moderator.speech.likeness import nearest, spoken_form
from moderator.speech.recognisers.interface import Hypothesis, Request, Sound
from moderator.speech.recognisers.memory import release_memory
from moderator.speech.tuning import TUNING, Tuning
from moderator.words.phrases.spoken import understand

UNKNOWN = "[unk]"
HYPOTHESES = 20
# Small models come set to forget all but their very best ideas, and to toil over noise.
_SEARCH = "\n--lattice-beam=5\n--max-active={}\n"
# A recogniser keeps every part of its graph that it has ever visited, so it is replaced in time.
_RENEWAL_SECONDS = 90


@dataclass(frozen=True)
class TimedWord:
    text: str
    start_seconds: float
    end_seconds: float


ScoredWords = tuple[list[TimedWord], float]


class Vosk:
    """Several threads may use it at once, each with its own streams."""

    def __init__(self, folder: Path, tuning: Tuning = TUNING, alone: bool = True) -> None:
        import vosk

        # At any higher level it prints the grammar, which holds the players' names.
        vosk.SetLogLevel(-2)
        self._tuning, self._own = tuning, threading.local()
        # Its settings can only come from a file, and the installed model must stay as it is.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
            copy = Path(temporary) / "model"
            shutil.copytree(folder, copy, copy_function=_link)
            settings = copy / "conf" / "model.conf"
            if settings.exists():
                usual = settings.read_text(encoding="utf-8")
                settings.unlink()
                paths = tuning.vosk_paths_alone if alone else tuning.vosk_paths
                settings.write_text(usual + _SEARCH.format(paths), encoding="utf-8")
            with ascii_path(copy) as path:
                self._model = vosk.Model(path)

    def transcribe(self, sound: Sound, request: Request) -> list[Hypothesis]:
        """Given candidates, it chooses among them and the nearest hints, by sound alone."""
        samples, language = sound.samples, sound.language
        if not request.candidates:
            # A stream that has been used decodes several times faster than a new one.
            if not hasattr(self._own, "stream"):
                self._own.stream = self.stream(HYPOTHESES)
            return self.hypotheses(self._own.stream.finish(samples), language)
        hints = nearest(request.candidates[:3], request.hints, language)
        texts = (*request.candidates, *hints[: self._tuning.hints_weighed])
        known = {self.words(text, language): text for text in reversed(texts)}
        known.pop((), None)
        found = self.stream(HYPOTHESES, map(" ".join, known)).finish(samples)
        whole = ((tuple(word.text for word in words), score) for words, score in found)
        return [Hypothesis(known[words], score) for words, score in whole if words in known]

    def weigh(self, sound: Sound, texts: Sequence[str]) -> list[float]:
        own = [each.text for each in self.transcribe(sound, Request())[:1]]
        found = self.transcribe(sound, Request(candidates=(*texts, *own)))
        scores = {spoken_form(text): score for text, score in reversed(found)}
        return [max(HOPELESS_NATS, scores.get(spoken_form(text), HOPELESS_NATS)) for text in texts]

    def hypotheses(self, found: list[ScoredWords], language: Language) -> list[Hypothesis]:
        """Vosk learnt from tidied text, so it would rather write "I'm" than "um"."""
        heard = []
        for words, score in found:
            texts = [word.text for word in words if word.text != UNKNOWN]
            hesitant = texts and understand(texts[:1], language).text == ""
            text = language.data("language.space").join(texts)
            heard.append(Hypothesis(text, score + self._tuning.hesitation_nats * bool(hesitant)))
        return sorted(heard, key=lambda each: -each.score)

    def words(self, text: str, language: Language) -> tuple[str, ...]:
        """The text in the words of its dictionary, or nothing if it lacks any."""
        if language.data("language.space"):
            words = tuple(
                "".join(c if c.isalnum() or c == "'" else " " for c in text.lower()).split()
            )
            return words if all(map(self._knows, words)) else ()
        text = spoken_form(text)
        for length in range(len(text), 0, -1):
            if self._knows(text[:length]):
                rest = self.words(text[length:], language)
                return (text[:length], *rest) if rest or length == len(text) else ()
        return ()

    def stream(self, most: int, grammar: Iterable[str] | None = None) -> "VoskStream":
        """In open vocabulary, or leaning towards a grammar's sentences of known words."""
        rules = [] if grammar is None else [json.dumps([*grammar, UNKNOWN], ensure_ascii=False)]
        return VoskStream(self._model, most, rules)

    def _knows(self, word: str) -> bool:
        return bool(word.isprintable() and self._model.vosk_model_find_word(word) >= 0)


class VoskStream:
    """Decodes one growing sound at a time, in one thread at a time."""

    def __init__(self, model: Any, most: int, rules: list[str]) -> None:
        self._model, self._most, self._rules = model, most, rules
        # In samples. Vosk's clock runs on from one sound to the next.
        self._heard = self._earlier = 0
        self._renew()

    def follow(self, samples: Samples) -> None:
        """`samples` is the whole sound so far."""
        fresh = np.clip(samples[self._heard :] * 32767, -32767, 32767).astype("<i2")
        if len(fresh):
            self._recogniser.AcceptWaveform(fresh.tobytes())
            self._heard = len(samples)

    def partial(self) -> str:
        return str(json.loads(self._recogniser.PartialResult()).get("partial", ""))

    def finish(self, samples: Samples | None = None) -> list[ScoredWords]:
        """Best first, and scored against the best. The next sound starts afresh."""
        if samples is not None:
            self.follow(samples)
        if not self._heard:
            return []
        found = json.loads(self._recogniser.FinalResult()).get("alternatives", [])
        offset = self._earlier / RATE
        self._earlier, self._heard = self._earlier + self._heard, 0
        if self._earlier > _RENEWAL_SECONDS * RATE:
            self._renew()
            release_memory()
        return [
            (
                [
                    TimedWord(word["word"], word["start"] - offset, word["end"] - offset)
                    for word in each.get("result", [])
                ],
                each["confidence"] - found[0]["confidence"],
            )
            for each in found
        ]

    def _renew(self) -> None:
        from vosk import KaldiRecognizer

        self._recogniser = KaldiRecognizer(self._model, RATE, *self._rules)
        self._recogniser.SetMaxAlternatives(self._most)
        self._recogniser.SetWords(True)
        self._earlier = 0


def _link(source: str, destination: str) -> None:
    try:
        # Windows keeps symbolic links for administrators.
        (os.link if sys.platform == "win32" else os.symlink)(Path(source).resolve(), destination)
    except OSError:
        shutil.copyfile(source, destination)
