"""A text as bare words, and the other ways of wording the same thing."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, islice, product
from math import prod
from typing import TypeVar

from moderator.games.text import LONGEST_TEXT, written_form
from moderator.language import Language
from moderator.words import word_data
from moderator.words.numerals import from_roman, ordinal, said_as
from moderator.words.word_data import listed, meanings

Words = tuple[str, ...]
T = TypeVar("T")

_MOST_WORDINGS = 8
# Past this many words, one wording more or less hardly changes the sound.
_LONG_PHRASE = 8
_HAN = "\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
HAN = re.compile(f"[{_HAN}]")
_LETTER = rf"[^\W\d_{_HAN}]"
_WORD = re.compile(rf"[{_HAN}]+|\d+|{_LETTER}+(?:'{_LETTER}+)*|[&+%@=]")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")


@lru_cache(maxsize=2048)
def bare_words(text: str) -> Words:
    """In lower case, without accents, punctuation or emoji. Digits stand apart from letters."""
    decomposed = unicodedata.normalize("NFKD", written_form(text[:LONGEST_TEXT])).casefold()
    unmarked = "".join(c for c in decomposed if not unicodedata.category(c).startswith("M"))
    recomposed = unicodedata.normalize("NFC", unmarked)[:LONGEST_TEXT]
    return tuple(_WORD.findall(_THOUSANDS.sub("", recomposed)))


def letters(words: Iterable[str]) -> str:
    return "".join(words).replace("'", "")


@lru_cache(maxsize=2048)
def wordings(text: str, language: Language) -> tuple[Words, ...]:
    """The bare words first, then with numbers, signs and abbreviations said in full."""
    words = bare_words(text)
    most = _MOST_WORDINGS if len(words) <= _LONG_PHRASE else 1
    said = (
        bare_words(" ".join(choice))
        for way in dict.fromkeys([words, bare_words(_with_signs_said(text, language))])
        for choice in some_of(_choices(way, language), most)
    )
    return tuple(dict.fromkeys(filter(None, [words, *said])))


def _with_signs_said(text: str, language: Language) -> str:
    text = written_form(text[:LONGEST_TEXT])
    for sign, words in word_data.get(language, "signs"):
        text = re.sub(sign, words, text)
    return text


def some_of(choices: Sequence[Sequence[T]], most: int) -> list[tuple[T, ...]]:
    """One pick from each choice, in at most so many ways, the first picks first."""
    if prod(map(len, choices)) <= most:
        return list(product(*choices))
    usual = tuple(choice[0] for choice in choices)
    one_changed = (
        (*usual[:place], choice[rank], *usual[place + 1 :])
        for rank in range(1, most)
        for place, choice in enumerate(choices)
        if rank < len(choice)
    )
    return list(dict.fromkeys(islice(chain([usual], one_changed, product(*choices)), most)))


def _choices(words: Words, language: Language) -> list[Words]:
    short_forms = meanings(language, "short_forms")
    choices: list[Words] = []
    for before, word in zip(("", *words), words, strict=False):
        if before.isdecimal() and word in listed(language, "numbers.ordinal_endings"):
            choices[-1] = (ordinal(before, language) or before,)
        elif word.isdecimal():
            choices.append(said_as(word, language) or (word,))
        elif (digits := from_roman(word)) and (before or len(word) > 1):
            numbers = [*said_as(digits, language)[:1], ordinal(digits, language)]
            choices.append((word, *filter(None, numbers)) if numbers[0] else (word, digits))
        elif word in short_forms:
            choices.append((*short_forms[word], word))
        else:
            choices.append((word,))
    return choices
