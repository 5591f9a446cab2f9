"""Telling a list's items from what people put round them: titles, headings and the header."""

import re
from collections.abc import Sequence
from itertools import pairwise

from moderator.decks.headers import Headers, pattern
from moderator.decks.numbering import is_first_mark, is_marked
from moderator.decks.rows import Row

_COMMENT = re.compile(r"#(?![\d\s]*$|\d)|//")
_MOST_TITLES = 6
_HEADER_WITHIN = 20


def find_header(rows: Sequence[Row], headers: Headers) -> int | None:
    """Which row names the columns, if any."""
    top = [headers.roles(row.cells[:200]) for row in rows[:_HEADER_WITHIN]]
    titles = count_titles(rows)
    for at, roles in enumerate(top):
        has_main = any(role in headers.main for role in roles.values())
        mostly_named = len(roles) > len(rows[at].filled) / 2
        # Some rows down, only a plain case counts, or the items above it would be lost.
        plain = has_main and mostly_named and (at == 0 or at < len(rows) - 1)
        sure = plain or (len(rows) > 1 and _opens_table(rows, at, titles))
        if len(set(roles.values())) > 1 and sure:
            return at
    for at, roles in enumerate(top):
        if _opens_table(rows, at, titles) and _names_one_column(rows, at, roles, headers):
            return at
    return None


def is_heading(row: Row) -> bool:
    """A row that labels or totals the rows round it, wherever it stands."""
    first, *rest = row.filled
    if _COMMENT.match(first) or pattern("heading").match(first[:200]):
        return True
    return not rest and first.endswith((":", "："))


def count_titles(rows: Sequence[Row]) -> int:
    """How many of the top rows are surely titles."""
    sample = rows[:200]
    count = _title_block(sample)
    while count < min(_MOST_TITLES, len(rows) - 1) and is_title(sample[count], sample[count + 1 :]):
        count += 1
    return count


def is_title(row: Row, below: Sequence[Row]) -> bool:
    text, firsts = row.filled[0], [each.filled[0] for each in below]
    if is_heading(row) or (_reads_as_title(text) and not all(map(_reads_as_title, firsts[-2:]))):
        return True
    if is_marked(text) or len(row.filled) > 1 or len(below) < 2:
        return False
    if all(map(is_marked, firsts[-3:])) and any(map(is_first_mark, firsts[:3])):
        return True
    if _length(text) >= max(5, 2 * max(map(_length, firsts[-20:]))):
        return True
    if not _stands_apart(row, below):
        return False
    narrower = all(len(each.cells) > len(row.cells) for each in below)
    longer = _length(text) > max(2, *map(_length, firsts))
    return narrower or longer or _capitalised_alone(text, firsts)


def may_be_title(row: Row, below: Sequence[Row]) -> bool:
    if len(row.filled) > 1 or len(below) < 3 or is_marked(row.filled[0]):
        return False
    firsts = [each.filled[0] for each in below]
    return _stands_apart(row, below) or _capitalised_alone(row.filled[0], firsts)


def _reads_as_title(text: str) -> bool:
    return bool(pattern("title").search(text[:200])) and not is_marked(text)


def _title_block(rows: Sequence[Row]) -> int:
    """How many rows stand with a title above a blank one, as a school's name does."""
    for count in range(2, min(_MOST_TITLES, len(rows) - 1)):
        texts = [" ".join(row.filled) for row in rows[:count]]
        wordy = all(_length(text) >= 2 and not is_marked(text) for text in texts)
        apart = _stands_apart(rows[count - 1], rows[count:])
        if (
            wordy
            and apart
            and any(map(_reads_as_title, texts))
            and not any(map(is_heading, rows[:count]))
        ):
            return count
    return 0


def _opens_table(rows: Sequence[Row], at: int, titles: int) -> bool:
    """Whether nothing but titles can stand above a row. Further down, "word" is a word."""
    if at <= titles:
        return True
    if at > titles + 2 or any(len(row.filled) > 1 for row in rows[titles:at]):
        return False
    wider = len(rows) > at + 2 and all(len(row.filled) > 1 for row in rows[at : at + 20])
    if wider or pattern("only_header").fullmatch(rows[at].filled[0]):
        return True
    above, items = rows[at - 1], [row.filled[0] for row in rows[at + 1 : 200]]
    unlike_items = len(items) > 2 and _capitalised_alone(above.filled[0], items)
    return at == titles + 1 and (unlike_items or _stands_apart(above, rows[at:200]))


def _names_one_column(
    rows: Sequence[Row], at: int, roles: dict[int, str], headers: Headers
) -> bool:
    row = rows[at]
    first = row.cells.index(row.filled[0])
    if len(row.filled) == 1:
        return roles.get(first) in headers.main
    if len(rows) == 1 or is_marked(row.filled[0]):
        return False
    # In "goal, target" and "detective, , clue" the familiar name is a cell like any other.
    return any(
        role in ("number", "equivalents", "language")
        or (role in headers.main and (column == first or not row.cells[column].islower()))
        for column, role in roles.items()
    )


def _stands_apart(row: Row, below: Sequence[Row]) -> bool:
    """It has a blank row under it, and the others mostly do not."""
    gaps = sum(after.line > before.line + 1 for before, after in pairwise(below))
    return below[0].line > row.line + 1 and gaps < len(below) / 3


def _capitalised_alone(text: str, others: Sequence[str]) -> bool:
    return text[0].isupper() and not any(other[0].isupper() for other in others)


def _length(text: str) -> float:
    """In words, taking two Chinese characters as one."""
    words, characters = re.subn("[\u4e00-\u9fff]", " ", text)
    return len(words.split()) + characters / 2
