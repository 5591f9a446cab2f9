"""The words that a misspelling may stand for, by its sound as well as its letters."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from math import log

from rapidfuzz import process
from rapidfuzz.distance import OSA, Levenshtein

from moderator.language import Language
from moderator.words import word_data
from moderator.words.family import is_obscene
from moderator.words.sounds import dictionary
from moderator.words.sounds.distance import word_sounds
from moderator.words.word_data import common_words, meanings, word_list

_MOST = 4
_SHORTLIST = 120
_MOST_READINGS = 6
# What each difference from the typed word adds to a word's cost.
_A_LETTER, _MOST_LETTERS = 0.4, 3
_ANOTHER_SOUND = 0.4
_A_SOUND_TRAIT = 0.2
_A_CONSONANT = 0.5
_THE_FIRST_SOUND = 0.5
_A_LETTER_TOO_MANY = 0.3
_A_MIX_UP = 0.8
_RARITY = 0.25
_COMMONEST = 300
# A slip of the finger may change the sound a great deal, so its sound costs no more than this.
_A_SLIP, _A_LETTER_LEFT_OUT, _A_SWAP = 1.6, 0.9, 0.5
# What a word may cost. A longer one has more room for mistakes, and fewer neighbours.
_WITHIN, _WITHIN_A_LETTER = 2.0, 0.25
_WITHIN_IF_A_NAME = 2.0
_BEHIND_THE_BEST = 1.0
# The share of a difference that counts if the letters can be sounded out as the word.
_SOUNDED_OUT = 0.45
# So many of the commonest words are those that a child may be sounding out.
_FAMILIAR = 10000


@dataclass(frozen=True)
class _WordIndex:
    """In lower case and commonest first, with each word's consonants at the same place."""

    words: list[str]
    consonants: list[str]
    # The phones of the familiar words, each with a space after it.
    phones: list[str]
    # Each word as it is written, by its lower case.
    written: dict[str, str]


def corrections(word: str, language: Language) -> tuple[str, ...]:
    """Best first. Nothing for a word that is right, or that is far from every word."""
    typed, index = word.lower(), _index(language)
    if typed in common_words(language) or len(typed) < 2 or is_obscene(typed, language):
        return ()
    sounded_out = _sounded_out(typed, language)
    if typed in index.written:
        # A rare word is doubted only for a familiar one that sounds the same: "hart" for heart.
        alike = (p for p in sounded_out if index.phones[p] in _phones_of(typed) and word.islower())
        return tuple(index.written[index.words[place]] for place in alike)[:_MOST]
    limit = _WITHIN + _WITHIN_A_LETTER * len(typed)
    # The pronouncing dictionary holds many surnames and brands, but also "fone".
    if dictionary.looked_up(typed) or _is_compound(typed, language):
        limit = _WITHIN_IF_A_NAME
    if word.istitle():
        limit = min(limit, _WITHIN_IF_A_NAME + _WITHIN_A_LETTER * len(typed) / 2)
    costs = sorted(
        (_cost(typed, place, language, place in sounded_out), index.words[place])
        for place in _shortlist(typed, language).union(sounded_out)
    )
    decent = [(cost, each) for cost, each in costs[: 3 * _MOST] if not is_obscene(each, language)]
    return tuple(
        index.written[each]
        for cost, each in decent[:_MOST]
        if cost <= min(limit, decent[0][0] + _BEHIND_THE_BEST)
    )


def _sounded_out(typed: str, language: Language) -> list[int]:
    """The places of the familiar words that these letters may stand for, sound by sound."""
    rules = language.data("spelling.sounding_out")
    pattern = ""
    for found in re.finditer("|".join(f"({letters})" for letters, *_ in rules), typed):
        _, *sounds = rules[(found.lastindex or 1) - 1]
        # Children leave out the nasal of "jump" or "went".
        pattern += "(?:(?:N|M|NG) )?" * (found.start() > 0 and found[0] in "bdgkpt")
        pattern += "(?:{})".format("|".join(f"{sound} ".lstrip() for sound in sounds))
    fits = re.compile(pattern).fullmatch
    return [place for place, phones in enumerate(_index(language).phones) if fits(phones)]


def _phones_of(word: str) -> list[str]:
    return ["".join(f"{phone} " for phone in way) for way in dictionary.looked_up(word)]


