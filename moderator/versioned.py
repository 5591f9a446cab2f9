"""JSON files that begin with their format's number."""

from pathlib import Path
from typing import TypeVar

import msgspec

from moderator.paths import write_privately
from moderator.problem import Problem

FORMAT = 1
_Stored = TypeVar("_Stored")


class Versioned(msgspec.Struct):
    """Read first, so that a newer file is not taken for a damaged one."""

    format: int


def read_stored(file: Path, kind: type[_Stored], messages: str) -> _Stored:
    """`messages` is the table in prompts/ that tells what is wrong with such a file."""
    try:
        content = file.read_bytes()
        if msgspec.json.decode(content, type=Versioned).format > FORMAT:
            raise Problem(f"{messages}.newer", file=file)
        return msgspec.json.decode(content, type=kind)
    except OSError as error:
        raise Problem(f"{messages}.unreadable", file=file, cause=error.strerror) from error
    except (ValueError, RecursionError):
        # The cause could quote a target.
        raise Problem(f"{messages}.damaged", file=file) from None


def write_stored(file: Path, stored: object, messages: str) -> None:
    text = msgspec.json.encode({"format": FORMAT} | msgspec.to_builtins(stored)).decode()
    try:
        write_privately(file, text + "\n")
    except OSError as error:
        raise Problem(f"{messages}.not_saved", file=file, cause=error.strerror) from error
