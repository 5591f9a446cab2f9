"""A line is a heading if it says so, and is asked about if it is unlike the rest of its list."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from moderator.decks.reading.grid import SENTENCE_WORDS, Grid, Row, length, most
from moderator.decks.reading.headers import pattern
from moderator.decks.reading.headwords import has_notes, is_everyday
from moderator.decks.reading.numbering import is_marked

MOST_TITLES = 6
_SMALL, _DIGIT = re.compile(r"[\W\d]*[a-z]"), re.compile(r"\d")


def is_heading(cells: list[str], kind: str) -> bool:
    """Whether its own words say so: "Unit 3", "Animals:", "Total: 28", or a comment."""
    first, *rest = cells
    named = pattern("heading").match(first) or pattern(f"label.{kind}").fullmatch(first)
    return bool(pattern("remark").match(" ".join([first, *rest[:1]])) or (named and not rest))


def leave_out_headings(grid: Grid) -> None:
    """Each names the unit of the rows under it, unless it is a title or a remark."""
    rows, unit = [row for row in grid.used if not is_heading(row.filled, grid.reading.kind)], ""
    # Where every row looks like a heading, they are the items: "Team 1", "Team 2".
    items = set(rows or grid.used) - (_found_by_their_look(grid, rows) if rows[1:] else set())
    for row in grid.used:
        if row not in items and not grid.reading.rows.get(grid.key(row)):
            grid.leave_out(row, "title")
            name = " ".join(row.filled[0].strip("#/:： ").split())[:60]
            is_title = row.filled[1:] or pattern("title").search(name)
            if pattern("heading").match(name) or not (is_title or length(name) >= SENTENCE_WORDS):
                unit = name or unit
        row.unit = unit or row.unit


def _found_by_their_look(grid: Grid, rows: Sequence[Row]) -> set[Row]:
    """Rows with the same signs share a question. Two signs raise it, and three make it likely."""
    signs, found = _signs(grid, rows), set[Row]()
    top = list(takewhile(signs.__contains__, rows[:MOST_TITLES]))
    alike: dict[frozenset[str], list[Row]] = {}
    for row in reversed(signs):
        if row in found or ("title" in signs[row] and (row in top or "apart" in signs[row])):
            # What stands above a title is a title too.
            found |= {row, *top[: top.index(row) if row in top else 0]}
        else:
            alike.setdefault(signs[row], []).insert(0, row)
    for shared, doubted in sorted(alike.items(), key=lambda each: each[1][0].line):
        count = len(shared) + (doubted[0] in top)
        if count > 1 and grid.reading.kind == "class":
            for row in doubted:
                is_pupil = not (count > 2 or pattern("no_pupil").fullmatch(row.filled[0]))
                if not grid.ask("pupil", [row], is_pupil or grid.reading.are_players):
                    found.add(row)
        elif count > 1 and grid.ask("heading", doubted, likely=count > 2):
            found |= set(doubted)
    return found


def _signs(grid: Grid, rows: Sequence[Row]) -> dict[Row, frozenset[str]]:
    """The rows that differ from most of their list, and in what."""
    is_words = grid.reading.kind == "words"

    def has_more(cells: list[str]) -> bool:
        return bool(cells[1:]) or (is_words and has_notes(cells[0]))

    apart = {row for above, row in pairwise(rows) if row.line > above.line + 1}
    # Where most rows have a blank one above them, that means nothing.
    apart = apart if len(apart) < len(rows) / 3 + 1 else set()
    usual = [row.filled for row in rows[1:] if row not in apart][-200:] or [rows[-1].filled]
    numbered = most(usual, lambda cells: is_marked(cells[0]), 0.7)
    # Equivalents and examples are given only where there are any.
    optional = {"equivalents", "collision"} & set(grid.roles.values())
    wide = usual[1:] and not optional and most(usual, has_more, 0.7)
    small = is_words and most(usual, lambda cells: _SMALL.match(cells[0]))
    full_names = not is_words and usual[2:] and most(usual, lambda cells: " " in cells[0], 0.7)
    digits = usual[2:] and most(usual, lambda cells: _DIGIT.search("".join(cells)), 0.7)
    longest = max(2, 1.5 * max(length(cells[0]) for cells in usual[-20:]))
    has_titles = not most(usual[-3:], lambda cells: pattern("title").search(cells[0]))
    # Blocks are common, so they raise a doubt alone only where a heading could not show otherwise.
    gaps_tell = rows[1] in apart or (is_words and not (small or wide or numbered))
    apart = apart and apart - {rows[1]} | {rows[0]}
    found: dict[Row, frozenset[str]] = {}
    for at, row in enumerate(rows):
        (text, *rest), on_top = row.filled, at == len(found) < MOST_TITLES
        if is_marked(text) or (rest and (grid.header or not (on_top or numbered))):
            continue
        bare = wide and row is not rows[-1] and not has_more(row.filled)
        capitals = small and all(cell[0].isupper() for cell in row.filled)
        no_digits = digits and rest and not _DIGIT.search("".join(row.cells))
        one_name = full_names and not rest and " " not in text
        is_topic = pattern(f"topic.{grid.reading.kind}").fullmatch(text)
        signs: dict[str, object] = {
            "apart": row in apart and not rest,
            "long": not rest and length(text) > longest,
            "topic": not rest and (is_topic or (one_name and is_everyday(text))),
            "one name": one_name,
            "capitals": capitals,
            "no digits": no_digits,
            "no number": numbered,
            "bare": bare,
            # These count twice, since an item seldom lacks what every other has.
            "lacking": (bare and not grid.header) or (numbered and not (rest and wide)),
            "column names": rest and not at and usual[2:] and (capitals or no_digits),
        }
        if has_titles and (on_top or any(signs.values())):
            # "Unit 1" beside a word is that word's unit.
            is_unit = rest and pattern("heading").match(text) and (wide or not rows[1].cells[0])
            signs["title"] = not is_unit and pattern("title").search(text[:200])
        shown = frozenset(filter(signs.get, signs))
        if shown - {"apart"} or (shown and gaps_tell):
            found[row] = shown
    return found
