"""A teacher's own word list, as a deck."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from moderator.decks.dealing.deck import Deck, is_foreign, topic_key
from moderator.decks.reading.cells import read_sheets
from moderator.decks.reading.headers import pattern
from moderator.decks.reading.rows import LOST_LETTERS, Notes, Row
from moderator.decks.reading.tables import CellTable, most, read_bytes, tables_of
from moderator.decks.word_lists.headwords import has_notes, headword, runs_on, without_markup
from moderator.decks.word_lists.word_columns import with_roles
from moderator.games.duplicates.target import Target, fault
from moderator.games.text import tidy, written_form
from moderator.language import language_codes, language_named
from moderator.problem import Problem

MOST_TARGETS = 20_000
MOST_EQUIVALENTS = 12
LONGEST_TARGET = 60

_BETWEEN_EQUIVALENTS = re.compile(r"[/|／｜;；，、\n]|,(?!\d{3})")
# A guess must match these too, which is seldom what the list's writer meant.
_ODD = re.compile(r"[/|／｜()（）\[\]:：=<>*,;，；、\"“”…]|^[\W\d_]+$|(?: \S+){4}")
# A dictionary's A, B or C, with the entry under it.
_LETTER_HEADING = re.compile(r"([A-Z])\n\*?(?i:\1)")
# With the file and the row that it came from.
_Card = tuple[Target, str, Row]


@dataclass(frozen=True)
class Preview:
    """How a list was read, and what else could be chosen. The deck may be empty."""

    deck: Deck
    sheets: tuple[str, ...]
    # Each column's header, if it has one, by its number from 1.
    columns: dict[int, str]
    units: tuple[str, ...]

    def usable(self) -> Deck:
        """An empty deck is refused, with the reason that its rows were skipped."""
        if self.deck.targets:
            return self.deck
        skipped = (w for w in self.deck.warnings if w.key.endswith(("lost_letters", "too_long")))
        raise next(skipped, Problem("lists.no_targets", file=self.deck.name))


def read_word_list_file(path: Path | str, **choices: Any) -> Deck:
    deck = read_word_list(str(path), read_bytes(Path(path)), **choices)
    return replace(deck, name=tidy(Path(path).name))


def read_word_list(name: str, content: bytes | str, **choices: Any) -> Deck:
    """Takes the choices of `preview`. A Problem names the file and the cause, and no word."""
    return preview(name, content, **choices).usable()


def preview(
    name: str,
    content: bytes | str,
    encoding: str = "",
    sheet: str = "",
    column: int | str = 0,
    units: Sequence[str] = (),
) -> Preview:
    """A column is chosen by its number from 1 or by its header. Choosing no units means all."""
    name, notes = tidy(name), Notes()
    sheets = read_sheets(name, content, encoding, notes)
    tables = tables_of(sheets, "words", sheet, notes)
    known = tuple(dict.fromkeys(row.unit for table in tables for row in table.rows if row.unit))
    wanted = {topic_key(name, "topic", known, unit) for unit in units}
    chosen = [with_roles(table, str(column or ""), notes) for table in tables]
    deck = _deck(name, (card for table in chosen for card in _cards(table, wanted, notes)), notes)
    columns = {at + 1: Row(0, t.header).cell(at) for t in tables[:1] for at in t.columns()[:50]}
    return Preview(deck, tuple(each.name for each in sheets), columns, known)


def _cards(table: CellTable, units: set[str], notes: Notes) -> Iterator[_Card]:
    file, columns = table.sheet.file, table.columns("target")
    equivalents, collisions = table.columns("equivalents"), table.columns("collision")
    width = len(table.header) or max(columns, default=0) + 3
    is_html = table.sheet.declared.get("html") != "false"
    for column in columns:
        entries = [without_markup(entry, is_html) for entry in table.items(column)]
        noted = most(entries, has_notes)
        for row, entry, following in zip(table.rows, entries, [*entries[1:], ""], strict=True):
            if units and row.unit not in units:
                continue
            (word, *others), remarks = headword(entry, noted)
            word, example = tidy(word), ""
            if remarks and not noted:
                notes.add("shortened", file, row.line)
            if (equivalents or collisions) and (table.header or not runs_on(remarks)):
                if any(row.cells[width:]):
                    notes.add("too_many_cells", file, row.line)
                else:
                    others += _parts(row, equivalents)
                    example = next(_parts(row, collisions), "")
            if len(others) > MOST_EQUIVALENTS or any(len(e) > LONGEST_TARGET for e in others):
                notes.add("too_many_equivalents", file, row.line, most=MOST_EQUIVALENTS)
                others = []
            if LOST_LETTERS.search(word) or len(word) > LONGEST_TARGET:
                cause = "too_long" if len(word) > LONGEST_TARGET else "lost_letters"
                notes.add(cause, file, row.line, most=LONGEST_TARGET)
            elif _LETTER_HEADING.match(f"{entry}\n{following}") and (noted or entry != "I"):
                notes.add("title", file, row.line)
            elif word:
                yield Target(word, tuple(map(tidy, others)), example), file, row
            elif len(columns) == 1 and not all(map(str.isdigit, row.filled)):
                notes.add("no_target", file, row.line)


def _parts(row: Row, columns: Sequence[int]) -> Iterator[str]:
    cells = (cell for cell in map(row.cell, columns) if not pattern("nothing").fullmatch(cell))
    return filter(None, (tidy(part) for cell in cells for part in _BETWEEN_EQUIVALENTS.split(cell)))


def _deck(name: str, found: Iterable[_Card], notes: Notes) -> Deck:
    cards: dict[str, _Card] = {}
    by_unit: dict[str, list[str]] = {}
    for target, file, row in found:
        if (word := written_form(target.word)) in cards:
            notes.add("repeated", file, row.line)
        first = cards.setdefault(word, (target, file, row))[0]
        cards[word] = (_merged(first, target), *cards[word][1:])
        if row.unit:
            by_unit.setdefault(row.unit, []).append(first.word)
        if len(cards) > MOST_TARGETS:
            raise Problem("lists.too_many_targets", file=name, most=MOST_TARGETS)
    code = min(language_codes(), key=lambda code: sum(is_foreign(word, code) for word in cards))
    targets = tuple(_checked(*card, code, notes) for card in cards.values())
    return Deck(name, code, targets, notes.warnings(), by_unit)


def _merged(first: Target, second: Target) -> Target:
    equivalents = {written_form(first.word): first.word}
    for each in (*first.equivalents, *second.equivalents):
        equivalents.setdefault(written_form(each), each)
    others = tuple(equivalents.values())[1 : MOST_EQUIVALENTS + 1]
    return Target(first.word, others, first.collision or second.collision)


def _checked(target: Target, file: str, row: Row, code: str, notes: Notes) -> Target:
    language, example = language_named(code), target.collision
    if written_form(target.word) == written_form(language.data("language.rules_target")):
        notes.add("rules_target", file, row.line)
    elif is_foreign(target.word, code):
        notes.add("foreign", file, row.line, language=language.data("language.name"))
    elif _ODD.search(target.word):
        notes.add("odd", file, row.line)
    longest = language.data("language.clue_characters")
    if example and (len(example) > LONGEST_TARGET or fault(example, target.word, longest)):
        notes.add("bad_collision", file, row.line)
        return replace(target, collision="")
    return target
