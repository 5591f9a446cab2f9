"""Vosk, behind an interface that cannot be used in the ways that crash it."""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Sequence
from itertools import combinations_with_replacement, islice
from pathlib import Path
from typing import Any

import numpy as np

from moderator.language import Language
from moderator.paths import ascii_path
from moderator.speech import tuning
from moderator.speech.audio.sampling import RATE, Samples
from moderator.speech.events import HOPELESS_NATS
from moderator.speech.likeness import nearest, spoken_form
from moderator.speech.recognisers.interface import Hypothesis, Request, Sound
from moderator.speech.recognisers.memory import release_memory
from moderator.words.phrases.spoken import understand
from moderator.words.word_data import common_words, space

_UNKNOWN = "[unk]"
_HYPOTHESES = 20
# With no other words to choose from, Vosk would hear a wake word in any talk.
_EVERYDAY_WORDS = 1000
# Small models come set to forget all but their very best ideas, and to toil over noise.
_SEARCH = "\n--lattice-beam=5\n--max-active={}\n"
# A recogniser keeps every part of its graph that it has ever visited, so it is replaced in time.
_RENEWAL_SECONDS = 90


class Vosk:
    """Several threads may use it at once, each with its own streams."""

    def __init__(self, folder: Path, alone: bool = True) -> None:
        import vosk

        # At any higher level it prints the grammar, which holds the players' names.
        vosk.SetLogLevel(-2)
        # Its settings can only come from a file, and the installed model must stay as it is.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
            copy = Path(temporary) / "model"
            shutil.copytree(folder, copy, copy_function=_link)
            settings = copy / "conf" / "model.conf"
            if settings.exists():
                usual = settings.read_text(encoding="utf-8")
                settings.unlink()
                paths = tuning.VOSK_PATHS_ALONE if alone else tuning.VOSK_PATHS
                settings.write_text(usual + _SEARCH.format(paths), encoding="utf-8")
            with ascii_path(copy) as path:
                self._model = vosk.Model(path)

    def transcribe(self, sound: Sound, request: Request) -> list[Hypothesis]:
        """Given candidates, it chooses among them and the nearest hints, by sound alone."""
        samples, language = sound.samples, sound.language
        if not request.candidates:
            return self.stream(language).finish(samples)
        hints = nearest(request.candidates[:3], request.hints, language)
        texts = (*request.candidates, *hints[: tuning.HINTS_WEIGHED])
        known = {" ".join(self.words(text, language)): text for text in reversed(texts)}
        known.pop("", None)
        found = VoskStream(self._model, language, _HYPOTHESES, known).decode(samples)
        return [Hypothesis(known[text], score) for text, score in found if text in known]

    def weigh(self, sound: Sound, texts: Sequence[str]) -> list[float]:
        found = self.transcribe(sound, Request(candidates=tuple(texts))) if texts else []
        scores = {spoken_form(text): score for text, score in reversed(found)}
        return [max(HOPELESS_NATS, scores.get(spoken_form(text), HOPELESS_NATS)) for text in texts]

    def words(self, text: str, language: Language) -> tuple[str, ...]:
        """The text in the words of its dictionary, or nothing if it lacks any."""
        if space(language):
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

    def stream(self, language: Language, wake_words: Sequence[str] = ()) -> "VoskStream":
        if not wake_words:
            return VoskStream(self._model, language, _HYPOTHESES)
        everyday = islice(common_words(language), _EVERYDAY_WORDS)
        wakes, others = (
            [" ".join(words) for text in texts if (words := self.words(text, language))]
            for texts in (wake_words, [*everyday, *language.data("hearing.decoys")])
        )
        # A sentence is as likely as the number of times that it is listed.
        following = [_UNKNOWN, *others[: tuning.WAKE_WORD_ODDS]]
        commands = [f"{wake} {word}" for wake in wakes for word in following]
        return VoskStream(self._model, language, 1, [*wakes, *commands, *others])

    def _knows(self, word: str) -> bool:
        return bool(word.isprintable() and self._model.vosk_model_find_word(word) >= 0)


class VoskStream:
    """In open vocabulary, or leaning towards a grammar's sentences. For one thread at a time."""

    def __init__(
        self,
        model: Any,
        language: Language,
        most: int,
        grammar: Iterable[str] | None = None,
    ) -> None:
        self._model, self._language, self._most = model, language, most
        self._rules = (
            [] if grammar is None else [json.dumps([*grammar, _UNKNOWN], ensure_ascii=False)]
        )
        # How many samples of this sound it has had, and their hash.
        self._heard = self._hash = 0
        # In samples. Vosk's clock runs on from one sound to the next.
        self._earlier = 0
        # The last best words, each with the seconds at which it began and ended.
        self._timed: list[tuple[str, float, float]] = []
        self._renew()

    def follow(self, samples: Samples) -> str:
        self._accept(samples)
        return self._written(json.loads(self._recogniser.PartialResult()).get("partial", ""))

    def finish(self, samples: Samples) -> list[Hypothesis]:
        heard = []
        for words, score in self.decode(samples):
            # Vosk learnt from tidied text, so it would rather write "I'm" than "um".
            first = words.replace(_UNKNOWN, "").split()[:1]
            is_hesitant = bool(first) and understand(first, self._language).text == ""
            bonus = tuning.HESITATION_NATS * is_hesitant
            heard.append(Hypothesis(self._written(words), score + bonus))
        return sorted(heard, key=lambda each: -each.score)

    def when(self, text: str) -> tuple[float, float] | None:
        for first, last in combinations_with_replacement(range(len(self._timed)), 2):
            if "".join(word for word, *_ in self._timed[first : last + 1]) == spoken_form(text):
                return self._timed[first][1], self._timed[last][2]
        return None

    def decode(self, samples: Samples) -> list[Hypothesis]:
        """In Vosk's own words, and scored against the best."""
        self._accept(samples)
        offset, found = self._earlier / RATE, self._end()
        words = found[0].get("result", []) if found else []
        self._timed = [(x["word"], x["start"] - offset, x["end"] - offset) for x in words]
        best = found[0]["confidence"] if found else 0
        return [Hypothesis(each["text"].strip(), each["confidence"] - best) for each in found]

    def _accept(self, samples: Samples) -> None:
        if hash(samples[: self._heard].tobytes()) != self._hash:
            self._end()
        fresh = np.clip(samples[self._heard :] * 32767, -32767, 32767).astype("<i2")
        if len(fresh):
            self._recogniser.AcceptWaveform(fresh.tobytes())
            self._heard, self._hash = len(samples), hash(samples.tobytes())

    def _end(self) -> list[dict[str, Any]]:
        """Vosk's Reset() would leave one player's word in the next player's guess."""
        result = json.loads(self._recogniser.FinalResult()) if self._heard else {}
        self._earlier, self._heard = self._earlier + self._heard, 0
        if self._earlier > _RENEWAL_SECONDS * RATE:
            self._renew()
            release_memory()
        return list(result.get("alternatives", []))

    def _written(self, words: str) -> str:
        return space(self._language).join(words.replace(_UNKNOWN, "").split())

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
