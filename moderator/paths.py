"""Where things live: the user's own folder, and the data that ships with the program."""

import os
import tempfile
from pathlib import Path

import platformdirs


def home() -> Path:
    """The one folder for models, settings and saved games. It may not exist yet."""
    chosen = os.environ.get("MODERATOR_HOME")
    if chosen:
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("moderator", appauthor=False)


def shipped(name: str) -> Path:
    """`prompts` or `models`, from the checkout when there is one, or else from the wheel."""
    package = Path(__file__).parent
    installed = package / "_data" / name
    return installed if installed.exists() else package.parent / name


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
