"""What became of earlier downloads, so that a start never tries again unasked."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from moderator.paths import write_privately
from moderator.problem import Problem
from moderator.speech.models.store import models_folder

FORMAT = 1
_lock = threading.Lock()


@dataclass
class History:
    # Whether the program began the store by itself. If not, its owner chooses the models.
    automatic: bool = False
    # By model: the key of the message, and its values.
    failed: dict[str, tuple[str, dict[str, str]]] = field(default_factory=dict)
    removed: list[str] = field(default_factory=list)


def read() -> History:
    try:
        stored = json.loads(_file().read_bytes())
        failed = {name: (key, dict(values)) for name, (key, values) in stored["failed"].items()}
        return History(bool(stored["automatic"]), failed, list(stored["removed"]))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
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
        history.removed = sorted({name, *history.removed})


def forget(name: str) -> None:
    with _changed() as history:
        history.failed.pop(name, None)
        history.removed = [each for each in history.removed if each != name]


@contextmanager
def _changed() -> Iterator[History]:
    with _lock:
        history = read()
        yield history
        # On a disk that cannot be written, a download stops before it makes any connection.
        with suppress(OSError):
            if history != read():
                write_privately(_file(), json.dumps({"format": FORMAT} | asdict(history), indent=2))


def _file() -> Path:
    return models_folder() / "downloads.json"
