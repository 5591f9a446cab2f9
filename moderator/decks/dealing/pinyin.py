"""Pinyin for learners to read, with tone marks."""

import re
from functools import lru_cache

from moderator.words.sounds.pinyin import syllables
from moderator.words.wordings import HAN

_WORD = re.compile(f"{HAN.pattern}+")


@lru_cache(maxsize=4096)
def pinyin(text: str) -> str:
    """By whole words, so that 银行 is yín háng. Empty for a text with no Chinese in it."""
    if not HAN.search(text):
        return ""
    return " ".join(_WORD.sub(lambda found: f" {_read(found[0])} ", text).split())


def _read(word: str) -> str:
    return " ".join(syllables(word, marked=True))
