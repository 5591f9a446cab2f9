"""Word lists, classes and printed sets, each kept in a JSON file until its owner deletes it."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from moderator.games.text import tidy, written_form
from moderator.paths import home
from moderator.problem import Problem
from moderator.versioned import read_stored, write_stored

LONGEST_LIST_NAME = 60
_Item = TypeVar("_Item")


def digest(name: str) -> str:
    """A list's name may hold anything, and a file's may not."""
    return hashlib.sha256(written_form(name).encode()).hexdigest()[:16]


class Kept(Generic[_Item]):
    def __init__(self, folder: str, kind: type[_Item], messages: str, stem: Callable[[str], str]):
        self._folder, self._kind, self._messages, self._stem = folder, kind, messages, stem
        # Each file as it was last read, with the time at which it had been changed.
        self._seen: dict[Path, tuple[int, _Item]] = {}

    def keep(self, name: str, item: _Item) -> None:
        """In place of any other of that name."""
        if not 0 < len(name) <= LONGEST_LIST_NAME:
            raise Problem("lists.kept.bad_name", most=LONGEST_LIST_NAME)
        write_stored(self._file(name), item, self._messages)
        self._seen.pop(self._file(name), None)

    def has(self, name: str) -> bool:
        return self._file(name).exists()

    def named(self, name: str) -> _Item:
        if not self.has(name):
            raise Problem(f"{self._messages}.unknown", name=tidy(name)[:LONGEST_LIST_NAME])
        return self._read(self._file(name))

    def everything(self) -> tuple[list[_Item], list[Problem]]:
        """Those that can be read, and why any others cannot."""
        found, problems = [], []
        for file in filter(Path.exists, (home() / self._folder).glob("*.json")):
            try:
                found.append(self._read(file))
            except Problem as problem:
                problems.append(problem)
        return found, problems

    def delete(self, name: str) -> None:
        try:
            (file := self._file(name)).unlink(missing_ok=True)
        except OSError as error:
            raise Problem(
                f"{self._messages}.not_deleted", file=file, cause=error.strerror
            ) from None

    def _read(self, file: Path) -> _Item:
        changed = file.stat().st_mtime_ns
        if file not in self._seen or self._seen[file][0] != changed:
            self._seen[file] = changed, read_stored(file, self._kind, self._messages)
        return self._seen[file][1]

    def _file(self, name: str) -> Path:
        return home() / self._folder / f"{self._stem(name)}.json"
