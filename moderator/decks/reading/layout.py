"""Telling a list's items from its other sheets and its header."""

import re
from collections.abc import Sequence

from moderator.decks.reading.grid import SENTENCE_WORDS, Grid, Row, is_chinese, length, most
from moderator.decks.reading.headers import MAIN, pattern, roles_of
from moderator.decks.reading.headings import MOST_TITLES, is_heading, leave_out_headings
from moderator.decks.reading.headwords import is_everyday
from moderator.decks.reading.numbering import is_mark, is_marked
from moderator.decks.reading.units import part_at_spaces, stack

_HEADER_WITHIN = 20


def lay_out(grids: Sequence[Grid]) -> list[Grid]:
    """Returns those that are read. A word list may have several sheets, and a class has one."""
    headers = [None if grid.declared else _find_header(grid) for grid in grids]
    ranks = [_rank(grid, header) for grid, header in zip(grids, headers, strict=True)]
    for at, (grid, header, rank) in enumerate(zip(grids, headers, ranks, strict=True)):
        is_part = grid.reading.kind == "words" or is_heading([grid.sheet], "class")
        is_read = rank == max(ranks) and (is_part or at == ranks.index(rank))
        if grids[1:]:
            is_read = is_read or (rank[0] and grid.ask("sheet", grid.rows[:1], likely=False))
            grid.reading.warn("sheet_used" if is_read else "sheet_skipped", grid.file)
        for row in grid.rows:
            row.unit = grid.sheet if ranks.count(max(ranks)) > 1 else ""
            row.left_out = "" if is_read else "sheet"
        if grid.declared:
            _believe_anki(grid)
        elif is_read:
            _take_header(grid, header)
            leave_out_headings(grid)
            part_at_spaces(grid)
    return [grid for grid in grids if grid.used]


def _rank(grid: Grid, header: Row | None) -> tuple[bool, bool, bool]:
    """How much a sheet looks like this kind of list, and not like notes or marks."""
    roles = roles_of(header.cells, grid.reading.kind).values() if header else ()
    other = pattern(f"other_sheet.{grid.reading.kind}").fullmatch(grid.sheet) or "marks" in roles
    return not other, "target" in roles, header is not None


def _believe_anki(grid: Grid) -> None:
    grid.header = tuple(grid.declared.get("columns", "").split(grid.separator))
    grid.roles = roles_of(grid.header, grid.reading.kind)
    for key, number in grid.declared.items():
        if key.endswith(" column") and re.fullmatch(r"\d\d?", number.strip()):
            grid.roles[int(number) - 1] = "unit" if key == "deck column" else "other"
    for row in (row for row in grid.rows if row.cell(0).startswith("# ")):
        grid.leave_out(row, "title")


def _find_header(grid: Grid) -> Row | None:
    """The top row that names a column, under any titles. Under an item, "word" is only a word."""
    kind, above = grid.reading.kind, list[Row]()
    for at, row in enumerate(grid.rows[:_HEADER_WITHIN]):
        roles, (first, *rest) = roles_of(row.cells, kind), row.filled
        main = [column for column, role in roles.items() if role in MAIN[kind]]
        below = [each.cell(main[0]) for each in grid.rows[at + 1 : at + 9] if main]
        stands_out = first[0].isupper() and most(below, str.islower)
        sure = main and (kind == "class" or stands_out or pattern("only_header").fullmatch(first))
        on_top = all(len(each.filled) <= len(rest) for each in above) or (sure and not above[2:])
        is_card = len(roles) == 1 and most(rest, lambda cell: length(cell) >= SENTENCE_WORDS)
        is_only_line = row is grid.rows[-1] and len(roles) <= len(rest)
        names_columns = (main and (on_top or len(roles) > 2)) or (len(roles) > 1 and not at)
        if names_columns and not (is_card or is_only_line or is_marked(first)):
            # "term" is a word as well, and so is "word" beside another, or beside its translation.
            vague = [*roles.values()] == ["perhaps_target"]
            beside = first.islower() and rest and (len(roles) == 1 or is_chinese(rest[-1]))
            plain = sure or not (vague or beside)
            return row if plain or grid.ask("header", [row], not first.islower()) else None
        if not (is_heading(row.filled, kind) or (not rest and pattern("title").search(first))):
            above.append(row)
    return None


def _take_header(grid: Grid, header: Row | None) -> None:
    """Lists that stand side by side, under the same header or under units, go one below another."""
    kind, tops = grid.reading.kind, grid.rows[:-1][:MOST_TITLES]
    top = header or next((row for row in tops if row.filled[1:]), None)
    if not top or not (header or _names_units(grid, top)):
        return
    for row in grid.rows:
        if row.line < top.line and not grid.reading.rows.get(grid.key(row)):
            grid.leave_out(row, "title")
        # A long table may repeat its header on each page.
        elif row is top or (row.cells == top.cells and row.filled[1:]):
            row.left_out = "header"
    if not header:
        stack(grid, {0: ""} | {at: cell for at, cell in enumerate(top.cells) if cell})
    # A single name above several columns does not say which of them it means.
    elif top.filled[1:] or not most(grid.used, lambda row: row.filled[1:]):
        grid.header, grid.roles = top.cells, roles_of(top.cells, kind)
        main = [at for at, role in grid.roles.items() if role in MAIN[kind]]
        again = [at - main[0] for at in main if top.cells[at] == top.cells[main[0]]]
        if again[1:]:
            stack(grid, dict.fromkeys(again, ""))


def _names_units(grid: Grid, top: Row) -> bool:
    """Whether each cell heads its column: "Unit 1, Unit 2", or perhaps "Lions, Tigers"."""
    cells, is_class = top.filled, grid.reading.kind == "class"
    if all(is_heading([cell], grid.reading.kind) for cell in cells):
        return True
    named = all(pattern("group").match(cell) or is_everyday(cell) for cell in cells)
    # Such a row has no number, where the rows under it have one.
    is_unlike = not top.cells[0] and most(grid.rows, lambda row: is_mark(row.cells[0]))
    # Will Page is a pupil, though both his names are words.
    are_teams = all(cell.endswith("s") or pattern("group").match(cell) for cell in cells)
    is_doubt = is_class and grid.separator != ", " and (named or is_unlike)
    return is_doubt and grid.ask("teams", [top], named and (are_teams or len(cells) > 2))
