"""Pinyin for learners to read, with tone marks."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from moderator.language import language, language_codes
from moderator.words.wordings import HAN

_WORD = re.compile(f"{HAN.pattern}+")


@lru_cache(maxsize=4096)
def pinyin(text: str) -> str:
    """By whole words, so that 银行 is yín háng. Empty for a text with no Chinese in it."""
    if not HAN.search(text):
        return ""
    return " ".join(_WORD.sub(lambda found: f" {_read(found[0])} ", text).split())


def _read(word: str) -> str:
    from pypinyin import Style, lazy_pinyin

    # pypinyin knows whole words only in simplified characters.
    word = _simplifier()(word)
    return _corrections().get(word) or " ".join(lazy_pinyin(word, Style.TONE))


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert


@cache
def _corrections() -> dict[str, str]:
    lines = (line for code in language_codes() for line in language(code).data("deck.pinyin"))
    return dict(line.split(" ", 1) for line in lines)
