"""The numbers and bullets that people put before a list's items."""

import re
from collections.abc import Sequence
from itertools import pairwise

_BULLET = r"[•·●○◦▪■□☐☑✓✔‣⁃➢►★\uf0b7\uf0a7]"
_MARK = re.compile(
    rf"(?:(?:[-*+–—]\s)?\[[ xX]?\]|{_BULLET}|[*+–—-](?!\d)|[①-⒛]|[(（]\d{{1,5}}[)）]"
    r"|#?\d{1,5}\s?(?:[)）、]|[.．:：](?!\d)|[-–]\s)|[一二三四五六七八九十]{1,3}、)\s*"
)
# These are marks only where they count up: "7 Up" and "A. A. Milne" are items.
_COUNTER = re.compile(r"#?(\d{1,5})(?:\s+|(?=[\u4e00-\u9fff]))(?=\S)|([A-Za-z])[.)]\s+")
_NUMBER = re.compile(r"[#(（]?(\d{1,12})(?:\.0+|[.．)）、:])?")


def without_marks(items: Sequence[str]) -> list[str]:
    """A column's cells, less their numbers and bullets."""
    counters = [_COUNTER.match(item) for item in items]
    values = [int(found[1]) if found[1] else ord(found[2]) for found in counters if found]
    if len(values) > len(items) / 2 and len(values) > 1 and _counts_up(values):
        pairs = zip(items, counters, strict=True)
        return [item[found.end() :] if found else item for item, found in pairs]
    return [item[found.end() :] if (found := _MARK.match(item)) else item for item in items]


def is_numbering(column: Sequence[str]) -> bool:
    """Whether a column holds nothing but the rows' numbers, or bullets."""
    cells = [cell for cell in column if cell]
    if all(map(_MARK.fullmatch, cells)) or all(cell in ("-", "*", "o") for cell in cells):
        return True
    numbers = [int(found[1]) for cell in cells if (found := _NUMBER.fullmatch(cell))]
    if len(numbers) < 0.8 * len(cells):
        return False
    return _counts_up(sorted(set(numbers))) or max(numbers) <= 3 * len(cells)


def _counts_up(numbers: Sequence[int]) -> bool:
    steps = [after - before for before, after in pairwise(numbers)]
    return steps.count(1) >= len(steps) / 2 and (bool(steps) or numbers[0] <= 1)


def is_marked(text: str) -> bool:
    return bool(_MARK.match(text) or _NUMBER.fullmatch(text) or re.match(r"\d{1,5}\s", text))


def is_first_mark(text: str) -> bool:
    number = re.search(r"\d+", text[:7])
    return is_marked(text) and (not number or int(number[0]) <= 1)
