"""A word list or class list, from its bytes to tables of items with or without named columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from moderator.decks.decoding import decode
from moderator.decks.headers import Headers, pattern
from moderator.decks.numbering import is_numbering, without_marks
from moderator.decks.rows import MOST_ROWS, Notes, Row, Sheet, filled_rows
from moderator.decks.separators import split_text
from moderator.decks.titles import count_titles, find_header, is_heading, may_be_title
from moderator.decks.workbooks import is_workbook, read_workbook
from moderator.games.text import tidy
from moderator.problem import Problem

MOST_BYTES = 5_000_000
_MOST_COLUMNS = 200
_DOCUMENT = re.compile(rb"\s*(?:%PDF|\{\\rtf|<[!?]?[A-Za-z]|[\[{]\s*[\"\[{])")
_BETWEEN_ITEMS = re.compile(r"[,;，；、\t\n]|\s(?=\d{1,3}[.)、]\D)")
_SPACE_IN_CHINESE = re.compile(r"(?<=[\u4e00-\u9fff]) (?=[\u4e00-\u9fff])")
_SEVERAL = re.compile(rf"[\n、]|{_SPACE_IN_CHINESE.pattern}")
# Two Chinese characters are often spaced out to line up with three.
_PADDED = re.compile(r"^([\u4e00-\u9fff]) ([\u4e00-\u9fff])$")
_LOST_LETTERS = re.compile(r"\ufffd|^\?+$|\?\w")


@dataclass(frozen=True)
class Table:
    file: str
    # All of one width. A heading's text is in its first cell.
    rows: list[Row]
    # Each role's columns, by the header. Empty without one: blank columns and numbering are gone.
    columns: dict[str, list[int]]
    separator: str = ""

    def column(self, at: int) -> list[str]:
        return [row.cells[at] for row in self.rows]


def read_bytes(path: Path) -> bytes:
    """No more than it takes to tell that a file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Problem("lists.unreadable", file=path, cause=error.strerror) from error


