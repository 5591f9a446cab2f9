"""Sentences with no word that could be a guess, whatever their wording: "I've lost my paper"."""

import re
from functools import cache, lru_cache
from typing import Literal

from moderator.language import Language
from moderator.words import word_data
from moderator.words.phrases.templates import PAUSE, any_of, within
from moderator.words.word_data import common_words, space

# A capital within a sentence shows a title: "I put Me Too".
_CAPITAL = re.compile(r"\w (?!I\b)[A-Z]")


def has_only_talk_words(text: str, language: Language) -> bool:
    return bool(_talk_words(language).fullmatch(text)) and not _CAPITAL.search(text)


@lru_cache(maxsize=512)
def small_talk(text: str, language: Language) -> Literal["copy", "pass", "other"] | None:
    """What such a sentence does. A short one is more likely a guess: "let it go"."""
    length = len(text.split()) if space(language) else sum(map(str.isalnum, text))
    if length < word_data.get(language, "small_talk.shortest", 0) or text in common_words(language):
        return None
    if not has_only_talk_words(text, language):
        return None

    def has(cues: str) -> bool:
        return bool(within(word_data.get(language, f"small_talk.{cues}"), text, language))

    if has("waits"):
        return "other"
    if has("passes"):
        return "pass"
    return "copy" if has("copies") else "other" if has("speakers") else None


@cache
def _talk_words(language: Language) -> re.Pattern[str]:
    word = any_of(word_data.get(language, "small_talk.words", "").split(), language)
    end = r"(?![\w'’])" if space(language) else ""
    return re.compile(f"{PAUSE}*+(?:{word}{end}{PAUSE}*+)++", re.IGNORECASE)
