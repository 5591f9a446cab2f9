"""The ways in which a number is said."""

import re
from functools import cache, lru_cache

from unicode_rbnf import RbnfEngine

from moderator.language import Language
from moderator.words import word_data
from moderator.words.word_data import meanings

_MOST_DIGITS = 12
_LAST_YEAR = 2099
_NUMBER_WORD = re.compile(r"\w+")
_ROMAN = re.compile(r"(?=.)(x{0,3})(ix|iv|v?i{0,3})")
_ROMAN_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]


@lru_cache(maxsize=1024)
def said_as(digits: str, language: Language) -> tuple[str, ...]:
    """1984 as a year, as a quantity and digit by digit. Empty if the language cannot say."""
    names = word_data.get(language, "numbers.digits")
    if not names:
        return ()
    one_by_one = " ".join(names[int(digit)] for digit in digits)
    ways = []
    if len(digits) <= _MOST_DIGITS and not digits.startswith("0"):
        number = int(digits)
        if 100 < number <= _LAST_YEAR and number % 1000 > 9:
            ways.append(_in_pairs(number, language))
        ways.append(_in_words(number, "cardinal", language))
    ways.append(one_by_one)
    for name, others in meanings(language, "numbers.also").items():
        ways += [way.replace(name, other) for way in ways if name in way for other in others]
    return tuple(dict.fromkeys(filter(None, ways)))


def ordinal(digits: str, language: Language) -> str:
    return _in_words(int(digits), "ordinal", language) if len(digits) <= _MOST_DIGITS else ""


def in_digits(text: str, language: Language) -> str:
    """1984 for "nineteen eighty-four". Nothing for a single word, or what is not a number."""
    words = _NUMBER_WORD.findall(text.lower())
    if len(words) < 2 or not _number_words(language).issuperset(words):
        return ""
    numbers = map(str, range(10, _LAST_YEAR + 1))
    return next((digits for digits in numbers if words in _as_words(digits, language)), "")


def from_roman(word: str) -> str | None:
    """The digits of a Roman numeral, up to 39: kings, wars and sequels go no higher."""
    found = _ROMAN.fullmatch(word)
    return str(10 * len(found[1]) + _ROMAN_UNITS.index(found[2])) if found else None


@cache
def _number_words(language: Language) -> frozenset[str]:
    samples = [*range(20), *range(20, 100, 10), 101, 1000]
    return frozenset(word for n in samples for way in _as_words(str(n), language) for word in way)


@cache
def _as_words(digits: str, language: Language) -> list[list[str]]:
    return [_NUMBER_WORD.findall(way) for way in said_as(digits, language)]


def _in_words(number: int, kind: str, language: Language) -> str:
    if not (rules := word_data.get(language, f"numbers.{kind}")):
        return ""
    engine = _engine(word_data.get(language, "numbers.locale"))
    return str(engine.format_number(number, ruleset_names=[rules]).text)


def _in_pairs(number: int, language: Language) -> str:
    """As a year or a road is said: nineteen oh-five, seven eleven."""
    last = _in_words(number % 100, "last_pair", language)
    return last and f"{_in_words(number // 100, 'cardinal', language)} {last}"


@cache
def _engine(locale: str) -> RbnfEngine:
    return RbnfEngine.for_language(locale)
