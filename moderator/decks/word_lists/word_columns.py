"""What each column of a word list holds. Equivalents are never guessed."""

import re
from itertools import pairwise

from moderator.decks.reading.grid import Grid, is_chinese, most
from moderator.decks.reading.headers import pattern
from moderator.decks.reading.numbering import is_mark, without_marks
from moderator.decks.reading.units import carry_units, has_labels, spread, stack
from moderator.decks.word_lists.headwords import has_notes, is_meaning, is_word
from moderator.games.text import equal
from moderator.problem import Problem

_NUMBERED_TWICE = re.compile(r"(?:\d+[.)] ?[^\d.()]+){2,}")
_THREE_ITEMS = re.compile(r"(?:[^,，、]{1,20}[,，、]){2,}[^,，、]{1,20}")
MOST_COLUMNS = 50


def give_roles(grid: Grid) -> None:
    """Her choice comes first, then the header, and then the first column of words."""
    reading, is_bare = grid.reading, not (grid.header[1:] or grid.declared)
    if is_bare and grid.used[1:]:
        _stack_lists(grid)
        _find_units_and_numbers(grid)
    if is_bare and not reading.column and _runs_along(grid):
        spread(grid, "target")
    said = {at: role for at in grid.columns() if (role := reading.roles.get(grid.key(at)))}
    headed = (grid.columns("target") or grid.columns("perhaps_target", "front"))[:1]
    chosen = [at for at, role in said.items() if role == "target"] or _named(grid)
    target = (chosen or headed or [_first_with_words(grid)])[0]
    # Equivalents belong to the column that the header calls the targets.
    own = ("equivalents", "collision") if headed in ([], [target]) else ()
    grid.roles = {at: role for at, role in grid.roles.items() if role in ("unit", "number", *own)}
    grid.roles |= {target: "target"} | said
    carry_units(grid)
    pairs = [*pairwise(row.filled for row in grid.used[:400])][::2] if is_bare else []
    alternates = pairs[2:] and most(pairs, lambda pair: is_meaning(*pair), 0.8)
    if alternates and grid.ask("meanings", grid.used[1::2], likely=True):
        for row in grid.used[1::2]:
            row.left_out = "meaning"
    for at in grid.columns("")[:MOST_COLUMNS]:
        # A few cells may be only the rest of a meaning that has a comma in it.
        if len(grid.cells(at)) > len(grid.used) / 2 or not most(grid.cells(target), has_notes):
            reading.warn("column_skipped", grid.file, at + 1, used=target + 1)


def _stack_lists(grid: Grid) -> None:
    """Columns that repeat their pattern, as in "1 cat 猫 2 dog 狗", may be lists side by side."""
    filled = grid.columns()[:MOST_COLUMNS]
    columns = map(grid.cells, range(min(filled[-1] + 1, MOST_COLUMNS)))
    kinds = [[most(c, test) for test in (is_mark, is_chinese, is_word) if c] for c in columns]
    step = next((n for n in range(1, len(kinds)) if kinds[n:] == kinds[:-n]), 0)
    repeats = step > 1 and not any(kinds[len(kinds) - step : step])
    # "1. cat 2. dog" is no doubt: its words run along the line.
    numbered = step == 2 and _NUMBERED_TWICE.fullmatch(" ".join(grid.used[0].cells))
    if repeats and not numbered and grid.ask("beside", grid.used, len(filled) > 2, step):
        stack(grid, dict.fromkeys(range(0, len(kinds), step), ""))


def _find_units_and_numbers(grid: Grid) -> None:
    """Before the words there may be numbers, and a unit, which many rows share."""
    leading, columns = True, grid.columns()[:MOST_COLUMNS]
    for at in columns if columns[1:] else ():
        cells = grid.cells(at)
        repeats = leading and at < columns[-1] and len(set(cells)) <= len(grid.used) / 3
        is_unit = repeats or most(cells, pattern("heading").fullmatch)
        if is_unit and "unit" not in grid.roles.values():
            grid.roles[at] = "unit"
        elif most(cells, is_mark):
            grid.roles[at] = "number"
        else:
            leading = False


def _runs_along(grid: Grid) -> bool:
    """Whether every cell is a target: on one line, numbered so, or in rows of many plain words."""
    rows, columns = grid.used, [grid.cells(at) for at in grid.columns("")[:MOST_COLUMNS]]
    cells = [cell for column in columns for cell in column]
    if len(rows) == 1:
        return bool(cells and grid.separator) or len(cells) > 3
    if has_labels(grid) or most(rows, lambda row: _NUMBERED_TWICE.fullmatch(" ".join(row.cells))):
        return True
    scripts, width = set(map(is_chinese, cells)), len(cells) / len(rows)
    # "Pets | cat, dog, hen" has a topic, but "big | large, huge, vast" is a word with its meanings.
    lists = len(columns) == 2 and len(scripts) == 1 and most(columns[1], _THREE_ITEMS.fullmatch)
    if lists and grid.ask("topics", rows, not cells[0].islower()):
        grid.roles[grid.columns("")[0]], grid.separator = "unit", ""
        return True
    listed = grid.separator in ("、", " ") and scripts == {True} and width > 1.5
    noted = (most(column, lambda cell: has_notes(cell) or not is_word(cell)) for column in columns)
    if not (listed or width > 2.5) or len(scripts) > 1 or any(noted):
        return False
    return grid.ask("along", rows[:1], len(set(cells)) > 0.6 * len(cells) and (listed or width > 3))


def _named(grid: Grid) -> list[int]:
    wanted = str(grid.reading.column or "")
    names = {at: (str(at + 1), *grid.header[at : at + 1]) for at in grid.columns()[:MOST_COLUMNS]}
    found = [at for at, called in names.items() if wanted and any(equal(wanted, n) for n in called)]
    if wanted and not found:
        known = ", ".join(number for number, *_ in names.values())
        raise Problem("lists.no_column", file=grid.file, name=wanted, known=known)
    return found


def _first_with_words(grid: Grid) -> int:
    if not (free := grid.columns("")[:MOST_COLUMNS] or ([] if grid.header else grid.columns())):
        raise Problem("lists.no_main_column", file=grid.file)
    # What Anki declares is believed: the first field is the front of the card.
    words = (at for at in free if grid.declared or most(without_marks(grid.cells(at)), is_word))
    first = next(words, free[0])
    sentences = most(grid.cells(free[0]), lambda cell: " " in cell and cell.isascii())
    is_doubt = first > free[0] and (sentences or most(grid.cells(free[0]), is_word, 0.4))
    likely = sentences or most(grid.cells(first), is_chinese)
    return free[0] if is_doubt and not grid.ask("column", grid.used, likely, first) else first
