"""What the pages know of a game besides its moves: its table, its lesson and its list."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from markupsafe import Markup, escape

from moderator.decks.word_lists.kept import kept_deck
from moderator.language import Language
from moderator.paths import home
from moderator.problem import Problem
from moderator.versioned import read_stored, write_stored
from moderator.web.setup.deck_choice import DeckChoice
from moderator.words.sounds.pinyin import pinyin


@dataclass(frozen=True)
class TableNote:
    # The games that were started for one class. It has its first game's number.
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
    # When its lesson began, in seconds since the epoch. Version 1.0 did not note that.
    started: float = 0.0
    # The kept class that it was started for, if any.
    class_name: str = ""

    def title(self, language: Language) -> str:
        return table_title(self.name or str(self.place), language)

    def pinyin(self, text: str) -> str:
        """Empty unless the host asked for it, and the text is Chinese."""
        return pinyin(text) if self.deck and self.deck.pinyin else ""

    def with_pinyin(self, text: str) -> Markup:
        both = Markup('{} <small class="pinyin" lang="zh-Latn">{}</small>')
        return both.format(text, self.pinyin(text)) if self.pinyin(text) else escape(text)

    def list_warnings(self, language: Language) -> list[str]:
        """They name lines, and quote no word."""
        # The list may have been deleted, and the game has its own copy of the cards.
        with suppress(Problem):
            if self.list_name:
                return [each.told_in(language) for each in kept_deck(self.list_name).warnings]
        return []


def table_title(name: str, language: Language) -> str:
    is_bare = name[:1].isdigit() or len(name) == 1
    return language.say("pages.class.table", number=name) if is_bare else name


@dataclass(frozen=True)
class _StoredNotes:
    games: dict[int, TableNote]


class TableNotes(dict[int, TableNote]):
    """By game number. If they cannot be saved they hold for this run, and `problem` says so."""

    def __init__(self) -> None:
        self._file = home() / "games" / "tables.json"
        self.problem: Problem | None = None
        try:
            if self._file.exists():
                self.update(read_stored(self._file, _StoredNotes, "pages.notes").games)
        except Problem as problem:
            self.problem = problem
        # A file that cannot be read is never written over.
        self._may_write = self.problem is None

    def put(self, number: int, note: TableNote) -> None:
        self._save(self | {number: note})

    def keep_only(self, numbers: Collection[int]) -> None:
        self._save({number: note for number, note in self.items() if number in numbers})

    def date_lessons(self, played: Mapping[int, float]) -> None:
        """A lesson with no start noted is dated, for good, by the earliest play that is known."""
        latest_first = sorted(self, key=played.__getitem__, reverse=True)
        first = {self[number].lesson: played[number] for number in latest_first}
        self._save(
            {n: replace(it, started=it.started or first[it.lesson]) for n, it in self.items()}
        )

    def _save(self, notes: dict[int, TableNote]) -> None:
        is_changed = notes != self
        self.clear()
        self.update(notes)
        if not (is_changed and self._may_write):
            return
        try:
            write_stored(self._file, _StoredNotes(notes), "pages.notes")
            self.problem = None
        except Problem as problem:
            self.problem = problem
