"""What became of earlier downloads, so that a start never tries again unasked."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from moderator.paths import write_privately
from moderator.problem import Problem
from moderator.speech.models.store import models_folder

_lock = threading.Lock()


class History(msgspec.Struct):
    format: int = 1
    # Whether the program began the store by itself. If not, its owner chooses the models.
    automatic: bool = False
    # By model: the key of the message, and its values.
    failed: dict[str, tuple[str, dict[str, str]]] = msgspec.field(default_factory=dict)
    removed: set[str] = msgspec.field(default_factory=set)


def read() -> History:
    try:
        return msgspec.json.decode(_file().read_bytes(), type=History)
    except (OSError, msgspec.DecodeError):
        return History()


def failures() -> dict[str, Problem]:
    """Why each model's last download failed."""
    return {name: Problem(key, **values) for name, (key, values) in read().failed.items()}


def note_automatic() -> None:
    with _changed() as history:
        history.automatic = True


def note_failure(name: str, problem: Problem) -> None:
    with _changed() as history:
        history.failed[name] = problem.key, {key: str(each) for key, each in problem.values.items()}


def note_removal(name: str) -> None:
    with _changed() as history:
        history.removed.add(name)


def forget(name: str) -> None:
    with _changed() as history:
        history.failed.pop(name, None)
        history.removed.discard(name)


@contextmanager
def _changed() -> Iterator[History]:
    with _lock:
        history = read()
        yield history
        # On a disk that cannot be written, a download stops before it makes any connection.
        with suppress(OSError):
            if history != read():
                write_privately(_file(), msgspec.json.encode(history).decode())


def _file() -> Path:
    return models_folder() / "downloads.json"
