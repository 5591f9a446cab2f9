"""Obscene words: the family setting masks them in the room, and no suggestion ever offers one."""

import re
import unicodedata
from functools import cache, lru_cache

from moderator.games.text import written_form
from moderator.language import Language
from moderator.words import word_data
from moderator.words.word_data import space

# It follows the first letter of a masked word.
MASK = "***"
# What somebody has censored already: f***, s**t.
_CENSORED = re.compile(r"(?<!\S)[a-z]+\*\*|(?<!\S)[a-z]\*[a-z][a-z]", re.IGNORECASE)
_DISGUISES = str.maketrans("0134@5$", "oieaass")


def is_obscene(text: str, language: Language) -> bool:
    """By whole words, so Scunthorpe and a cocktail are safe, and so are the listed phrases."""
    return bool(_CENSORED.search(text) or _obscenities(text, language))


def may_be_rude(clue: str, language: Language) -> bool:
    """Wider than the mask, since it only asks the host: it sees through "sh1t" and "f.u.c.k"."""
    plain = "".join(filter(str.isalpha, written_form(clue).translate(_DISGUISES)))
    is_compound = any(re.search(stem, plain) for stem in word_data.get(language, "family.stems"))
    is_disguised = " " not in clue and "-" not in clue and is_obscene(plain, language)
    return is_obscene(clue, language) or is_disguised or is_compound


@lru_cache(maxsize=4096)
def masked(text: str, language: Language, spared: tuple[str, ...] = ()) -> str:
    """The text as the room may have it. What stands in `spared` stays, such as the name Dick."""
    for start, end in reversed(_obscenities(text, language)):
        allowed = (each[a:b] for each in spared for a, b in _obscenities(each, language))
        if text[start:end] not in allowed:
            text = text[: start + 1] + MASK + text[end:]
    return text


def _obscenities(text: str, language: Language) -> list[tuple[int, int]]:
    """Where each begins and ends, whatever its capitals, widths and invisible characters."""
    letters = [
        (place, letter)
        for place, character in enumerate(text)
        if unicodedata.category(character) not in ("Cf", "Mn")
        for letter in unicodedata.normalize("NFKC", character).lower()
    ]
    plain = "".join(letter if letter.isalnum() else " " for _, letter in letters)
    plain = _any_of("family.innocent", language).sub(lambda found: "|" * len(found[0]), plain)
    return [
        (letters[found.start()][0], letters[found.end() - 1][0] + 1)
        for found in _any_of("family.obscene", language).finditer(plain)
    ]


@cache
def _any_of(key: str, language: Language) -> re.Pattern[str]:
    patterns = []
    for entry in sorted(word_data.get(language, key), key=len, reverse=True):
        if space(language):
            patterns.append(rf"\b{' +'.join(map(re.escape, entry.split()))}\b")
        elif entry.isascii():
            patterns.append(f"(?<![a-z]){re.escape(entry)}(?![a-z])")
        else:
            # Recognisers put spaces between characters as they please.
            patterns.append(" ?".join(map(re.escape, entry)))
    return re.compile("|".join(patterns) or "(?!)")
