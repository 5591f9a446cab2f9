"""One reading of a list: what its owner chose, and what she is told and asked in return."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from moderator.problem import Problem

_LINES_NAMED = 8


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
    _lines: dict[tuple[str, str, tuple[tuple[str, object], ...]], set[int]] = field(
        default_factory=dict
    )

    def warn(self, key: str, file: str, line: int = 0, **values: object) -> None:
        """Warnings of one kind are told together. They name lines and never quote a word."""
        self._lines.setdefault((key, file, tuple(values.items())), set()).add(line)

    def warnings(self) -> tuple[Problem, ...]:
        return tuple(
            Problem(f"lists.notes.{key}", file=file, **named_lines(lines), **dict(values))
            for (key, file, values), lines in self._lines.items()
        )

    def too_many(self, things: str, file: str, most: int) -> Problem:
        """A workbook that is past a limit as a whole may be within it a sheet at a time."""
        key = "choose_sheet" if self.sheet_names[1:] and not self.sheet else f"too_many_{things}"
        return Problem(f"lists.{key}", file=file, most=most, known=", ".join(self.sheet_names))


def named_lines(lines: Collection[int]) -> dict[str, object]:
    named = [*map(str, sorted(lines)[:_LINES_NAMED]), "…"][: len(lines)]
    return {"count": len(lines), "lines": ", ".join(named)}
