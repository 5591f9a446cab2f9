"""Units and groups, which are named above their items, beside them or before a colon."""

import re
from itertools import pairwise

from moderator.decks.reading.grid import MOST_ROWS, Grid, Row, is_chinese, length, most
from moderator.decks.reading.headers import pattern
from moderator.decks.reading.numbering import is_mark

_BETWEEN_ITEMS = re.compile(r"[,;，；、\n]|\s(?=\d{1,3}[.)、]\D)|(?<=[一-鿿]{2}) (?=[一-鿿]{2})")
_PLAIN = re.compile(r"(?:[A-Za-zÀ-ž][A-Za-zÀ-ž'-]*(?: |$))+")
_LABELLED = re.compile(r"([^:：]{1,40}?)(?:[:：] ?| [-–] )(\w.*)", re.DOTALL)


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
    for row in grid.used:
        row.left_out = "column" if all(map(is_mark, row.filled)) else ""


def part_at_spaces(grid: Grid) -> None:
    """A line of several plain words, such as "Ann Bo Cy Di", may be as many entries."""
    rows, reading = grid.used, grid.reading
    if not rows or any(row.filled[1:] for row in rows):
        return
    words = {row: [w for w in row.filled[0].split() if w not in ("and", "&")] for row in rows}
    too_few = len(rows) < reading.fewest
    # Many a name has three words, and a longer one often has a particle such as "de".
    usual = 2 if too_few or reading.kind == "words" else 3

    def is_run(line: list[str]) -> bool:
        is_plain = _PLAIN.fullmatch(" ".join(line)) and len({w[0].islower() for w in line}) == 1
        return bool(line[usual:] and is_plain)

    likely = too_few and sum(map(len, words.values())) >= reading.fewest
    if most([*words.values()], is_run) and grid.ask("spaces", rows[:1], likely):
        grid.separator, grid.roles = ", ", {}
        for row, line in words.items():
            row.cells = tuple(line) or row.cells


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
    others = {at for at, its in grid.roles.items() if its not in ("", role)}
    separator, unit = grid.separator[:1], ""
    rows, grid.rows, grid.roles = grid.rows, [], {0: role}
    for row in rows:
        if row.left_out:
            grid.rows.append(row)
            continue
        cells = [cell for at, cell in enumerate(row.cells) if cell and at not in others]
        rest = [cell for at, cell in enumerate(row.cells) if cell and at in others]
        reason = "column" if set(rest) - {row.unit} else "label"
        # In "cat: chat; dog: chien" each item has a colon, and there is no label.
        found = cells and _LABELLED.fullmatch(cells[0])
        if found and not most(cells[1:], _LABELLED.fullmatch):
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
