"""A list as it is being read: her choices, its grids of cells, and what she is told and asked."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from moderator.games.text import tidy
from moderator.problem import Problem

MOST_ROWS, MOST_CELLS, _LONGEST_CELL, _LINES_NAMED = 100_000, 500_000, 1000, 8
# Only so many columns are weighed and shown. Items that run along a line have no such limit.
_MOST_COLUMNS = 50
HAN, SENTENCE_WORDS = "\u3400-\u9fff", 4
LOST_LETTERS = re.compile(r"\ufffd|^\?+$|\?\w|Ã[\x80-\xbf]|â€")
_RULE = re.compile(r"[-=_*~+|:─—\s]{3,}|```\w*")
# Bold type pasted from a chat, and how a spreadsheet is told to keep 007 as text.
_WRAPPED = re.compile(r'\*\*([^*]+)\*\*|^="(.*)"$')


@dataclass(frozen=True)
class Question:
    """A doubt, to be answered yes or no."""

    id: str
    line: int
    wording: Problem
    likely: bool
    answer: bool
    # What stands on the line of a word list. That is a spoiler, so the wording lacks it.
    quote: str


@dataclass
class Reading:
    # "words" or "class".
    kind: str
    # Whether the class is only the players of one game, who are more often typed than pasted.
    are_players: bool = False
    # A reading that gives fewer items than this is unlikely, since they make no game.
    fewest: int = 4
    encoding: str = ""
    sheet: str = ""
    # The targets' column, by its number from 1 or by its header.
    column: int | str = ""
    units: Sequence[str] = ()
    # The ids of the questions to which she gives the less likely answer.
    changed: Collection[str] = ()
    # What she says a column holds, and whether a row is used, each by its key in the grid.
    roles: Mapping[str, str] = field(default_factory=dict)
    rows: Mapping[str, bool] = field(default_factory=dict)
    sheet_names: Sequence[str] = ()
    questions: dict[str, Question] = field(default_factory=dict)
    _lines: dict[tuple[str, str, Any], set[int]] = field(default_factory=dict)

    def warn(self, key: str, file: str, line: int = 0, **values: object) -> None:
        """Warnings of one kind are told together. They name lines and never quote a word."""
        self._lines.setdefault((key, file, tuple(values.items())), set()).add(line)

    def warnings(self) -> tuple[Problem, ...]:
        return tuple(
            Problem(f"lists.notes.{key}", file=file, **_named_lines(lines), **dict(values))
            for (key, file, values), lines in self._lines.items()
        )

    def too_many(self, things: str, file: str, most: int) -> Problem:
        """A workbook that is past a limit as a whole may be within it a sheet at a time."""
        key = "choose_sheet" if self.sheet_names[1:] and not self.sheet else f"too_many_{things}"
        return Problem(f"lists.{key}", file=file, most=most, known=", ".join(self.sheet_names))


def _named_lines(lines: Collection[int]) -> dict[str, object]:
    named = [*map(str, sorted(lines)[:_LINES_NAMED]), "…"][: len(lines)]
    return {"count": len(lines), "lines": ", ".join(named)}


@dataclass(eq=False, slots=True)
class Row:
    """Never blank. A gap in the line numbers shows where blank rows were."""

    line: int
    cells: tuple[str, ...]
    # Counts the rows that were made from one line.
    part: int = 0
    # The unit of a word, or the group of a pupil.
    unit: str = ""
    # Why the row is not used, if it is not.
    left_out: str = ""
    # The targets that it gives.
    words: tuple[str, ...] = ()

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    def cell(self, at: int) -> str:
        return self.cells[at] if 0 <= at < len(self.cells) else ""


@dataclass(eq=False)
class Grid:
    """A sheet, with a role for each column and a reason for everything that is left out."""

    reading: Reading
    # The file's name, with the sheet's where there are several.
    file: str
    rows: list[Row]
    # What parted the cells of a text. Empty for a spreadsheet, and ", " where a person typed it.
    separator: str = ""
    # What the first lines of an Anki export say, such as "deck column": "2".
    declared: dict[str, str] = field(default_factory=dict)
    sheet: str = ""
    number: int = 0
    header: tuple[str, ...] = ()
    roles: dict[int, str] = field(default_factory=dict)
    # Why a cell, or a part of it, is left out of a row that is used.
    dropped: dict[tuple[Row, int], str] = field(default_factory=dict)

    @property
    def used(self) -> list[Row]:
        return [row for row in self.rows if not row.left_out]

    def columns(self, *roles: str, rows: Sequence[Row] = ()) -> list[int]:
        """Those in use, or those with one of the roles. An unnamed column's role is empty."""
        shapes = {tuple(map(bool, row.cells)) for row in rows or self.used}
        filled = sorted({at for shape in shapes for at, has_text in enumerate(shape) if has_text})
        return [at for at in filled if not roles or self.roles.get(at, "") in roles][:_MOST_COLUMNS]

    def cells(self, at: int) -> list[str]:
        return [cell for row in self.used if (cell := row.cell(at))]

    def key(self, place: Row | int) -> str:
        """What a row or a column is called in her choices."""
        line, part = (place.line, place.part) if isinstance(place, Row) else (place + 1, 0)
        return f"sheet{self.number + 1}-" * bool(self.number) + f"{line}" + f".{part}" * bool(part)

    def ask(self, key: str, rows: Sequence[Row], likely: bool, column: int | None = None) -> bool:
        """The answer to a question about these rows: the likely one, unless she changed it."""
        name = f"{key}-{self.key(rows[0] if column is None else column)}"
        named = [at for at, role in self.roles.items() if role == "name"]
        cells = filter(None, map(rows[0].cell, named if column is None else [column]))
        text = (", ".join(cells) or ", ".join(rows[0].filled))[:80]
        values = _named_lines({row.line for row in rows}) | {"column": (column or 0) + 1}
        wording = Problem(f"lists.questions.{key}", file=self.file, text=text, **values)
        answer = likely != (name in self.reading.changed)
        quote = text if self.reading.kind == "words" else ""
        asked = Question(name, rows[0].line, wording, likely, answer, quote)
        return self.reading.questions.setdefault(name, asked).answer

    def leave_out(self, row: Row, reason: str, column: int | None = None, **values: object) -> None:
        """Leaves out a row, or one of its cells, and warns of it."""
        if column is None:
            row.left_out = reason
        else:
            self.dropped[row, column] = reason
        self.reading.warn(reason, self.file, row.line, **values)

    def reason(self, row: Row, at: int) -> str:
        """Why a cell is left out. Empty for one that is used whole."""
        unused = "column" if self.roles.get(at, "") in ("", "other", "number") else ""
        return row.left_out or self.dropped.get((row, at), unused)

    def left_out(self) -> Iterator[tuple[Row, str, str]]:
        """Every filled cell that is not used whole, with its row and the reason."""
        for row in self.rows:
            reasons = ((cell, self.reason(row, at)) for at, cell in enumerate(row.cells) if cell)
            yield from ((row, cell, reason) for cell, reason in reasons if reason)


def filled_rows(rows: Iterable[tuple[int, Iterable[str]]]) -> list[Row]:
    """Tidy numbered rows, less those that are blank or only frame the list."""
    tidied = (Row(line, tuple(each and _tidy(each) for each in cells)) for line, cells in rows)
    return [row for row in tidied if not all(map(_RULE.fullmatch, row.filled))]


def most(items: Sequence[Any], test: Callable[[Any], object], share: float = 0.5) -> bool:
    """Whether more than that share pass the test, judged by an even sample."""
    sample = items[:: len(items) // 200 + 1]
    return sum(bool(test(item)) for item in sample) > share * len(sample)


def is_chinese(text: str) -> bool:
    return bool(re.search(f"[{HAN}]", text))


def length(text: str) -> float:
    """In words, taking two Chinese characters as one."""
    words, characters = re.subn(f"[{HAN}]", " ", text)
    return len(re.findall(r"\w\S*", words)) + characters / 2


def _tidy(cell: str) -> str:
    cell = "\n".join(filter(None, map(tidy, cell[:_LONGEST_CELL].splitlines())))
    return _WRAPPED.sub(r"\1\2", cell).strip() if "*" in cell or "=" in cell else cell
