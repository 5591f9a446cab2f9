"""What the pages know of a game besides its moves: its table, its lesson and its list."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import msgspec

from moderator.language import Language
from moderator.paths import home, write_privately
from moderator.problem import Problem
from moderator.versioned import Versioned
from moderator.web.setup.deck_choice import DeckChoice

FORMAT = 1


@dataclass(frozen=True)
class TableNote:
    # The tables that are open together make a lesson. It has its first game's number.
    lesson: int
    place: int
    # What the class list calls the group, if anything.
    name: str = ""
    in_class: bool = False
    is_open: bool = True
    # None where the targets were chosen elsewhere: in the terminal, say.
    deck: DeckChoice | None = None
    # The kept list that the game was dealt from, if any.
    list_name: str = ""
    shares_targets: bool = False

    def title(self, language: Language) -> str:
        return table_title(self.name or str(self.place), language)


def table_title(name: str, language: Language) -> str:
    is_bare = name[:1].isdigit() or len(name) == 1
    return language.say("pages.class.table", number=name) if is_bare else name


class _StoredNotes(Versioned):
    games: dict[int, TableNote]


class TableNotes(dict[int, TableNote]):
    """By game number. If they cannot be saved they hold for this run, and `problem` says so."""

    def __init__(self) -> None:
        self._file = home() / "games" / "tables.json"
        self.problem: Problem | None = None
        try:
            self.update(_read(self._file))
        except Problem as problem:
            self.problem = problem
        # A file that cannot be read is never written over.
        self._may_write = self.problem is None

    def put(self, number: int, note: TableNote) -> None:
        self._save(self | {number: note})

    def keep_only(self, numbers: Collection[int]) -> None:
        self._save({number: note for number, note in self.items() if number in numbers})

    def _save(self, notes: dict[int, TableNote]) -> None:
        is_changed = notes != self
        self.clear()
        self.update(notes)
        if not (is_changed and self._may_write):
            return
        try:
            write_privately(
                self._file, msgspec.json.encode(_StoredNotes(FORMAT, notes)).decode() + "\n"
            )
            self.problem = None
        except OSError as error:
            self.problem = Problem("pages.notes.not_saved", file=self._file, cause=error.strerror)


def _read(file: Path) -> dict[int, TableNote]:
    try:
        content = file.read_bytes()
        if msgspec.json.decode(content, type=Versioned).format > FORMAT:
            raise Problem("pages.notes.newer", file=file)
        return msgspec.json.decode(content, type=_StoredNotes).games
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError):
        raise Problem("pages.notes.unreadable", file=file) from None
