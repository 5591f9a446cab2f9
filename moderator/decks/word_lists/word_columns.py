"""What each column of a word list holds. Equivalents are never guessed."""

import re
from itertools import pairwise

from moderator.decks.reading.grid import Grid, is_chinese, most
from moderator.decks.reading.headers import pattern
from moderator.decks.reading.headwords import has_notes, headword, is_everyday, is_meaning, is_word
from moderator.decks.reading.numbering import is_mark, without_marks
from moderator.decks.reading.units import carry_units, has_labels, spread, stack
from moderator.games.text import equal
from moderator.problem import Problem

_NUMBERED_TWICE = re.compile(r"(?:\d+[.)] ?[^\d.()]+){2,}")
_THREE_ITEMS = re.compile(r"(?:[^,，、]{1,20}[,，、]){2,}[^,，、]{1,20}")


def give_roles(grid: Grid) -> None:
    """Her choice comes first, then the header, and then the first column of words."""
    reading, is_bare = grid.reading, not (grid.header[1:] or grid.declared)
    if is_bare and grid.used[1:]:
        _find_units_and_numbers(grid)
    if is_bare and not reading.column and grid.used:
        if _runs_along(grid):
            spread(grid, "target")
        elif not grid.header:
            _join_like_columns(grid, _first_with_words(grid))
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
    for at in set(grid.columns("", "other")) - said.keys():
        # A few cells may be only the rest of a meaning that has a comma in it.
        if len(grid.cells(at)) > len(grid.used) / 2 or not most(grid.cells(target), has_notes):
            reading.warn("column_skipped", grid.file, at + 1, used=target + 1)


def _find_units_and_numbers(grid: Grid) -> None:
    """Before the words there may be numbers, and a unit, which many rows share."""
    leading, columns = True, grid.columns()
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
    """Whether every cell is a target: on one line, after a topic, or each with its number."""
    rows, columns = grid.used, [grid.cells(at) for at in grid.columns("")]
    if len(rows) == 1:
        return bool(columns and grid.separator) or len(columns) > 3
    if has_labels(grid) or most(rows, lambda row: _NUMBERED_TWICE.fullmatch(" ".join(row.cells))):
        return True
    # "Pets | cat, dog, hen" has a topic, but "big | large, huge, vast" is a word with its meanings.
    lists = len(columns) == 2 and most(columns[1], _THREE_ITEMS.fullmatch)
    lists = lists and is_chinese(columns[0][0]) == is_chinese(columns[1][0])
    if lists and grid.ask("topics", rows, not columns[0][0].islower()):
        grid.roles[grid.columns("")[0]], grid.separator = "unit", ""
        return True
    return False


def _join_like_columns(grid: Grid, first: int) -> None:
    """Other columns that look just like the first column of words may have targets too."""
    free, rows, look = grid.columns(""), grid.used, _look(grid, first)

    def is_like(at: int) -> bool:
        # A topic comes again and again, and a traditional form is often the same as the word.
        is_topic = len(set(cells := grid.cells(at))) <= 0.6 * len(cells)
        is_form = most(rows, lambda row: row.cell(at) == row.cell(first) != "", 0.1)
        return not (is_topic or is_form) and _look(grid, at) == look

    like = [first, *(at for at in free if at > first and is_like(at))]
    if not like[1:]:
        return
    # In "cat 猫 pen 笔" a second list starts. "Sofa, couch, sit" may be a word and its meanings.
    repeats = like[1] > first + 1 and _look(grid, first + 1) == _look(grid, like[1] + 1) != []
    likely = repeats or len(like) > 3 or grid.separator in ("、", " ")
    if not grid.ask("columns", rows[:1], likely, like[1]):
        return
    if len(like) > len(free) / 2 and not most(grid.cells(first), has_notes):
        spread(grid, "target")
    else:
        carry_units(grid)
        stack(grid, {at - first: "" for at in like})
        grid.roles = {first: "target"}


def _look(grid: Grid, at: int) -> list[bool]:
    """What tells a column of targets from one of translations, meanings or codes."""
    cells = grid.cells(at)[:200]
    words = [headword(cell)[0].split() for cell in cells]
    is_english = most(words, lambda parts: all(map(is_everyday, parts)))
    tests = [most(cells, test) for test in (is_chinese, is_word, has_notes)]
    return [is_english, most(words, lambda parts: parts[1:], 0.6), *tests] if cells else []


def _named(grid: Grid) -> list[int]:
    wanted = str(grid.reading.column or "")
    names = {at: (str(at + 1), *grid.header[at : at + 1]) for at in grid.columns()}
    found = [at for at, called in names.items() if wanted and any(equal(wanted, n) for n in called)]
    if wanted and not found:
        known = ", ".join(number for number, *_ in names.values())
        raise Problem("lists.no_column", file=grid.file, name=wanted, known=known)
    return found


def _first_with_words(grid: Grid) -> int:
    if not (free := grid.columns("") or ([] if grid.header else grid.columns())):
        raise Problem("lists.no_main_column", file=grid.file)
    # What Anki declares is believed: the first field is the front of the card.
    words = (at for at in free if grid.declared or most(without_marks(grid.cells(at)), is_word))
    first = next(words, free[0])
    sentences = most(grid.cells(free[0]), lambda cell: " " in cell and cell.isascii())
    is_doubt = first > free[0] and (sentences or most(grid.cells(free[0]), is_word, 0.4))
    likely = sentences or most(grid.cells(first), is_chinese)
    return free[0] if is_doubt and not grid.ask("column", grid.used, likely, first) else first