def _is_compound(typed: str, language: Language) -> bool:
    words = common_words(language)
    return any(typed[:cut] in words and typed[cut:] in words for cut in range(4, len(typed) - 3))


@lru_cache(maxsize=8)
def _readings(typed: str, language: Language) -> list[str]:
    """As typed, and then with each common mix-up undone: "bog" may be dog, and "wiv" with."""
    undone = [
        typed[: found.start()] + meant + typed[found.end() :]
        for written, meant in word_data.get(language, "spelling_help.mix_ups")
        for found in re.finditer(written, typed)
    ]
    return [typed, *undone][:_MOST_READINGS]


def _shortlist(typed: str, language: Language) -> set[int]:
    index = _index(language)
    outlines = {_consonants_of(way, language) for way in _readings(typed, language)}
    searches = [(typed, index.words), *((outline, index.consonants) for outline in outlines)]
    return {
        place
        for text, among in searches
        for *_, place in process.extract(
            text, among, scorer=OSA.distance, limit=_SHORTLIST, score_cutoff=1 + len(text) // 3
        )
    }


def _cost(typed: str, place: int, language: Language, is_sounded_out: bool) -> float:
    difference = min(
        _difference(way, place, language) + _A_MIX_UP * (way != typed)
        for way in _readings(typed, language)
    )
    if is_sounded_out:
        difference *= _SOUNDED_OUT
    return difference + _RARITY * log(max(place, _COMMONEST) / _COMMONEST)


def _difference(typed: str, place: int, language: Language) -> float:
    index = _index(language)
    word, ones, others = (
        index.words[place],
        _consonants_of(typed, language),
        index.consonants[place],
    )
    sound = word_sounds(typed, language)[0]
    traits = min(Levenshtein.distance(sound, other) for other in word_sounds(word, language))
    by_sound = (
        _ANOTHER_SOUND * (traits > 0)
        + _A_SOUND_TRAIT * traits
        + _A_CONSONANT * OSA.distance(ones, others)
        + _THE_FIRST_SOUND * (ones[:1] != others[:1] and typed[0] != word[0])
    )
    letters = OSA.distance(typed, word)
    if letters <= 1:
        by_sound = min(by_sound, letters * _slip(typed, word))
    # People leave letters out far more often than they add them.
    too_many = max(0, len(typed) - len(word))
    return _A_LETTER * min(letters, _MOST_LETTERS) + by_sound + _A_LETTER_TOO_MANY * too_many


def _slip(typed: str, word: str) -> float:
    if sorted(typed) == sorted(word):
        return _A_SWAP
    return _A_LETTER_LEFT_OUT if typed[0] == word[0] and len(typed) < len(word) else _A_SLIP


@lru_cache(maxsize=64)
def _consonants_of(typed: str, language: Language) -> str:
    return _consonants(dictionary.pronounce(typed, language)[0], language)


def _consonants(phones: tuple[str, ...], language: Language) -> str:
    marks = _consonant_marks(language)
    return "".join([marks.get(phone, "") for phone in phones])


@cache
def _consonant_marks(language: Language) -> dict[str, str]:
    rows = (row.split() for row in word_data.get(language, "spelling_help.consonants"))
    return {phone: mark for mark, *phones in rows for phone in phones}


@cache
def _index(language: Language) -> _WordIndex:
    written: dict[str, str] = {}
    listed = (*common_words(language), *word_data.get(language, "spelling_help.names"))
    for word in (*listed, *word_list(language, "rarer-words"), *meanings(language, "short_forms")):
        written.setdefault(word if word.islower() else word.lower(), word)
    said = {word: _consonants(way, language) for word, way in dictionary.usual_sounds(written)}
    # A rare word that may be rude, or that the pronouncing dictionary lacks, is never offered.
    rude = re.compile(
        "|".join(w for w in word_data.get(language, "family.obscene") if len(w) > 3) or "$^"
    )
    offered = {word for word in said if not rude.search(word)}.union(map(str.lower, listed))
    words = [word for word in written if word in offered]
    consonants = [said[word] if word in said else _consonants_of(word, language) for word in words]
    phones = [next(iter(_phones_of(word)), "") for word in words[:_FAMILIAR]]
    return _WordIndex(words, consonants, phones, written)
