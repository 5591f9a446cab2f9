"""The recognisers that one language can use on this computer."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

from moderator.language import Language, language_named
from moderator.problem import Problem
from moderator.speech.blocked import blocked_library
from moderator.speech.events import KeptSound
from moderator.speech.models.store import InstalledModel, installed
from moderator.speech.recognisers.interface import QuickRecogniser, Recogniser, Sound
from moderator.speech.recognisers.memory import release_memory
from moderator.speech.recognisers.vosk import Vosk
from moderator.speech.recognisers.whisper.recogniser import Whisper
from moderator.words.suggestions import warm_up

_Loaded = TypeVar("_Loaded")


@dataclass
class Recognisers:
    language: str
    # Follows speech as it comes, and makes the first pass.
    quick: QuickRecogniser | None = None
    # Makes the second passes. Any recogniser will do.
    careful: Recogniser | None = None
    names: tuple[str, ...] = ()
    problems: list[Problem] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.quick or self.careful)

    @property
    def spoken(self) -> Language:
        return language_named(self.language)

    def keep(self, sound: Sound) -> KeptSound | None:
        """A quick recogniser's weights are no better than comparing texts, so it keeps nothing."""
        return _Kept(self.careful, sound) if self.careful else None


@dataclass(frozen=True)
class _Kept:
    recogniser: Recogniser
    sound: Sound

    def weigh(self, texts: Sequence[str]) -> Sequence[float]:
        try:
            return self.recogniser.weigh(self.sound, texts)
        # The libraries raise plain Exception. Its text is dropped: it may hold the answer.
        except Exception:
            return ()


def load_recognisers(language: str, beside: Iterable[Recognisers] = ()) -> Recognisers:
    """The best model of each engine that loads. Blocks for some seconds.

    A careful recogniser that is loaded `beside` them, for another language, is shared.
    """
    loaded = Recognisers(language)
    models = [model for model in installed() if model.serves(language)]
    shared = {other.names[0]: other.careful for other in beside if other.careful}

    def careful(folder: Path) -> Recogniser:
        return shared.get(folder.name) or Whisper(folder)

    loaded.careful = _first(careful, (m for m in models if m.engine == "whisper"), loaded)
    quick = partial(Vosk, alone=loaded.careful is None)
    loaded.quick = _first(quick, (m for m in models if m.engine == "vosk"), loaded)
    if loaded:
        warm_up(loaded.spoken)
    release_memory()
    return loaded


def _first(
    load: Callable[[Path], _Loaded], models: Iterable[InstalledModel], loaded: Recognisers
) -> _Loaded | None:
    for model in models:
        try:
            engine = load(model.path)
        # Vosk and ONNX Runtime raise plain Exception.
        except Exception as error:
            damaged = Problem("hearing.does_not_load", name=model.name)
            loaded.problems.append(blocked_library(error) or damaged)
        else:
            loaded.names += (model.name,)
            return engine
    return None
