"""Finding a language's set phrases in what was said."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from moderator.language import Language
from moderator.words.lore import fact, space

PAUSES = " ,.!?:;…，。！？：；、—–"
PAUSE = f"[{PAUSES}]"


def any_of(phrases: Iterable[str], language: Language) -> str:
    """A pattern for the phrases, longest first, with any punctuation between their words."""
    patterns = (_loosely(phrase, language) for phrase in sorted(phrases, key=len, reverse=True))
    return f"(?:{'|'.join(patterns) or '(?!)'})"


def is_one_of(key: str, text: str, language: Language) -> bool:
    return bool(_whole(key, language).fullmatch(text))


def framed(key: str, text: str, language: Language) -> Iterator[tuple[str, str]]:
    """For each frame that fits, such as "is it *": what came before the *, and what stood there."""
    for frame in _frames(key, language):
        if (found := frame.fullmatch(text)) and (inside := found[2].strip(PAUSES)):
            yield found[1], inside


@cache
def _whole(key: str, language: Language) -> re.Pattern[str]:
    return re.compile(any_of(fact(language, key), language) + f"{PAUSE}*", re.IGNORECASE)


@cache
def _frames(key: str, language: Language) -> list[re.Pattern[str]]:
    gap = f"{PAUSE}++" if space(language) else f"{PAUSE}*+"
    frames = []
    for frame in sorted(fact(language, key), key=len, reverse=True):
        before, _, after = frame.partition("*")
        start = _loosely(before, language) + (gap if before else "")
        end = (gap if after.startswith(" ") else "") + _loosely(after, language)
        end += f"{PAUSE}*+" if after else ""
        frames.append(re.compile(f"({start})(.+{'?' if after else ''}){end}", re.IGNORECASE))
    return frames


def _loosely(phrase: str, language: Language) -> str:
    if not space(language):
        return " ?".join(map(re.escape, phrase))
    words = (re.escape(word).replace("'", "['’]?") for word in phrase.split())
    return f"{PAUSE}++".join(words)
