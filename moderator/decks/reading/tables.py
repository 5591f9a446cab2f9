"""A sheet as a table: its header, and a row for each item, with the item's unit or group."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from moderator.decks.reading.cells import MOST_BYTES, read_sheets
from moderator.decks.reading.headers import Headers, pattern, roles_of
from moderator.decks.reading.numbering import is_mark, without_marks
from moderator.decks.reading.rows import MOST_ROWS, Notes, Row, Sheet, filled_rows, require_few_rows
from moderator.decks.reading.titles import count_titles, find_header, may_be_title
from moderator.games.text import equal
from moderator.problem import Problem

_T = TypeVar("_T")
_MOST_COLUMNS = 200
_BETWEEN_ITEMS = re.compile(r"[,;，；、\n]|\s(?=\d{1,3}[.)、]\D)")


@dataclass(frozen=True)
class CellTable:
    sheet: Sheet
    rows: list[Row]
    header: tuple[str, ...] = ()
    roles: dict[int, str] = field(default_factory=dict)

    def columns(self, *roles: str) -> list[int]:
        """Those in use, or those with one of the roles. An unnamed column's role is empty."""
        used = sorted({at for row in self.rows for at, cell in enumerate(row.cells) if cell})
        used = used[: max(_MOST_COLUMNS, 2 * MOST_ROWS // (len(self.rows) or 1))]
        return [at for at in used if not roles or self.roles.get(at, "") in roles]

    def cells(self, at: int) -> list[str]:
        return [cell for row in self.rows if (cell := row.cell(at))]

    def items(self, at: int) -> list[str]:
        """A cell for each row, bare of its number or bullet."""
        return without_marks([row.cell(at) for row in self.rows])


@dataclass(frozen=True)
class Table:
    file: str
    # All of one width.
    rows: list[Row]
    # Each role's columns, by the header. Empty without one: blank columns and numbering are gone.
    columns: dict[str, list[int]]
    separator: str = ""

    def column(self, at: int) -> list[str]:
        return [row.cells[at] for row in self.rows]


def most(cells: Sequence[_T], test: Callable[[_T], object]) -> bool:
    sample = cells[:: len(cells) // 200 + 1]
    return sum(bool(test(cell)) for cell in sample) > len(sample) / 2


def read_bytes(path: Path) -> bytes:
    """No more than it takes to tell that a file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Problem("lists.unreadable", file=path, cause=error.strerror) from error


def read_tables(file: str, content: bytes, headers: Headers, notes: Notes) -> list[Table]:
    """For other programs, to which this signature and the shape of a Table are promised."""
    tables = []
    for table in tables_of(read_sheets(file, content, "", notes), headers.kind, "", notes):
        kept = range(len(table.header)) or table.columns("", "unit", *headers.main)
        rows = [replace(row, cells=tuple(map(row.cell, kept))) for row in table.rows]
        columns: dict[str, list[int]] = {}
        for at, role in headers.roles(table.header).items():
            columns.setdefault(role, []).append(at)
        if table.header and columns.keys().isdisjoint(headers.main):
            columns[headers.main[0]] = table.columns("", "front")[:1]
        tables.append(Table(table.sheet.file, rows, columns, table.sheet.separator))
    return tables


def tables_of(sheets: Sequence[Sheet], kind: str, wanted: str, notes: Notes) -> list[CellTable]:
    """Of the sheet that is wanted, or else of those that look most like this kind of list."""

    def likeness(sheet: Sheet) -> tuple[bool, bool, bool]:
        at = find_header(sheet.rows, kind)
        roles = [] if at is None else list(roles_of(sheet.rows[at].cells, kind).values())
        other = pattern(f"other_sheet.{kind}").fullmatch(sheet.name) or "marks" in roles
        return not other, "target" in roles, at is not None

    chosen = [sheet for sheet in sheets if not wanted or equal(sheet.name, wanted)]
    if sheets and not chosen:
        known = ", ".join(sheet.name for sheet in sheets) or "–"
        raise Problem("lists.no_sheet", file=sheets[0].file, name=wanted, known=known)
    if len(chosen) > 1:
        best = max(map(likeness, sheets))
        chosen = [sheet for sheet in sheets if likeness(sheet) == best]
        for sheet in sheets:
            notes.add("sheet_used" if sheet in chosen else "sheet_skipped", sheet.file)
    tables = [_table(sheet, kind, sheet.name * (len(chosen) > 1), notes) for sheet in chosen]
    return [table for table in tables if table.rows]


def one_by_one(table: CellTable, columns: Sequence[int], role: str) -> CellTable:
    """For items that run along the lines, and not down the page."""
    rows: list[Row] = []
    for row in table.rows:
        cells, separator = filter(None, map(row.cell, columns)), table.sheet.separator[:1]
        # Only quotation marks can have kept the separator inside a cell.
        parts = ([c] if separator and separator in c else _BETWEEN_ITEMS.split(c) for c in cells)
        items = [item for part in parts for item in part if not re.fullmatch(r"\d+[.)]", item)]
        require_few_rows(table.sheet.file, len(rows) + len(items))
        if len(items) > 1:
            items[0] = re.split(r"[:：](?=.*\w)", items[0], maxsplit=1)[-1]
            items[-1] = pattern("last_item").sub("", items[-1])
        rows += (replace(r, unit=row.unit) for r in filled_rows((row.line, [i]) for i in items))
    return CellTable(table.sheet, rows, roles={0: role})


def _table(sheet: Sheet, kind: str, unit: str, notes: Notes) -> CellTable:
    if sheet.declared:
        header = tuple(sheet.declared.get("columns", "").split(sheet.separator))
        table = CellTable(sheet, sheet.rows, header, roles_of(header, kind))
        for key, number in sheet.declared.items():
            if key.endswith(" column") and re.fullmatch(r"\d\d?", number.strip()):
                table.roles[int(number) - 1] = "unit" if key == "deck column" else "other"
        return replace(table, rows=list(_items(table, unit, 0, notes)))
    at = find_header(sheet.rows, kind)
    top = sheet.rows[: count_titles(sheet.rows, kind) if at is None else at + 1]
    # A single name above several columns is only a title.
    wider = most(sheet.rows[len(top) :], lambda row: row.filled[1:])
    header = () if at is None or (wider and not top[-1].filled[1:]) else top[-1].cells
    rows = [r for r in sheet.rows if r.cells != header or (len(r.filled) == 1 and r not in top)]
    table = CellTable(sheet, rows, header, roles_of(header, kind) if header else {})
    # Where every row looks like a heading, they are the items: "Team 1", "Team 2".
    if not header and all(map(pattern("heading").fullmatch, (c for r in rows for c in r.filled))):
        return table
    below = top[-1].line if top else 0
    table = table if header else _by_content(table, below)
    table = replace(table, rows=list(_items(table, unit, below, notes)))
    if not top and may_be_title(table.rows):
        notes.add("perhaps_title", sheet.file, table.rows[0].line)
    return table


def _by_content(table: CellTable, below: int) -> CellTable:
    """Without a header, the columns of units and of numbers show what they are."""
    is_unit, top = pattern("heading").match, [row for row in table.rows if row.line <= below]
    first, *rest = rows = table.rows[len(top) :]
    if rest and first.filled[1:] and all(map(is_unit, first.filled)):
        # A column for each unit.
        units = enumerate(first.cells[:_MOST_COLUMNS])
        rows = [Row(r.line, (r.cell(at),), unit) for at, unit in units for r in rest if r.cell(at)]
        return replace(table, rows=top + rows)
    rows = [each for row in rows for each in _spread(row)]
    body, roles = replace(table, rows=rows), dict(table.roles)
    wide = replace(table, rows=[row for row in rows if row.filled[1:] or not row.cells[0]])
    for at in wide.columns()[:-1] if rest else ():
        repeats = len(set(body.cells(at))) <= len(rows) / 3 and len(wide.rows) > len(rows) / 2
        if "unit" not in roles.values() and (repeats or most(body.cells(at), is_unit)):
            roles[at] = "unit"
        elif most(wide.cells(at), is_mark):
            roles[at] = "number"
        else:
            break
    later = (at for at in wide.columns()[1:] if rest and all(map(is_unit, wide.cells(at))))
    return replace(table, rows=top + rows, roles=roles | dict.fromkeys(later, "unit"))


def _spread(row: Row) -> list[Row]:
    """A row for each item of "Unit 1: apple, river, castle"."""
    unit, *item = re.split("[:：] ?", row.cells[0], maxsplit=1)
    if item and row.filled[2:] and pattern("heading").match(unit):
        return [Row(row.line, (each,), unit) for each in (*item, *row.cells[1:]) if each]
    return [row]


def _items(table: CellTable, unit: str, below: int, notes: Notes) -> Iterator[Row]:
    """The rows that are no titles or headings. A unit holds from where it is named."""
    column = next(iter(table.columns("unit")), None)
    named = ["" if column is None else row.cell(column) for row in table.rows]
    # Merged cells name a unit once. Where it is named on every row, a blank means none.
    carries = not any(one and one == other for one, other in pairwise(named))
    for row, name in zip(table.rows, named, strict=True):
        unit = name or (unit if carries else "")
        first, *rest = [c for at, c in enumerate(row.cells) if c and at != column] or [name]
        total = pattern("total").match(" ".join(row.filled) if row is table.rows[-1] else first)
        label = pattern("label").match(first) and not rest
        heading = not table.sheet.declared and (label or pattern("heading").match(first))
        if heading and not total and len(rest) < 2:
            unit = " ".join(first.strip("#/:： ").split())
        if total or (heading and len(rest) < 2) or row.line <= below:
            notes.add("title", table.sheet.file, row.line)
        elif row.filled != [name]:
            yield replace(row, unit=row.unit or " ".join(unit.split()))
