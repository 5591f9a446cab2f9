"""Mandarin sounds, as pinyin."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from moderator.language import Language, language_codes, language_named
from moderator.words import word_data
from moderator.words.word_data import meanings
from moderator.words.wordings import HAN

# A syllable's initial, glide, vowel and ending. In "yi" and "wu" the y and w are only spelling.
_PARTS = re.compile(
    r"([zcs]h|[bpmfdtnlgkhjqxrzcs])?([iuvyw](?=[aeiouv]))?([aeiouv])(ng|[nriouae])?"
)
# Pinyin shortens these finals.
_RESPELLED = {"yi": "i", "wu": "u", "yu": "v", "ui": "uei", "iu": "iou"}


def syllables(characters: str, marked: bool = False) -> list[str]:
    """One for each character, with its tone `marked`, or as a digit: qiao2. Neutral is 5."""
    from pypinyin import Style, lazy_pinyin

    _teach_readings()
    # pypinyin knows whole words only in simplified characters.
    word = _simplifier()(characters) if len(characters) > 1 else characters
    style = Style.TONE if marked else Style.TONE3
    # What has no reading comes back whole unless it is split, and would shift the rest.
    split: Any = list
    return list(lazy_pinyin(word, style, errors=split, neutral_tone_with_five=True))


@lru_cache(maxsize=4096)
def pinyin(text: str) -> str:
    """For learners, by whole words: 银行 is yín háng. Empty for a text with no Chinese in it."""
    read = re.sub(f"{HAN.pattern}+", lambda word: f" {' '.join(syllables(word[0], True))} ", text)
    return " ".join(read.split()) if HAN.search(text) else ""


def simplified(text: str) -> str:
    """One character for each, so that a place in the result is the same place in the text."""
    return "".join(map(_simplified, text))


def toneless(sound: str) -> str:
    return sound.rstrip("12345")


def one_by_one(characters: str) -> list[str]:
    """The usual reading of each character by itself, without its tone."""
    return [_usual(character) for character in characters]


def readings(characters: str) -> list[list[str]]:
    """Without tones: as a word, and as somebody reads it who knows only its characters."""
    return [[toneless(sound) for sound in syllables(characters)], one_by_one(characters)]


def pronounce(word: str, language: Language) -> list[tuple[str, ...]]:
    """Without tones, which recognisers and learners both get wrong."""
    if not HAN.match(word):
        return [_phones(word)]
    respelled = "".join(meanings(language, "sounds.also_read_as").get(c, (c,))[0] for c in word)
    ways = readings(word) + (readings(respelled) if respelled != word else [])
    return [tuple(phone for sound in way for phone in _phones(sound)) for way in ways]


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert


@lru_cache(maxsize=8192)
def _simplified(character: str) -> str:
    return _simplifier()(character)[0] if HAN.match(character) else character


@cache
def _teach_readings() -> None:
    from pypinyin import load_phrases_dict

    lines = (
        row
        for code in language_codes()
        for row in word_data.get(language_named(code), "sounds.read_as")
    )
    rows = map(str.split, lines)
    load_phrases_dict({word: [[sound] for sound in sounds] for word, *sounds in rows})


@lru_cache(maxsize=8192)
def _usual(character: str) -> str:
    return toneless(syllables(character)[0])


@lru_cache(maxsize=1024)
def _phones(sound: str) -> tuple[str, ...]:
    sound = re.sub("|".join(_RESPELLED), lambda found: _RESPELLED[found[0]], sound)
    parts = [part for found in _PARTS.findall(sound) for part in found if part]
    if "".join(parts) != sound:
        return tuple(sound)
    return tuple({"y": "i", "w": "u"}.get(part, part) for part in parts)
