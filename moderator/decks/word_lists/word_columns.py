"""Which of a word list's columns hold the targets, the equivalents and the collision examples."""

import re
from dataclasses import replace

from moderator.decks.reading.rows import Notes
from moderator.decks.reading.tables import CellTable, most, one_by_one
from moderator.decks.word_lists.headwords import (
    has_notes,
    headword,
    is_chinese,
    is_gloss,
    is_word,
    runs_on,
)
from moderator.games.text import equal
from moderator.problem import Problem

_PERHAPS = ("perhaps_target", "front")
_NUMBERED_TWICE = re.compile(r"(?:\d+[.)] ?[^\d.()]+){2,}")


def with_roles(table: CellTable, wanted: str, notes: Notes) -> CellTable:
    file, header, free = table.sheet.file, table.header, table.columns("", "target", *_PERHAPS)
    if not (wanted or table.sheet.declared or any(header[1:])) and _runs_along(table, free):
        if len(table.rows) > 1:
            notes.add("every_cell", file)
        return one_by_one(table, free, "target")
    if free and not wanted and _alternates([row.cell(free[0]) for row in table.rows[:200]]):
        notes.add("every_other_line", file)
        table = replace(table, rows=table.rows[::2])
    if not any(header[1:]) and table.columns("perhaps_target") and not table.sheet.declared:
        notes.add("title", file, next(row.line for row in table.sheet.rows if row.cells == header))
    full = [at for at in free if len(table.cells(at)) > len(table.rows) / 2]
    # What Anki declares is believed: the first field is the front of the card.
    worded = [at for at in full if table.sheet.declared or most(table.items(at), is_word)]
    usual = [*table.columns("target"), *table.columns(*_PERHAPS), *worded, *free][:1]
    names = {at: (str(at + 1), *header[at : at + 1]) for at in table.columns()}
    chosen = [at for at, called in names.items() if any(equal(wanted, n) for n in called)]
    if not (targets := chosen[:1] if wanted else usual):
        key = "lists.no_column" if wanted else "lists.no_main_column"
        raise Problem(key, file=file, name=wanted, known=", ".join(n[0] for n in names.values()))
    roles = {at: role for at, role in table.roles.items() if role in ("equivalents", "collision")}
    if targets != usual:
        return replace(table, roles={targets[0]: "target"})
    if not header:
        roles = _in_order(table, targets[0], notes)
    elif not wanted and table.roles.get(targets[0]):
        # Two lists may stand side by side, under the same headers.
        targets = [at for at in free if names[at][1:] == names[targets[0]][1:]]
    for at in set(full) - {*targets, *roles}:
        notes.add("column_skipped", file, at + 1, used=targets[0] + 1)
    return replace(table, roles=roles | dict.fromkeys(targets, "target"))


def _alternates(cells: list[str]) -> bool:
    """Whether each word has its meaning on the next line."""
    pairs = zip(cells[::2], cells[1::2], strict=False)
    glossed = sum(is_word(word) and is_gloss(headword(cell)[0][0], word) for word, cell in pairs)
    return glossed > max(2, 0.4 * len(cells))


def _runs_along(table: CellTable, columns: list[int]) -> bool:
    """Whether every cell is a target: on one line, numbered, or in rows of many plain words."""
    cells, separator = [c for at in columns for c in table.cells(at)], table.sheet.separator
    if len(table.rows) == 1:
        return bool(separator) or len(cells) > 3
    if most(table.rows, lambda row: _NUMBERED_TWICE.fullmatch(" ".join(row.cells))):
        return True
    chinese = set(map(is_chinese, cells))
    listed = (separator == "、" and columns[3:]) or (separator == " " and chinese == {True})
    wide = len(cells) > 3 * len(table.rows) or bool(listed and columns[1:])
    noted = (most(table.cells(at), lambda c: has_notes(c) or not is_word(c)) for at in columns)
    return wide and len(set(cells)) > 0.6 * len(cells) and len(chinese) == 1 and not any(noted)


def _in_order(table: CellTable, target: int, notes: Notes) -> dict[int, str]:
    """After the target come equivalents and a collision example, unless they are its notes."""
    after = [at for at in table.columns("") if at > target]
    # A blank column between two others may be where the equivalents would go.
    after = [target + 1, *after] if after == [target + 2] else after
    wide = after[2:] and len(table.cells(after[2])) > len(table.rows) / 2
    if not after or wide or most(table.items(target), lambda cell: runs_on(headword(cell)[1])):
        return {}
    pairs = zip(table.rows[:200], table.items(target), strict=False)
    glossed = [is_gloss(cell, word) for row, word in pairs if (cell := row.cell(after[0]))]
    if most(glossed, bool) and (glossed[2:] or len(glossed) > len(table.rows) / 2):
        return {}
    notes.add("no_header", table.sheet.file)
    return dict(zip(after, ("equivalents", "collision"), strict=False))
