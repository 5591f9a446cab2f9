"""A class list or the players' names: a person each, perhaps with a language and a group."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from moderator.decks.reading.cells import read_sheets
from moderator.decks.reading.headers import MAIN, pattern
from moderator.decks.reading.numbering import is_mark, without_marks
from moderator.decks.reading.rows import LOST_LETTERS, Notes
from moderator.decks.reading.tables import CellTable, most, one_by_one, read_bytes, tables_of
from moderator.games.duplicates.state import FEWEST_PLAYERS
from moderator.games.refusal import require
from moderator.games.seating import LONGEST_NAME
from moderator.games.text import tidy, written_form
from moderator.language import language_named
from moderator.problem import Problem

MOST_PUPILS = 600

_CHINESE = re.compile("[\u4e00-\u9fff]+")
# What a terminal makes of bytes in another encoding.
_BROKEN = re.compile("[\ud800-\udfff]")
_ID_OR_ADDRESS = re.compile(r"^\d{4,} | <\S+@\S+>$")
# Two whole names are two people, and anything else round one comma is one.
_ONE_PERSON = re.compile(r"(?!\S+ .*, \S+ |[一-鿿]{2,}, [一-鿿]{2})([^,;]+), ?([^,;]+)")
_SEVERAL = re.compile(r"[,;，；、]|\S \d+[.)]")
_NO_NAME = re.compile(r"\d{3}|@[^>]*$|\d/\d")


@dataclass(frozen=True)
class Pupil:
    name: str
    # Empty where the list does not say.
    language: str = ""
    group: str = ""


@dataclass(frozen=True)
class ClassList:
    name: str
    pupils: tuple[Pupil, ...]
    warnings: tuple[Problem, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(pupil.name for pupil in self.pupils)


# With the file and the line that name them.
_Listed = tuple[Pupil, str, int]


def read_class_list_file(path: Path | str, **choices: Any) -> ClassList:
    return read_class_list(str(path), read_bytes(Path(path)), **choices)


def read_class_list(
    name: str, content: bytes | str, encoding: str = "", sheet: str = ""
) -> ClassList:
    """No two of its pupils have the same name."""
    name, notes, pupils = tidy(name), Notes(), {}
    tables = tables_of(read_sheets(name, content, encoding, notes), "class", sheet, notes)
    for pupil, file, line in _everybody(name, tables, 2, notes):
        for each in filter(None, map(tidy, pattern("between_names").split(pupil.name))):
            unique, number = tidy(each[:LONGEST_NAME]), 1
            if len(each) > LONGEST_NAME or LOST_LETTERS.search(each):
                notes.add("odd_name", file, line, most=LONGEST_NAME)
            while written_form(unique) in pupils:
                unique = tidy(f"{each[: LONGEST_NAME - 4]} {(number := number + 1)}")
                notes.add("same_name", file, line)
            pupils[written_form(unique)] = replace(pupil, name=unique)
    if not pupils:
        raise Problem("lists.no_names", file=name)
    return ClassList(name, tuple(pupils.values()), notes.warnings())


def read_players(text: str, name: str = "") -> ClassList:
    """A name that is repeated or too long is left for the seating to refuse."""
    require(not _BROKEN.search(text), "broken_text")
    name, notes = name or language_named().say("lists.players"), Notes()
    tables = tables_of(read_sheets(name, text, "", notes), "class", "", notes)
    # Three lines of "Ann, Bo" are six players, since three people could not play.
    pupils = [pupil for pupil, *_ in _everybody(name, tables, FEWEST_PLAYERS, notes)]
    return ClassList(name, tuple(pupils), notes.warnings())


def _everybody(file: str, tables: list[CellTable], fewest: int, notes: Notes) -> Iterator[_Listed]:
    """A family name is used only to tell two pupils apart."""
    if fits := all(max(len(t.rows), len(t.columns())) <= 2 * MOST_PUPILS for t in tables):
        tables = [_one_a_row(_with_roles(t, notes), fewest, notes) for t in tables]
    if not fits or sum(len(table.cells(0)) for table in tables) > MOST_PUPILS:
        raise Problem("lists.too_many_pupils", file=file, most=MOST_PUPILS)
    shared = Counter(written_form(name) for table in tables for name in table.items(0))
    for table in tables:
        for row, name in zip(table.rows, table.items(0), strict=True):
            name, family, language = tidy(_ID_OR_ADDRESS.sub("", name)), row.cell(1), row.cell(2)
            if _CHINESE.fullmatch(whole := re.sub("[ ,]", "", family + name.removeprefix(family))):
                name = whole
            elif found := _ONE_PERSON.fullmatch(name):
                name = f"{found[2]} {found[1]}"
            elif shared[written_form(name)] > 1:
                name += f" {family}"
            if language and not _language_code(language):
                notes.add("unknown_language", table.sheet.file, row.line)
            if name := tidy(name):
                pupil = Pupil(name, _language_code(language), row.unit[:LONGEST_NAME])
                yield pupil, table.sheet.file, row.line
            elif row.filled:
                notes.add("no_name", table.sheet.file, row.line)


def _with_roles(table: CellTable, notes: Notes) -> CellTable:
    """Where no header says otherwise, the names come first, and the rest show what they are."""
    roles, rows, file = dict(table.roles), table.rows, table.sheet.file
    for at in table.columns(""):
        cells, named = table.cells(at), set(roles.values()) & set(MAIN["class"])
        repeats = named and rows[0].cell(at) and 1 < len(cells) >= 2 * len(set(cells))
        ids = not repeats and most(cells, lambda cell: is_mark(cell) or _NO_NAME.search(cell))
        other = ids or all(map(pattern("gender").fullmatch, cells))
        if named and rows[1:] and most(cells, _language_code):
            roles[at] = "language"
        elif (named and table.header[1:]) or (other and rows[1:] and rows[0].filled[1:]):
            notes.add("column_unused", file, at + 1)
        elif repeats and "unit" not in roles.values():
            roles[at], rows = "unit", [replace(row, unit=row.cell(at)) for row in rows]
            notes.add("group_column", file, at + 1)
        elif not repeats:
            roles[at] = "name"
    if "unit" not in roles.values():
        rows = [row if pattern("group").match(row.unit) else replace(row, unit="") for row in rows]
    return replace(table, rows=rows, roles=roles)


def _one_a_row(table: CellTable, fewest: int, notes: Notes) -> CellTable:
    """As rows of name, family name and language. `fewest` lines of "Smith, Ann" are a register."""
    names = next(filter(None, map(table.columns, MAIN["class"])), [])
    names, rows = names[:1] if table.header[1:] else names, table.rows
    texts = without_marks([", ".join(filter(None, map(row.cell, names))) for row in rows])
    pairs = sum(bool(_ONE_PERSON.fullmatch(text)) for text in texts)
    register = pairs >= max(0.6 * len(rows), fewest if table.columns() == names else 1)
    if not (register or table.header[1:]) and any(map(_SEVERAL.search, texts)):
        if rows[1:]:
            notes.add("several_names", table.sheet.file)
        return one_by_one(table, names, "name")
    if names[1:]:
        notes.add("one_person", table.sheet.file)
        # Only a typed comma says that the family name comes first.
        texts = [each if table.sheet.separator == ", " else each.replace(",", "") for each in texts]
    people = []
    for row, text in zip(rows, texts, strict=True):
        by = {role: row.cell(at) for at, role in table.roles.items() if at not in names}
        people.append(replace(row, cells=(text, by.get("family_name", ""), by.get("language", ""))))
    return replace(table, rows=people)


def _language_code(name: str) -> str:
    try:
        return language_named(written_form(name)).code if name else ""
    except KeyError:
        return ""
