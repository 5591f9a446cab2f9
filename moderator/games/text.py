"""Equality as on paper: the only comparison that scores or cancels."""

import unicodedata
from functools import lru_cache

LONGEST_TEXT = 200

_FULL_WIDTH = [*range(0xFF10, 0xFF1A), *range(0xFF21, 0xFF3B), *range(0xFF41, 0xFF5B)]
_KEYBOARD_ONLY = {code: chr(code - 0xFEE0) for code in _FULL_WIDTH} | {
    ord(apostrophe): "'" for apostrophe in "’‘ʼ"
}


def tidy(text: str) -> str:
    """The text as written, on one line, without characters that leave no mark on paper."""
    visible = "".join(c for c in text if c.isspace() or not _leaves_no_mark(c))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


@lru_cache(maxsize=8192)
def written_form(text: str) -> str:
    """Two texts are equal exactly when their written forms are."""
    return unicodedata.normalize("NFC", tidy(text).translate(_KEYBOARD_ONLY).lower())


def equal(one: str, other: str) -> bool:
    return written_form(one) == written_form(other)


def _leaves_no_mark(character: str) -> bool:
    is_selector = "\ufe00" <= character <= "\ufe0f" or character == "\u034f"
    return is_selector or unicodedata.category(character) in ("Cc", "Cf", "Cs")
