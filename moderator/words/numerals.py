"""The ways in which a number is said."""

import re
from functools import cache, lru_cache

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
        if units := word_data.get(language, "numbers.units"):
            ways.append(_by_place(number, names, units))
        elif 100 < number <= _LAST_YEAR:
            ways += [_in_words(number, "year", language), _in_words(number, "cardinal", language)]
        else:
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
    return _numbers_by_name(language).get(" ".join(words), "")


def from_roman(word: str) -> str | None:
    """The digits of a Roman numeral, up to 39: kings, wars and sequels go no higher."""
    found = _ROMAN.fullmatch(word)
    return str(10 * len(found[1]) + _ROMAN_UNITS.index(found[2])) if found else None


@cache
def _number_words(language: Language) -> frozenset[str]:
    samples = [*range(20), *range(20, 100, 10), 101, 1000]
    ways = (way for number in samples for way in said_as(str(number), language))
    return frozenset(word for way in ways for word in _NUMBER_WORD.findall(way))


@cache
def _numbers_by_name(language: Language) -> dict[str, str]:
    return {
        " ".join(_NUMBER_WORD.findall(way)): str(number)
        for number in range(_LAST_YEAR, 9, -1)
        for way in said_as(str(number), language)
    }


def _in_words(number: int, kind: str, language: Language) -> str:
    code = word_data.get(language, "numbers.num2words")
    if not code:
        return ""
    from num2words import num2words

    try:
        return str(num2words(number, lang=code, to=kind))
    except (NotImplementedError, OverflowError):
        return ""


def _by_place(number: int, digits: list[str], units: list[str]) -> str:
    """As Chinese counts. `units` are the words for 10, 100, 1,000, 10,000 and 100,000,000."""
    places = list(zip((10, 100, 1000, 10**4, 10**8), units, strict=True))

    def say(value: int) -> str:
        if value < 10:
            return digits[value]
        size, unit = next(place for place in reversed(places) if place[0] <= value)
        many, rest = divmod(value, size)
        gap = digits[0] if rest < size // 10 else ""
        return say(many) + unit + (gap + say(rest) if rest else "")

    said = say(number)
    return said[1:] if said.startswith(digits[1] + units[0]) else said
