"""The numbers and bullets that people put before a list's items."""

import re
from collections.abc import Sequence
from itertools import pairwise

_BULLET = r"[•·●○◦▪■□☐☑✓✔‣⁃➢►★\uf0b7\uf0a7]"
_MARK = re.compile(
    rf"(?:(?:[-*+–—]\s)?\[[ xX]?\]|{_BULLET}|[*+–—-](?!\S)|[①-⒛]|[(（]\d{{1,5}}[)）]"
    r"|#?\d{1,5}\s?(?:[)）、]|[.．:：](?!\d)|[-–]\s)|[一二三四五六七八九十]{1,3}、)\s*"
)
# These are marks only where most items have them: "7 Up" and "A. A. Milne" are items.
_COUNTER = re.compile(r"#?(\d{1,5})(?:\s+|(?=[\u4e00-\u9fff]))(?=\S)|([A-Za-z])[.)]\s+|[*-](?=\w)")
_NUMBER = re.compile(r"[#(（]?\d{1,12}(?:\.0+|[.．)）、:])?|[a-z][.)]")


def without_marks(items: Sequence[str]) -> list[str]:
    """A column's cells, less their numbers and bullets."""
    counters = [_COUNTER.match(item) for item in items]
    values = [int(found[1] or ord(found[0][0])) for found in counters if found]
    steps = [after - before for before, after in pairwise(values)]
    bulleted = set(values) <= {ord("*"), ord("-")}
    if steps and len(values) > len(items) / 2 and (bulleted or steps.count(1) >= len(steps) / 2):
        pairs = zip(items, counters, strict=True)
        return [item[found.end() :] if found else item for item, found in pairs]
    return [item[found.end() :] if (found := _MARK.match(item)) else item for item in items]


def is_mark(cell: str) -> bool:
    """Whether a cell is nothing but a number or a bullet."""
    return bool(_MARK.fullmatch(cell) or _NUMBER.fullmatch(cell)) or cell == "o"


def is_marked(text: str) -> bool:
    return bool(_MARK.match(text) or _NUMBER.fullmatch(text) or re.match(r"\d{1,5}\s", text))
