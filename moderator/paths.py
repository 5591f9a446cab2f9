"""Where things live: the user's own folder, and the data that ships with the program."""

import os
import tempfile
import threading
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from functools import cache
from pathlib import Path

import platformdirs

_WORKING_FOLDER = threading.Lock()


def home() -> Path:
    """The one folder for models, settings and saved games. It may not exist yet."""
    chosen = os.environ.get("MODERATOR_HOME")
    if chosen:
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("moderator", appauthor=False)


@cache
def shipped(name: str) -> Path:
    """`prompts` or `models`, from the checkout when there is one, or else from the wheel."""
    package = Path(__file__).parent
    installed = package / "_data" / name
    return installed if installed.exists() else package.parent / name


@contextmanager
def ascii_path(path: Path) -> Iterator[str]:
    """For a library that, on Windows, cannot open C:\\Users\\José. Its last part must be ASCII.

    The whole process may work in another folder meanwhile, so keep it short.
    """
    if str(path).isascii():
        yield str(path)
        return
    start = next(folder for folder in reversed(path.parents) if _is_ascii_below(folder, path))
    with _WORKING_FOLDER, chdir(start):
        yield str(path.relative_to(start))


def _is_ascii_below(folder: Path, path: Path) -> bool:
    return str(path.relative_to(folder)).isascii()


def write_privately(path: Path, text: str) -> None:
    """Replace a file in one step, readable by its owner only. Raises OSError."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "w", encoding="utf-8", errors="replace") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
