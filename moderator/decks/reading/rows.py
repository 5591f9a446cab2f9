"""A list as rows of cells, whatever it came from, and the warnings about them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from moderator.games.text import tidy
from moderator.problem import Problem

MOST_ROWS, _MOST_CELLS = 100_000, 500_000
LOST_LETTERS = re.compile(r"\ufffd|^\?+$|\?\w|Ã[\x80-\xbf]|â€")
_LONGEST_CELL, _LINES_NAMED = 1000, 8
_RULE = re.compile(r"[-=_*~+|:─—\s]{3,}|```\w*")
# Most cells need no tidying, and a long list is read much faster for knowing it.
_PLAIN = re.compile("[ -~\u4e00-\u9fff]*")
# Bold type pasted from a chat, and how a spreadsheet is told to keep 007 as text.
_WRAPPED = re.compile(r'\*\*([^*]+)\*\*|^="(.*)"$')


@dataclass(frozen=True)
class Row:
    """Never blank. A gap in the line numbers shows where blank rows were."""

    line: int
    cells: tuple[str, ...]
    # The unit of a word, or the group of a pupil.
    unit: str = ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    # The file's name, with the sheet's where there are several.
    file: str
    rows: list[Row]
    name: str = ""
    # What parted the cells of a text. Empty for a spreadsheet.
    separator: str = ""
    # What the first lines of an Anki export say, such as "deck column": "2".
    declared: dict[str, str] = field(default_factory=dict)


def require_few_rows(file: str, rows: float, cells: int = 0) -> None:
    if rows > MOST_ROWS or cells > _MOST_CELLS:
        raise Problem("lists.too_many_rows", file=file, most=MOST_ROWS)


def filled_rows(rows: Iterable[tuple[int, Iterable[str]]]) -> list[Row]:
    """Tidy numbered rows, less those that are blank or only frame the list."""
    tidied = (Row(line, tuple(each and _tidy(each) for each in cells)) for line, cells in rows)
    return [row for row in tidied if not all(map(_RULE.fullmatch, row.filled))]


def _tidy(cell: str) -> str:
    lines = cell[:_LONGEST_CELL].splitlines()
    tidied = (" ".join(each.split()) if _PLAIN.fullmatch(each) else tidy(each) for each in lines)
    return _WRAPPED.sub(r"\1\2", "\n".join(filter(None, tidied))).strip()


class Notes:
    """Warnings, one for each kind of thing. They name lines and never quote a word."""

    def __init__(self) -> None:
        self._lines: dict[tuple[str, str, tuple[tuple[str, object], ...]], set[int]] = {}

    def add(self, key: str, file: str, line: int = 0, **values: object) -> None:
        self._lines.setdefault((key, file, tuple(values.items())), set()).add(line)

    def warnings(self) -> tuple[Problem, ...]:
        told = []
        for (key, file, values), lines in self._lines.items():
            named = ", ".join([*map(str, sorted(lines)[:_LINES_NAMED]), "…"][: len(lines)])
            where = {"file": file, "count": len(lines), "lines": named}
            told.append(Problem(f"lists.notes.{key}", **where, **dict(values)))
        return tuple(told)
