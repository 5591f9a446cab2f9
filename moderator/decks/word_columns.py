"""Which of a word list's columns hold the targets, the equivalents and the collision examples."""

import re
from dataclasses import replace

from moderator.decks.headers import MAIN
from moderator.decks.headwords import has_notes, headword, is_chinese, is_note, without_markup
from moderator.decks.rows import Notes
from moderator.decks.tables import Table, most, one_by_one
from moderator.games.text import equal
from moderator.problem import Problem


def with_roles(table: Table, wanted: str, notes: Notes) -> Table:
    file, header, free = table.sheet.file, table.header, table.columns("", *MAIN["words"])
    if not (wanted or table.sheet.declared or any(header[1:])) and _runs_along(table, free):
        if len(table.rows) > 1:
            notes.add("every_cell", file)
        return one_by_one(table, free, "target")
    full = [at for at in free if len(table.cells(at)) > len(table.rows) / 2]
    # What Anki declares is believed: the first field is the front of the card.
    worded = [at for at in full if table.sheet.declared or most(table.items(at), _is_word)]
    usual = [*table.columns("target"), *table.columns("perhaps_target"), *worded, *free][:1]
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


def _is_word(cell: str) -> bool:
    word = headword(without_markup(cell))[0][0]
    return not is_note(word) and not re.fullmatch(r"\S*\d\S*|\W*", word)


def _runs_along(table: Table, columns: list[int]) -> bool:
    """Whether every cell is a target: on a single line, or in rows of over three plain words."""
    cells = [cell for at in columns for cell in table.cells(at)]
    if len(table.rows) == 1:
        return bool(table.sheet.separator) or len(cells) > 3
    wide = len(cells) > 3 * len(table.rows) or (table.sheet.separator == "、" and columns[3:])
    noted = (most(table.cells(at), lambda c: has_notes(c) or not _is_word(c)) for at in columns)
    varied = len(set(cells)) > 0.6 * len(cells) and len(set(map(is_chinese, cells))) == 1
    return bool(wide) and varied and not any(noted)


def _in_order(table: Table, target: int, notes: Notes) -> dict[int, str]:
    """After the target come equivalents and a collision example, unless they are its notes."""
    after = [at for at in table.columns("") if at > target]
    # A blank column between two others may be where the equivalents would go.
    after = [target + 1, *after] if after == [target + 2] else after
    if not after or (after[2:] and len(table.cells(after[2])) > len(table.rows) / 2):
        return {}
    chinese = most(table.items(target), lambda cell: is_chinese(headword(cell)[0][0]))
    if most(table.cells(after[0]), lambda c: is_note(c) or c.isdigit() or is_chinese(c) != chinese):
        return {}
    notes.add("no_header", table.sheet.file)
    return dict(zip(after, ("equivalents", "collision"), strict=False))