def read_tables(file: str, content: bytes, headers: Headers, notes: Notes) -> list[Table]:
    if len(content) > MOST_BYTES:
        raise Problem("lists.too_large", file=file, megabytes=MOST_BYTES // 1_000_000)
    sheets = [sheet for sheet in _sheets(file, content, headers, notes) if sheet.rows]
    if sum(len(sheet.rows) for sheet in sheets) > MOST_ROWS:
        raise Problem("lists.too_many_rows", file=file, most=MOST_ROWS)
    found = [(sheet, find_header(sheet.rows, headers)) for sheet in sheets]
    tables = []
    for sheet, header in found:
        if header is not None:
            tables.append(_with_header(sheet, header, headers, notes))
        elif any(other is not None for _, other in found):
            notes.add("sheet_skipped", sheet.file)
        else:
            tables.append(_without_header(sheet, notes))
    if len(tables) > 1:
        notes.add("sheets_joined", file, sheets=len(tables))
    return [table for table in tables if table.rows]


def items_of(table: Table, column: int) -> list[str]:
    """Each row's item, bare of its number. Raises a Problem where a cell is not one item."""
    items = [_PADDED.sub(r"\1\2", item) for item in without_marks(table.column(column))]
    for row, item in zip(table.rows, items, strict=True):
        if is_heading(row):
            continue
        if _LOST_LETTERS.search(item):
            raise Problem("lists.lost_letters", file=table.file, line=row.line)
        # A cell under a header, or in quotation marks, may hold a comma: "Washington, D.C."
        loose = table.separator and len(table.columns) < 2 and table.separator not in item
        if _SEVERAL.search(item) or (loose and re.search("[,;，；]", item)):
            raise Problem("lists.several_in_a_cell", file=table.file, line=row.line)
    return items


def _sheets(file: str, content: bytes, headers: Headers, notes: Notes) -> list[Sheet]:
    if not is_workbook(content):
        if _DOCUMENT.match(content.removeprefix(b"\xef\xbb\xbf")):
            raise Problem("lists.document", file=file)
        return [split_text(file, decode(file, content, notes), headers)]
    book, sheets = read_workbook(file, content), []
    for name, rows in book.items():
        place = f"{file} [{tidy(name)}]" if len(book) > 1 else file
        if len(book) > 1 and pattern("other_sheet").fullmatch(name.strip()):
            notes.add("sheet_skipped", place)
        elif all(len(row.filled) == 1 for row in rows) and _is_pasted_text(rows):
            lines = {row.line: row.filled[0].replace("\n", ",") for row in rows}
            text = "\n".join(lines.get(line, "") for line in range(1, rows[-1].line + 1))
            sheets.append(split_text(place, text, headers))
        else:
            sheets.append(Sheet(place, rows))
    return sheets


def _is_pasted_text(rows: list[Row]) -> bool:
    """A CSV file that Excel opened with the wrong separator has whole lines in one column."""
    return sum(bool(re.search("[,;，、]", row.filled[0])) for row in rows) > 0.8 * len(rows)


def _with_header(sheet: Sheet, at: int, headers: Headers, notes: Notes) -> Table:
    header, rows = sheet.rows[at], sheet.rows[at + 1 :]
    for row in sheet.rows[:at]:
        notes.add("title", sheet.file, row.line)
    if len(header.filled) == 1 and len(rows) == 1 and sheet.separator:
        return _one_line(replace(sheet, rows=rows))
    width, roles = len(header.cells), headers.roles(header.cells)
    if width > _MOST_COLUMNS:
        width = min(max(roles) + 1, _MOST_COLUMNS)
    rows = [row for row in rows if row.filled != header.filled or len(header.filled) == 1]
    for row in rows:
        if any(row.cells[len(header.cells) :]) and not is_heading(row):
            raise Problem("lists.too_many_cells", file=sheet.file, line=row.line)
    table = Table(sheet.file, [_fitted(row, range(width)) for row in rows], {}, sheet.separator)
    for column, role in roles.items():
        table.columns.setdefault(role, []).append(column)
    unnamed = [at for at in range(width) if at not in roles and not is_numbering(table.column(at))]
    if rows and not any(role in table.columns for role in headers.main):
        if not unnamed:
            raise Problem("lists.no_main_column", file=sheet.file, line=header.line)
        table.columns[headers.main[0]] = [unnamed.pop(0)]
    for column in unnamed:
        notes.add("column_skipped", sheet.file, column + 1)
    if len(header.filled) == 1 and headers.main[0] not in table.columns:
        notes.add("title", sheet.file, header.line)
    return table


def _without_header(sheet: Sheet, notes: Notes) -> Table:
    count = count_titles(sheet.rows)
    # Headings stay, since "Group 1" means something in a class list.
    titles = [row for row in sheet.rows[:count] if not is_heading(row)]
    for row in titles:
        notes.add("title", sheet.file, row.line)
    items = [row for row in sheet.rows[count:] if not is_heading(row)]
    widest = max((len(row.filled) for row in items), default=0)
    lone = len(items) == 1 and (sheet.separator or widest > 3)
    if lone or (sheet.separator == "、" and widest > 3):
        return _one_line(replace(sheet, rows=items))
    if items and may_be_title(items[0], items[1:200]):
        notes.add("perhaps_title", sheet.file, items[0].line)
    used = sorted({at for row in items for at, cell in enumerate(row.cells) if cell})
    if len(used) > _MOST_COLUMNS:
        line = max(items, key=lambda row: len(row.filled)).line
        raise Problem("lists.too_many_columns", file=sheet.file, line=line)
    while len(used) > 1 and is_numbering([_fitted(row, used[:1]).cells[0] for row in items]):
        used.pop(0)
    # A blank column between two others may be where the equivalents would go.
    columns = used if len(used) != 2 or used[1] - used[0] != 2 else range(used[0], used[1] + 1)
    rows = [_fitted(row, columns or [0]) for row in sheet.rows if row not in titles]
    return Table(sheet.file, [row for row in rows if row.filled], {}, sheet.separator)


def _one_line(sheet: Sheet) -> Table:
    """Items that run along the line, and not down the page."""
    rows: list[Row] = []
    for row in sheet.rows:
        cells = list(row.filled)
        cells[0] = re.split("[:：](?=.*\\w)", cells[0], maxsplit=1)[-1] if cells[1:] else cells[0]
        # Only quotation marks can have kept the separator inside a cell.
        quoted = [bool(sheet.separator) and sheet.separator in cell for cell in cells]
        items = [
            item
            for cell, whole in zip(cells, quoted, strict=True)
            for item in ([cell] if whole else _BETWEEN_ITEMS.split(cell))
        ]
        if len(rows) + len(items) > MOST_ROWS:
            raise Problem("lists.too_many_rows", file=sheet.file, most=MOST_ROWS)
        if len(items) == 1:
            items = _SPACE_IN_CHINESE.split(items[0])
        if len(items) == 1 and len(items[0].split()) > 3:
            raise Problem("lists.only_spaces", file=sheet.file, line=row.line)
        items[-1] = re.sub(r"(?<!\.\w)[.。]$", "", pattern("last_item").sub("", items[-1].strip()))
        rows += filled_rows((row.line, [item]) for item in items)
    return Table(sheet.file, rows, {})


def _fitted(row: Row, columns: Sequence[int]) -> Row:
    if is_heading(row):
        return Row(row.line, (row.filled[0], *[""] * (len(columns) - 1)))
    return Row(row.line, tuple(row.cells[at] if at < len(row.cells) else "" for at in columns))
