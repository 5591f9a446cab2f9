"""A class list or the players' names: a person each, perhaps with a language and a group."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from moderator.decks.cells import read_bytes, read_sheets
from moderator.decks.headers import MAIN, pattern
from moderator.decks.numbering import is_mark, without_marks
from moderator.decks.rows import LOST_LETTERS, Notes
from moderator.decks.tables import Table, most, one_by_one, read_tables
from moderator.games.duplicates.state import FEWEST_PLAYERS
from moderator.games.seating import LONGEST_NAME
from moderator.games.text import tidy, written_form
from moderator.language import language
from moderator.problem import Problem

MOST_PUPILS = 600

_CHINESE = re.compile("[\u4e00-\u9fff]+")
# Two whole names are two people, and anything else round one comma is one.
_ONE_PERSON = re.compile(r"(?!\S+ .*, \S+ |[\u4e00-\u9fff]{2,}, \S{2})([^,;]+), ?([^,;]+)")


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


def read_class_list_file(path: Path | str, **choices: Any) -> ClassList:
    return read_class_list(str(path), read_bytes(Path(path)), **choices)


def read_class_list(
    name: str, content: bytes | str, encoding: str = "", sheet: str = "", column: int = 0
) -> ClassList:
    """No two of its pupils have the same name. `column` holds the names, counting from 1."""
    name, notes, pupils = tidy(name), Notes(), {}
    tables = read_tables(read_sheets(name, content, encoding, notes), "class", sheet, notes)
    for pupil, file, line in _everybody(name, tables, column, 2, notes):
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
    name, notes = name or language().say("lists.players"), Notes()
    tables = read_tables(read_sheets(name, text, "", notes), "class", "", notes)
    # Three lines of "Ann, Bo" are six players, since three people could not play.
    pupils = [pupil for pupil, *_ in _everybody(name, tables, 0, FEWEST_PLAYERS, notes)]
    return ClassList(name, tuple(pupils), notes.warnings())


def _everybody(
    file: str, tables: Sequence[Table], column: int, fewest: int, notes: Notes
) -> Iterator[tuple[Pupil, str, int]]:
    """With their files and lines. A family name is used only to tell two pupils apart."""
    if fits := all(max(len(t.rows), len(t.columns())) <= 2 * MOST_PUPILS for t in tables):
        tables = [_one_a_row(_with_roles(t, column, notes), fewest, notes) for t in tables]
    if not fits or sum(len(table.cells(0)) for table in tables) > MOST_PUPILS:
        raise Problem("lists.too_many_pupils", file=file, most=MOST_PUPILS)
    shared = Counter(written_form(name) for table in tables for name in table.items(0))
    for table in tables:
        for row, name in zip(table.rows, table.items(0), strict=True):
            name, family, tongue = tidy(re.sub(r" <\S+@\S+>$", "", name)), row.cell(1), row.cell(2)
            if _CHINESE.fullmatch(whole := re.sub("[ ,]", "", family + name.removeprefix(family))):
                name = whole
            elif found := _ONE_PERSON.fullmatch(name):
                name = f"{found[2]} {found[1]}"
            elif shared[written_form(name)] > 1:
                name += f" {family}"
            if tongue and not _language_code(tongue):
                notes.add("unknown_language", table.sheet.file, row.line)
            if name := tidy(name):
                pupil = Pupil(name, _language_code(tongue), row.unit[:LONGEST_NAME])
                yield pupil, table.sheet.file, row.line
            elif row.filled:
                notes.add("no_name", table.sheet.file, row.line)


def _with_roles(table: Table, column: int, notes: Notes) -> Table:
    """Where no header says otherwise, the names come first, and the rest show what they are."""
    roles, rows, file = dict(table.roles), table.rows, table.sheet.file
    if column:
        roles = {at: "other" if role in MAIN["class"] else role for at, role in roles.items()}
        roles[column - 1] = "name"
    for at in (at for at in table.columns() if at not in roles):
        cells, named = table.cells(at), set(roles.values()) & set(MAIN["class"])
        repeats = named and rows[0].cell(at) and 1 < len(cells) >= 2 * len(set(cells))
        numbers = most(cells, lambda cell: is_mark(cell) or re.search(r"\d{3}|@[^>]*$|\d/\d", cell))
        other = all(map(pattern("gender").fullmatch, cells)) or (numbers and not repeats)
        if named and rows[1:] and most(cells, _language_code):
            roles[at] = "language"
        elif (named and (column or table.header[1:])) or (
            other and rows[1:] and rows[0].filled[1:]
        ):
            notes.add("column_unused", file, at + 1)
        elif repeats and "unit" not in roles.values():
            roles[at], rows = "unit", [replace(row, unit=row.cell(at)) for row in rows]
            notes.add("group_column", file, at + 1)
        elif not repeats:
            roles[at] = "name"
    if "unit" not in roles.values():
        rows = [
            replace(row, unit=row.unit * bool(pattern("group").match(row.unit))) for row in rows
        ]
    return replace(table, rows=rows, roles=roles)


def _one_a_row(table: Table, fewest: int, notes: Notes) -> Table:
    """As rows of name, family name and language. `fewest` lines of "Smith, Ann" are a register."""
    names = next(filter(None, map(table.columns, MAIN["class"])), [])
    names, rows = names[:1] if table.header[1:] else names, table.rows
    texts = without_marks([", ".join(filter(None, map(row.cell, names))) for row in rows])
    pairs, columns = sum(bool(_ONE_PERSON.fullmatch(text)) for text in texts), table.columns()
    register = pairs >= max(0.7 * len(rows), 1 if table.header or columns != names else fewest)
    several = any(re.search(r"[,;，；、]|\S \d+[.)]", text) for text in texts)
    if several and not register and not table.header[1:]:
        if rows[1:]:
            notes.add("several_names", table.sheet.file)
        return one_by_one(table, names, "name")
    if names[1:]:
        notes.add("one_person", table.sheet.file)
    if names[1:] and table.sheet.separator not in (", ", "，") and not table.header:
        texts = [text.replace(",", "") for text in texts]
    others = [
        [at for at in table.columns(r) if at not in names] for r in ("family_name", "language")
    ]
    cells = (
        (text, *(row.cell(each[0]) if each else "" for each in others))
        for text, row in zip(texts, rows, strict=True)
    )
    return replace(table, rows=[replace(r, cells=c) for r, c in zip(rows, cells, strict=True)])


def _language_code(name: str) -> str:
    try:
        return language(written_form(name)).code if name else ""
    except KeyError:
        return ""
