"""Mandarin sounds, as pinyin."""

import re
from functools import lru_cache

from moderator.language import Language
from moderator.words.wordings import HAN

# A syllable's initial, glide, vowel and ending. In "yi" and "wu" the y and w are only spelling.
_PARTS = re.compile(
    r"([zcs]h|[bpmfdtnlgkhjqxrzcs])?([iuvyw](?=[aeiouv]))?([aeiouv])(ng|[nriouae])?"
)
_RESPELLED = {"yi": "i", "wu": "u", "yu": "v"}


def syllables(characters: str) -> list[str]:
    """One for each character, with its tone as a digit: qiao2. The neutral tone is 5."""
    from pypinyin import Style, lazy_pinyin

    return list(lazy_pinyin(characters, Style.TONE3, errors=list, neutral_tone_with_five=True))


@lru_cache(maxsize=8192)
def syllable(character: str) -> str:
    """The usual reading of a character by itself."""
    return syllables(character)[0]


def toneless(sound: str) -> str:
    return sound.rstrip("12345")


def pronounce(word: str, language: Language) -> list[tuple[str, ...]]:
    """Without tones, which recognisers and learners both get wrong."""
    if not HAN.match(word):
        return [_phones(word)]
    # Traditional characters are read one by one, so simplified ones must be read that way too.
    readings = (syllables(word), [syllable(character) for character in word])
    return [tuple(p for each in reading for p in _phones(toneless(each))) for reading in readings]


@lru_cache(maxsize=1024)
def _phones(sound: str) -> tuple[str, ...]:
    sound = re.sub("yi|wu|yu", lambda found: _RESPELLED[found[0]], sound)
    parts = [part for found in _PARTS.findall(sound) for part in found if part]
    if "".join(parts) != sound:
        return tuple(sound)
    return tuple({"y": "i", "w": "u"}.get(part, part) for part in parts)
