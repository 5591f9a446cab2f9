"""Units and groups, which are named above their items, beside them or before a colon."""

import re
from itertools import pairwise

from moderator.decks.reading.grid import MOST_ROWS, SENTENCE_WORDS, Grid, Row, is_chinese, length
from moderator.decks.reading.headers import pattern

_BETWEEN_ITEMS = re.compile(r"[,;，；、\n]|\s(?=\d{1,3}[.)、]\D)|(?<=[一-鿿]{2}) (?=[一-鿿]{2})")
_LABELLED = re.compile(r"([^:：]{1,40}?)(?:[:：] ?| [-–] )(\w.*)", re.DOTALL)


def is_heading(cells: list[str], kind: str) -> bool:
    """Whether its own words say so: "Unit 3", "Animals:", "Total: 28", or a comment."""
    first, *rest = cells
    named = pattern("heading").match(first) or pattern(f"label.{kind}").fullmatch(first)
    return bool(pattern("remark").match(" ".join([first, *rest[:1]])) or (named and not rest))


def name_of_unit(heading: Row) -> str:
    """Empty for a title or a remark, which is about the whole list."""
    name = " ".join(heading.filled[0].strip("#/:： ").split())[:60]
    is_title = heading.filled[1:] or pattern("title").search(name) or length(name) >= SENTENCE_WORDS
    return name if pattern("heading").match(name) or not is_title else ""


def carry_units(grid: Grid) -> None:
    """A unit that a column names once, as in merged cells, holds for the rows under it."""
    grid.roles |= dict.fromkeys(grid.columns("unit")[1:], "other")
    for at in grid.columns("unit"):
        named, unit = [row.cell(at) for row in grid.used], ""
        # Where a unit is named on every one of its rows, a blank means none.
        carries = not any(one and one == other for one, other in pairwise(named))
        for row, name in zip(grid.used, named, strict=True):
            unit = " ".join(name.split()) or (unit if carries else "")
            row.unit, row.left_out = unit or row.unit, "label" if row.filled == [name] else ""


def stack(grid: Grid, units: dict[int, str]) -> None:
    """Cuts the rows at the columns where the units start, and puts the parts one below another."""
    rows, grid.rows = grid.used, [row for row in grid.rows if row.left_out]
    for part, (start, end) in enumerate(pairwise([*units, None])):
        parts = (Row(r.line, r.cells[start:end], part, units[start or 0] or r.unit) for r in rows)
        grid.rows += (row for row in parts if row.filled)


def has_labels(grid: Grid) -> bool:
    """Whether the lines are lists under a label, like "Animals: cat, dog, cow"."""
    rows, lists = grid.used[:200], {}
    for row in rows:
        if found := _LABELLED.fullmatch(row.filled[0]):
            items = [found[2], *row.filled[1:]]
            if (items[2:] or pattern("heading").match(found[1])) and max(map(length, items)) < 4:
                lists[row] = found[1], items[0]
    if len(lists) <= 0.3 * len(rows):
        return False
    label, item = next(iter(lists.values()))
    alike = is_chinese(label) == is_chinese(item)
    # "big: large, huge, vast" may be a word with its meanings.
    plain = pattern("heading").match(label) or (alike and not label.islower())
    return bool(plain) or grid.reading.kind == "class" or grid.ask("topics", [*lists], alike)


def spread(grid: Grid, role: str) -> None:
    """Makes a row of each item, for items that run along the lines."""
    carry_units(grid)
    columns, separator, unit = set(grid.columns("", role)), grid.separator[:1], ""
    rows, grid.rows, grid.roles = grid.rows, [], {0: role}
    for row in rows:
        if row.left_out:
            grid.rows.append(row)
            continue
        cells = [cell for at, cell in enumerate(row.cells) if cell and at in columns]
        rest = [cell for at, cell in enumerate(row.cells) if cell and at not in columns]
        reason = "column" if set(rest) - {row.unit} else "label"
        if cells and (found := _LABELLED.fullmatch(cells[0])):
            unit, cells[0] = found.groups()
            rest.append(unit)
        # Only quotation marks can have kept the separator inside a cell.
        parts = ([c] if separator and separator in c else _BETWEEN_ITEMS.split(c) for c in cells)
        items = [i.strip() for part in parts for i in part if not re.fullmatch(r"\s*(\d+[.)])?", i)]
        if items[1:]:
            items[-1] = pattern("last_item").sub("", items[-1])
        grid.rows += (Row(row.line, (i,), at, unit or row.unit) for at, i in enumerate(items) if i)
        if rest:
            grid.rows.append(Row(row.line, tuple(rest), len(items), left_out=reason))
        if len(grid.rows) > MOST_ROWS:
            raise grid.reading.too_many("rows", grid.file, MOST_ROWS)
