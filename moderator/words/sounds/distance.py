"""How words sound, by the method that their language names, and how far apart two sounds are."""

from collections.abc import Iterable
from functools import cache, lru_cache

from rapidfuzz.distance import Levenshtein

from moderator.language import Language
from moderator.words import word_data
from moderator.words.sounds import dictionary, pinyin
from moderator.words.wordings import Words, letters, some_of, wordings

_METHODS = {"cmudict": dictionary.pronounce, "pinyin": pinyin.pronounce}
_MOST_SOUNDS = 4
_PRIVATE_USE = 0xE000


def method(language: Language) -> str:
    return str(word_data.get(language, "sounds.method", ""))


@lru_cache(maxsize=4096)
def word_sounds(word: str, language: Language) -> tuple[str, ...]:
    """Each way to say a word, as a string with a character for each trait of each phone.

    Like phones share most of their traits, so plain edit distance weighs p against b as a
    small change and p against l as a large one. With no method, a word sounds as it is spelled.
    """
    pronounce = _METHODS.get(method(language))
    if pronounce is None:
        return (letters(word),)
    traits = _traits(language)
    ways = pronounce(word, language)
    return tuple(dict.fromkeys("".join(traits.get(p, p * 3) for p in way) for way in ways))


def phrase_sounds(words: Words, language: Language) -> list[str]:
    choices = [word_sounds(word, language) for word in words]
    return ["".join(choice) for choice in some_of(choices, _MOST_SOUNDS)]


@lru_cache(maxsize=1024)
def sounds(text: str, language: Language) -> frozenset[str]:
    """Every way to say a text, word breaks aside."""
    return frozenset(
        sound for words in wordings(text, language) for sound in phrase_sounds(words, language)
    )


def distance(ones: Iterable[str], others: Iterable[str], within: float = 1.0) -> float:
    """The share that differs between the closest pair, or 1 if that is more than `within`."""
    least = 1.0
    others = tuple(others)
    for one in ones:
        for other in others:
            least = min(least, Levenshtein.normalized_distance(one, other, score_cutoff=within))
    return least


@cache
def _traits(language: Language) -> dict[str, str]:
    rows = [row.split() for row in word_data.get(language, "sounds.phones")]
    names = sorted({trait for _, *traits in rows for trait in traits})
    marks = {name: chr(_PRIVATE_USE + place) for place, name in enumerate(names)}
    return {phone: "".join(marks[trait] for trait in traits) for phone, *traits in rows}
