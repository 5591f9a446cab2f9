"""A word list that is not kept yet, with what she has chosen and corrected in its preview."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

from moderator.decks.reading.grid import Grid, Reading, Row
from moderator.decks.word_lists.word_list import Preview, preview
from moderator.problem import Problem
from moderator.web.server.visit import Submission

# What she may say that a column holds.
ROLES = ("target", "equivalents", "collision", "unit", "other")
ROWS_A_PAGE = 100
# The questions whose answers give the grid other columns.
_RESHAPING = ("columns", "topics", "spaces")


@dataclass
class Upload:
    file: str
    content: bytes | str
    # As a `Reading` takes them.
    choices: dict[str, Any] = field(default_factory=dict)
    # The last reading that worked, and what is wrong with her present choices.
    seen: Preview | None = None
    problem: Problem | None = None
    sheets: tuple[str, ...] = ()
    shows_words: bool = False
    first_row: int = 0
    # Counts the changes after which the grid has other columns.
    layout: int = 0
    _choosing: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def read(self) -> None:
        reading = Reading("words", **self.choices)
        try:
            self.seen = await asyncio.to_thread(preview, self.file, self.content, reading)
            self.problem = None
        except Problem as problem:
            self.problem = problem
        self.sheets = tuple(reading.sheet_names)

    async def take_choices(self, visit: Submission) -> None:
        # A long list may still be being read when she makes her next choice, or keeps it.
        async with self._choosing:
            if (chosen := self._chosen(visit)) != self.choices:
                self.choices = chosen
                await self.read()

    def _chosen(self, visit: Submission) -> dict[str, Any]:
        before = self.choices
        chosen: dict[str, Any] = {name: visit.text(name) for name in ("encoding", "sheet")}
        # Another sheet or encoding has other columns, units and doubts.
        if all(before.get(name, "") == value for name, value in chosen.items()):
            chosen |= {"column": visit.text("column"), "units": visit.texts("units")}
            chosen |= {"changed": set(visit.fields("words").values()) - {""}}
        if _layout(before) != _layout(chosen):
            self.layout, self.first_row = self.layout + 1, 0
        else:
            said = {key: role for key, role in visit.fields("role").items() if role in ROLES}
            chosen["roles"] = before.get("roles", {}) | said
        rows = {visit.text(does): does == "use" for does in ("use", "strike") if visit.text(does)}
        return chosen | {"rows": before.get("rows", {}) | rows}

    def shown_rows(self) -> tuple[dict[Grid, list[Row]], dict[str, int]]:
        """One page of each grid's rows, and where the earlier and the later page start."""
        rows = [(grid, row) for grid in self.seen.grids for row in grid.rows] if self.seen else []
        first, shown = self.first_row if self.first_row < len(rows) else 0, dict[Grid, list[Row]]()
        for grid, row in rows[first : first + ROWS_A_PAGE]:
            shown.setdefault(grid, []).append(row)
        pages = {"earlier": first - ROWS_A_PAGE, "later": first + ROWS_A_PAGE}
        return shown, {key: start for key, start in pages.items() if 0 <= start < len(rows)}


def _layout(choices: dict[str, Any]) -> list[object]:
    """The choices that decide which columns the grid has."""
    answers = {each for each in choices.get("changed", ()) if each.startswith(_RESHAPING)}
    return [answers, *(choices.get(name, "") for name in ("encoding", "sheet", "column"))]
