"""The recognisers that one language can use on this computer."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

from moderator.language import language as language_named
from moderator.problem import Problem
from moderator.speech.models.store import InstalledModel, installed
from moderator.speech.recognisers.memory import release_memory
from moderator.speech.recognisers.vosk import Vosk
from moderator.speech.recognisers.whisper.model import Whisper
from moderator.words.suggestions import warm_up

_Engine = TypeVar("_Engine")


@dataclass
class Recognisers:
    language: str
    vosk: Vosk | None = None
    whisper: Whisper | None = None
    names: tuple[str, ...] = ()
    problems: list[Problem] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.vosk or self.whisper)


def load_recognisers(language: str) -> Recognisers:
    """The best model of each engine that loads. Blocks for some seconds."""
    loaded = Recognisers(language)
    models = [model for model in installed() if model.serves(language)]
    loaded.whisper = _first(Whisper, (m for m in models if m.engine == "whisper"), loaded)
    vosk = partial(Vosk, alone=loaded.whisper is None)
    loaded.vosk = _first(vosk, (m for m in models if m.engine == "vosk"), loaded)
    if loaded:
        warm_up(language_named(language))
    release_memory()
    return loaded


def _first(
    load: Callable[[Path], _Engine], models: Iterable[InstalledModel], loaded: Recognisers
) -> _Engine | None:
    for model in models:
        try:
            engine = load(model.path)
        # Vosk and ONNX Runtime raise plain Exception.
        except Exception:
            loaded.problems.append(Problem("hearing.does_not_load", name=model.name))
        else:
            loaded.names += (model.name,)
            return engine
    return None
