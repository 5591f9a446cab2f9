"""A list as rows of cells, whatever kind of file it came from, and remarks about them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from moderator.games.text import tidy
from moderator.problem import Problem

MOST_ROWS = 100_000
_LINES_NAMED = 8
_RULE = re.compile(r"[-=_*~+|:─—\s]{3,}|```\w*")
# Most cells need no tidying, and a long list is read much faster for knowing it.
_PLAIN = re.compile("[A-Za-z0-9/\u4e00-\u9fff]*")
# Bold type pasted from a chat, and how a spreadsheet is told to keep 007 as text.
_WRAPPED = re.compile(r'\*\*([^*]+)\*\*|^="(.*)"$')


@dataclass(frozen=True)
class Row:
    """Never blank. A gap in the line numbers shows where blank rows were."""

    line: int
    cells: tuple[str, ...]

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Sheet:
    # The file's name, with the sheet's where there are several.
    file: str
    rows: list[Row]
    # What parted the cells of a text file. Empty for a spreadsheet.
    separator: str = ""


def filled_rows(rows: Iterable[tuple[int, Iterable[str]]]) -> Iterator[Row]:
    """Tidy numbered rows, less those that are blank or only frame the list."""
    for line, cells in rows:
        row = Row(line, tuple(_tidy_cell(cell) if cell else "" for cell in cells))
        if not all(map(_RULE.fullmatch, row.filled)):
            yield row


def _tidy_cell(cell: str) -> str:
    if _PLAIN.fullmatch(cell):
        return cell
    text = "\n".join(filter(None, map(tidy, cell.splitlines())))
    return _WRAPPED.sub(r"\1\2", text).strip()


class Notes:
    """Warnings, one for each kind of thing. They name lines and never quote a word."""

    def __init__(self) -> None:
        self._lines: dict[tuple[str, str, tuple[tuple[str, object], ...]], dict[int, None]] = {}

    def add(self, key: str, file: str, line: int = 0, **values: object) -> None:
        self._lines.setdefault((key, file, tuple(values.items())), {})[line] = None

    def warnings(self) -> tuple[Problem, ...]:
        return tuple(
            Problem(f"lists.notes.{key}", file=file, **_named(sorted(lines)), **dict(values))
            for (key, file, values), lines in self._lines.items()
        )


def _named(lines: list[int]) -> dict[str, object]:
    more = ", …" if len(lines) > _LINES_NAMED else ""
    return {"count": len(lines), "lines": ", ".join(map(str, lines[:_LINES_NAMED])) + more}
