"""Equality as on paper: the only comparison that scores or cancels."""

import re
import unicodedata
from functools import lru_cache

LONGEST_TEXT = 200

_FULL_WIDTH = [*range(0xFF10, 0xFF1A), *range(0xFF21, 0xFF3B), *range(0xFF41, 0xFF5B)]
# Unseen themselves, but without them one emoji falls apart into several.
_EMOJI_GLUE = "\u200d\ufe0f"
_SELECTOR = re.compile("[\ufe00-\ufe0f\u034f]")
_KEYBOARD_ONLY = {
    **{code: chr(code - 0xFEE0) for code in _FULL_WIDTH},
    **dict.fromkeys(map(ord, "’‘ʼ"), "'"),
    **dict.fromkeys(map(ord, _EMOJI_GLUE), ""),
}


def tidy(text: str) -> str:
    """The text as written, on one line, without characters that leave no mark on paper."""
    # Most texts have no such character, and a long list is read much faster for knowing it.
    if text.isprintable() and not _SELECTOR.search(text):
        return unicodedata.normalize("NFC", " ".join(text.split()))
    kept, last_seen = [], " "
    for character in text:
        if character.isspace() or not _leaves_no_mark(character):
            kept.append(last_seen := character)
        elif character in _EMOJI_GLUE and unicodedata.category(last_seen) in ("So", "Sk"):
            kept.append(character)
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


@lru_cache(maxsize=8192)
def written_form(text: str) -> str:
    """Two texts are equal exactly when their written forms are."""
    return unicodedata.normalize("NFC", tidy(text).translate(_KEYBOARD_ONLY).lower())


def equal(one: str, other: str) -> bool:
    return written_form(one) == written_form(other)


def _leaves_no_mark(character: str) -> bool:
    return bool(_SELECTOR.match(character)) or unicodedata.category(character) in ("Cc", "Cf", "Cs")
