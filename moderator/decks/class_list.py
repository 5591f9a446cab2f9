"""A class list: names, and optionally each pupil's language and group."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from moderator.decks.headers import Headers, pattern
from moderator.decks.rows import Notes
from moderator.decks.tables import Table, items_of, read_bytes, read_tables
from moderator.decks.titles import is_heading
from moderator.games.seating import LONGEST_NAME
from moderator.games.text import tidy, written_form
from moderator.language import language
from moderator.problem import Problem

MOST_PUPILS = 600

_HEADERS = Headers("class", main=("name", "given_name", "family_name"))
_CHINESE = re.compile("[\u4e00-\u9fff]+")


@dataclass(frozen=True)
class Pupil:
    name: str
    # Empty where the list does not say.
    language: str = ""
    group: str = ""


@dataclass(frozen=True)
class ClassList:
    name: str
    # No two have the same name.
    pupils: tuple[Pupil, ...]
    warnings: tuple[Problem, ...] = ()


@dataclass(frozen=True)
class _Entry:
    file: str
    line: int
    pupil: Pupil
    # Used only to tell two pupils apart.
    family_name: str


def read_class_list_file(path: Path | str) -> ClassList:
    return read_class_list(str(path), read_bytes(Path(path)))


def read_class_list(name: str, content: bytes) -> ClassList:
    name, notes = tidy(name), Notes()
    tables = read_tables(name, content, _HEADERS, notes)
    if sum(len(table.rows) for table in tables) > 2 * MOST_PUPILS:
        raise Problem("lists.too_many_pupils", file=name, most=MOST_PUPILS)
    entries = [entry for table in tables for entry in _entries(table, notes)]
    if not entries:
        raise Problem("lists.no_names", file=name)
    if len(entries) > MOST_PUPILS:
        raise Problem("lists.too_many_pupils", file=name, most=MOST_PUPILS)
    return ClassList(name, tuple(_told_apart(entries, notes)), notes.warnings())


def _entries(table: Table, notes: Notes) -> Iterator[_Entry]:
    columns = table.columns or _columns_by_content(table, notes)
    main = next(role for role in _HEADERS.main if role in columns)
    if len(columns[main]) > 1:
        numbers = ", ".join(str(at + 1) for at in columns[main])
        raise Problem("lists.two_name_columns", file=table.file, columns=numbers)

    def column(role: str) -> list[str]:
        given = role in columns and role != main
        return table.column(columns[role][0]) if given else [""] * len(table.rows)

    names, groups = items_of(table, columns[main][0]), _filled_down(column("group"))
    cells = zip(table.rows, names, column("family_name"), column("language"), groups, strict=True)
    heading = ""
    for row, name, family, tongue, group in cells:
        if is_heading(row) and pattern("group").match(row.cells[0]):
            heading = row.cells[0].rstrip(":：")
        elif is_heading(row):
            notes.add("title", table.file, row.line)
        elif name:
            if _CHINESE.fullmatch(family + name) and not name.startswith(family):
                name, family = family + name, ""
            if max(len(name), len(group or heading)) > LONGEST_NAME:
                raise Problem("lists.too_long", file=table.file, line=row.line, most=LONGEST_NAME)
            if tongue and not _language_code(tongue):
                raise Problem("lists.unknown_language", file=table.file, line=row.line)
            for each in pattern("between_names").split(name):
                pupil = Pupil(each, _language_code(tongue), tidy(group or heading))
                yield _Entry(table.file, row.line, pupil, tidy(family))
        elif tongue or family:
            notes.add("no_name", table.file, row.line)


def _columns_by_content(table: Table, notes: Notes) -> dict[str, list[int]]:
    """Without a header, the names come first, and the other columns show what they are."""
    columns: dict[str, list[int]] = {}
    rows = [row for row in table.rows if not is_heading(row)]
    for at in range(len(table.rows[0].cells)):
        cells = [row.cells[at] for row in rows if row.cells[at]]
        if not cells:
            continue
        varied = len(set(cells)) > max(len(rows) / 2, 1)
        if "name" in columns and sum(map(bool, map(_language_code, cells))) >= len(cells) / 2:
            role = "language"
        elif all(map(pattern("gender").fullmatch, cells)) or (varied and _are_ids(cells)):
            notes.add("column_skipped", table.file, at + 1)
            continue
        else:
            role = "name" if "name" not in columns else "family_name" if varied else "group"
        if role in columns:
            widest = max(rows, key=lambda row: len(row.filled))
            raise Problem("lists.unclear_class_columns", file=table.file, line=widest.line)
        columns[role] = [at]
    if "family_name" in columns:
        # "Smith, Ann", "Ann, Smith" and two pupils on a line all look alike.
        line = next(row.line for row in rows if row.cells[columns["family_name"][0]])
        raise Problem("lists.unclear_class_columns", file=table.file, line=line)
    if "name" not in columns:
        raise Problem("lists.no_names", file=table.file)
    if "group" in columns:
        notes.add("group_column", table.file, columns["group"][0] + 1)
    return columns


def _are_ids(cells: list[str]) -> bool:
    return all(re.search(r"\d{3}|@", cell) for cell in cells)


def _filled_down(groups: list[str]) -> list[str]:
    """Merged cells give a group's name only beside its first pupil."""
    named = [group for group in groups if group]
    if not groups[0] or len(named) != len(set(named)):
        return groups
    filled = groups[:1]
    for group in groups[1:]:
        filled.append(group or filled[-1])
    return filled


def _language_code(name: str) -> str:
    try:
        return language(written_form(name)).code if name else ""
    except KeyError:
        return ""


def _told_apart(entries: list[_Entry], notes: Notes) -> Iterator[Pupil]:
    shared = Counter(written_form(entry.pupil.name) for entry in entries)
    taken: set[str] = set()
    for entry in entries:
        name = entry.pupil.name
        if shared[written_form(name)] > 1:
            name = f"{name} {entry.family_name}"[:LONGEST_NAME].strip()
        unique, number = name, 1
        while written_form(unique) in taken:
            number += 1
            unique = f"{name[: LONGEST_NAME - 4]} {number}"
            notes.add("same_name", entry.file, entry.line)
        taken.add(written_form(unique))
        yield replace(entry.pupil, name=unique)
