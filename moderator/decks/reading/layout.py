"""Telling a list's items from its other sheets, its header and its headings."""

import re
from collections.abc import Sequence
from itertools import pairwise

from moderator.decks.reading.grid import SENTENCE_WORDS, Grid, Row, is_chinese, length, most
from moderator.decks.reading.headers import MAIN, pattern, roles_of
from moderator.decks.reading.numbering import is_marked
from moderator.decks.reading.units import is_heading, name_of_unit, stack

_HEADER_WITHIN, _MOST_TITLES = 20, 6
_SMALL, _DIGIT = re.compile(r"[\W\d]*[a-z]"), re.compile(r"\d")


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
            _leave_out_headings(grid)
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
        on_top = all(len(each.filled) <= len(rest) for each in above)
        fits: object
        if len(roles) > 1:
            fits = (on_top and (main or not at)) or (main and len(roles) > 2)
            fits = fits and (row is not grid.rows[-1] or (not at and len(roles) > len(rest)))
        elif rest:
            is_card = most(rest, lambda cell: length(cell) >= SENTENCE_WORDS) or not below
            fits = on_top and not is_card and (sure or row.cells[main[0]] == first)
        else:
            fits = main and len(above) < (3 if sure else 1)
        if fits and not is_marked(first):
            # "term" is a word as well, and so is "word" beside another.
            vague = [*roles.values()] == ["perhaps_target"]
            beside = first.islower() and rest and (len(roles) == 1 or is_chinese(rest[0]))
            plain = sure or not (vague or beside)
            return row if plain or grid.ask("header", [row], not first.islower()) else None
        if not (is_heading(row.filled, kind) or (not rest and pattern("title").search(first))):
            above.append(row)
    return None


def _take_header(grid: Grid, header: Row | None) -> None:
    """Lists that stand side by side, under the same header or under units, go one below another."""
    kind, tops = grid.reading.kind, grid.rows[:-1][:_MOST_TITLES]
    top = header or next((row for row in tops if row.filled[1:]), None)
    if not top or not (header or all(is_heading([cell], kind) for cell in top.filled)):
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


def _leave_out_headings(grid: Grid) -> None:
    reading, typed, unit = grid.reading, grid.reading.are_players, ""
    rows = [row for row in grid.used if not is_heading(row.filled, reading.kind)]
    odd = _odd_rows(grid, rows) if rows[1:] else {}
    # Where every row looks like a heading, they are the items: "Team 1", "Team 2".
    items = {row for row in rows or grid.used if odd.get(row) != "surely"}
    for how in ("probably", "perhaps", "possibly"):
        doubted = [row for row in odd if odd[row] == how]
        likely = (how == "probably" or (how == "perhaps" and len(doubted) > 1)) and not typed
        if reading.kind == "class":
            items -= {row for row in doubted if not grid.ask("pupil", [row], not likely)}
        elif doubted and grid.ask("heading", doubted, likely):
            items -= set(doubted)
    for row in grid.used:
        if row not in items and not reading.rows.get(grid.key(row)):
            grid.leave_out(row, "title")
            unit = name_of_unit(row) or unit
        row.unit = unit or row.unit


def _odd_rows(grid: Grid, rows: Sequence[Row]) -> dict[Row, str]:
    """The rows that are unlike the list, each with how likely it is to be a heading."""
    after_gap = {row for above, row in pairwise(rows) if row.line > above.line + 1}
    # Where most rows have a blank one above them, that means nothing.
    after_gap = after_gap if len(after_gap) < len(rows) / 3 + 1 else set()
    inside = [row for row in rows[1:] if row not in after_gap]
    others = [row.filled for row in inside[-200:] or rows]
    numbered = most(others, lambda cells: is_marked(cells[0]), 0.7)
    wide = len(others) > 1 and most(others, lambda cells: cells[1:], 0.7)
    is_class = grid.reading.kind == "class"
    small = not is_class and most(others, lambda c: _SMALL.match(c[0]), 0.7)
    has_digits = most(others, lambda cells: _DIGIT.search("".join(cells)), 0.7)
    longest = max(length(cells[0]) for cells in others[-20:])
    may_say_so = not most(others[-3:], lambda cells: pattern("title").search(cells[0]))
    in_blocks = not (is_class or small or rows[0].filled[1:] or rows[1] in after_gap) and after_gap
    found: dict[Row, str] = {}
    for at, (row, below) in enumerate(pairwise([*rows, rows[-1]])):
        (text, *rest), on_top = row.filled, at == len(found) < _MOST_TITLES and not grid.header
        opens = (starts := not rest and (row in after_gap or not at)) or on_top
        if not (opens or (not rest and (numbered or wide))) or is_marked(text) or not text[1:]:
            continue
        capital = small and all(cell[0].isupper() for cell in row.filled)
        digit = bool(_DIGIT.search("".join(row.cells)))
        # A header that no list of names knows has words above numbers, or capitals above none.
        heads = not at and others[2:] and (capital or (has_digits and not digit and text.isascii()))
        coded = is_class and digit and not has_digits
        bare = not rest and (numbered or (wide and (on_top or capital)))
        unlike = not rest and (capital or length(text) > max(2, 1.5 * longest))
        beside_item = rest and wide | (not rows[1].cells[0]) and pattern("heading").match(text)
        says_so = may_say_so and not beside_item and pattern("title").search(text[:200])
        apart = (bare or unlike or coded) and on_top and below in after_gap
        if opens and (says_so or apart or (bare and (numbered or unlike or coded))):
            found[row] = "surely"
            # What stands above a title, and is odd itself, is one too.
            found |= dict.fromkeys(rows[:at] if on_top else (), "surely")
        elif (bare and (opens or numbered)) or (heads if rest else coded):
            found[row] = "probably"
        elif bare or (opens and unlike):
            found[row] = "perhaps"
        # Only blank lines show a heading that looks just like its items.
        elif starts and (in_blocks or (not at and below in after_gap)):
            found[row] = "possibly"
    return found
