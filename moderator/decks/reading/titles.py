"""Telling a list's items from what stands above them: titles and the header."""

import re
from collections.abc import Sequence
from itertools import pairwise

from moderator.decks.reading.headers import MAIN, pattern, roles_of
from moderator.decks.reading.numbering import is_marked
from moderator.decks.reading.rows import Row

_MOST_TITLES, _HEADER_WITHIN = 6, 20
# A first row of so many words is a title. A name can be longer than a target.
_SENTENCE = {"words": 5, "class": 7}


def find_header(rows: Sequence[Row], kind: str) -> int | None:
    """Which row names the columns, if any. Under an item, "word" is only a word."""
    titles = count_titles(rows, kind)
    for at, row in enumerate(rows[:_HEADER_WITHIN]):
        roles, wide = roles_of(row.cells[:200], kind), len(row.filled) > 1
        main = [row.cells[column] for column, role in roles.items() if role in MAIN[kind]]
        mostly = main and len(set(roles.values())) > max(1, len(row.filled) / 2)
        # In "goal, target" and "detective, , clue" the familiar name is a cell like any other.
        leads = any(cell == row.filled[0] or not cell.islower() for cell in main)
        plain = len(set(roles.values())) > 1 or {"number", "equivalents"} & set(roles.values())
        named = (leads or (wide and plain)) and not is_marked(row.filled[0])
        # A title that no rule knows may stand above it.
        titled = at == titles + 1 and len(rows[titles].filled) == 1 and len(rows) > at + 3
        titled = titled and (wide or may_be_title(rows[titles:], skip=2))
        opens = (at == titles or titled or (at < titles and wide)) and (len(rows) > 1 or not wide)
        only = at < 3 and pattern("only_header").fullmatch(row.filled[0])
        if only or (named and opens) or (mostly and at < max(1, len(rows) - 1)):
            return at
    return None


def count_titles(rows: Sequence[Row], kind: str) -> int:
    """How many of the top rows are surely titles."""
    count = 0
    for at in range(min(_MOST_TITLES, len(rows) - 1)):
        # A school's name may stand above a title that has a blank row under it.
        above = all(_length(row.filled[0]) > 1 for row in rows[count:at])
        reached = at == count or (above and _stands_apart(rows[at:200]))
        if reached and _is_title(rows[at:200], _SENTENCE[kind]):
            count = at + 1
    return count


def may_be_title(rows: Sequence[Row], skip: int = 1) -> bool:
    """Whether the first row is unlike those from `skip` on, though it could be an item."""
    alone = len(rows) > 3 and len(rows[0].filled) == 1 and not is_marked(rows[0].filled[0])
    return alone and (_stands_apart(rows[:200]) or _capitalised_alone(rows[0], rows[skip:200]))


def _is_title(rows: Sequence[Row], sentence: int) -> bool:
    text, *below = (row.filled[0] for row in rows)
    alone, reads_as_title = len(rows[0].filled) == 1, pattern("title").search
    if is_marked(text) or pattern("heading").match(text) or pattern("label").match(text):
        return alone and not is_marked(text)
    if reads_as_title(text[:200]) and not all(reads_as_title(each[:200]) for each in below[-2:]):
        return True
    longest = max(map(_length, below[-20:]))
    numbered = all(map(is_marked, below[:3])) and not re.match(r"\W?[2-9]", below[0])
    narrower = all(len(row.cells) > len(rows[0].cells) for row in rows[1:])
    unlike = narrower or _length(text) > max(2, longest) or _capitalised_alone(rows[0], rows[1:])
    sure = numbered or _length(text) >= max(sentence, 2 * longest)
    return alone and len(below) > 1 and (sure or (unlike and _stands_apart(rows)))


def _stands_apart(rows: Sequence[Row]) -> bool:
    """The first has a blank row under it, and the others mostly do not."""
    gaps = [after.line > before.line + 1 for before, after in pairwise(rows)]
    return gaps[0] and sum(gaps[1:]) < len(gaps) / 3


def _capitalised_alone(row: Row, others: Sequence[Row]) -> bool:
    return row.filled[0][0].isupper() and not any(each.filled[0][0].isupper() for each in others)


def _length(text: str) -> float:
    """In words, taking two Chinese characters as one."""
    words, characters = re.subn("[\u4e00-\u9fff]", " ", text)
    return len(words.split()) + characters / 2
