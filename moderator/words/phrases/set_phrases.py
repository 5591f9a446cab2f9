"""Finding the set phrases of words.toml in what was said."""

import re
from collections.abc import Iterable, Iterator

from moderator.language import Language
from moderator.words import word_data
from moderator.words.phrases.templates import PAUSE, PAUSES, fits
from moderator.words.word_data import space

__all__ = ["PAUSE", "PAUSES", "any_of", "framed", "is_one_of"]


def any_of(phrases: Iterable[str], language: Language) -> str:
    """A pattern for plain phrases, longest first, with any punctuation between their words."""
    patterns = (_loosely(phrase, language) for phrase in sorted(phrases, key=len, reverse=True))
    return f"(?:{'|'.join(patterns) or '(?!)'})"


def is_one_of(key: str, text: str, language: Language) -> bool:
    return bool(fits(word_data.get(language, key), text, language))


def framed(key: str, text: str, language: Language) -> Iterator[tuple[str, str]]:
    """For each template that fits, such as "is it {text}": what came before the text, and it."""
    for fit in fits(word_data.get(language, key), text, language):
        yield fit.before, fit.slots["text"].strip(PAUSES)


def _loosely(phrase: str, language: Language) -> str:
    if not space(language):
        return " ?".join(map(re.escape, phrase))
    words = (re.escape(word).replace("'", "['’]?") for word in phrase.split())
    return f"{PAUSE}++".join(words)
