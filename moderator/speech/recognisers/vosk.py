"""Vosk, behind an interface that cannot be used in the ways that crash it."""

import json
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from moderator.speech.audio.sampling import RATE, Samples
from moderator.speech.recognisers.memory import release_memory

UNKNOWN = "[unk]"
# Small models come set to forget all but their very best ideas, and to toil over noise.
_SEARCH = "\n--lattice-beam=5\n--max-active={}\n"
_ACTIVE_ALONE, _ACTIVE_BESIDE_WHISPER = 2000, 400
# A recogniser keeps every part of its graph that it has ever visited, so it is replaced in time.
_RENEWAL_SECONDS = 90


@dataclass(frozen=True)
class Word:
    text: str
    start_seconds: float
    end_seconds: float


@dataclass(frozen=True)
class Hypothesis:
    words: tuple[Word, ...]
    # The logarithm of its chance, against the best one's.
    score: float

    def text(self, space: str) -> str:
        return space.join(word.text for word in self.words if word.text != UNKNOWN)


class Vosk:
    def __init__(self, folder: Path, alone: bool = True) -> None:
        import vosk

        # At any higher level it prints the grammar, which holds the players' names.
        vosk.SetLogLevel(-2)
        # Whether it has no Whisper beside it.
        self.alone = alone
        # Its settings can only come from a file, and the installed model must stay as it is.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
            copy = Path(temporary) / "model"
            shutil.copytree(folder, copy, copy_function=_link)
            settings = copy / "conf" / "model.conf"
            if settings.exists():
                usual = settings.read_text(encoding="utf-8")
                settings.unlink()
                search = _SEARCH.format(_ACTIVE_ALONE if alone else _ACTIVE_BESIDE_WHISPER)
                settings.write_text(usual + search, encoding="utf-8")
            self._model = vosk.Model(str(copy))

    def knows(self, word: str) -> bool:
        return bool(word.isprintable() and self._model.vosk_model_find_word(word) >= 0)

    def stream(self, most: int, grammar: Iterable[str] | None = None) -> "Stream":
        """In open vocabulary, or leaning towards a grammar's sentences of known words."""
        from vosk import KaldiRecognizer

        rules = [] if grammar is None else [json.dumps([*grammar, UNKNOWN], ensure_ascii=False)]

        def make() -> Any:
            recogniser = KaldiRecognizer(self._model, RATE, *rules)
            recogniser.SetMaxAlternatives(most)
            recogniser.SetWords(True)
            return recogniser

        return Stream(make)


class Stream:
    """Decodes one growing sound at a time, in one thread at a time."""

    def __init__(self, make: Callable[[], Any]) -> None:
        self._make = make
        self._recogniser = make()
        self._heard = 0
        # Vosk's clock runs on from one sound to the next.
        self._earlier = 0

    def follow(self, samples: Samples) -> None:
        """`samples` is the whole sound so far."""
        fresh = np.clip(samples[self._heard :] * 32767, -32767, 32767).astype("<i2")
        if len(fresh):
            self._recogniser.AcceptWaveform(fresh.tobytes())
            self._heard = len(samples)

    def partial(self) -> str:
        return str(json.loads(self._recogniser.PartialResult()).get("partial", ""))

    def finish(self, samples: Samples | None = None) -> list[Hypothesis]:
        """Best first. The next sound starts afresh."""
        if samples is not None:
            self.follow(samples)
        if not self._heard:
            return []
        found = json.loads(self._recogniser.FinalResult()).get("alternatives", [])
        offset = self._earlier / RATE
        self._earlier, self._heard = self._earlier + self._heard, 0
        if self._earlier > _RENEWAL_SECONDS * RATE:
            self._recogniser, self._earlier = self._make(), 0
            release_memory()
        return [
            Hypothesis(
                tuple(
                    Word(word["word"], word["start"] - offset, word["end"] - offset)
                    for word in each.get("result", [])
                ),
                each["confidence"] - found[0]["confidence"],
            )
            for each in found
        ]


def _link(source: str, destination: str) -> None:
    try:
        os.symlink(Path(source).resolve(), destination)  # noqa: PTH211
    except OSError:
        # Windows keeps links for administrators.
        shutil.copyfile(source, destination)
