"""Telling which player was named, though recognisers lack most names."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations

from moderator.games.text import LONGEST_TEXT, equal, tidy, written_form
from moderator.language import Language
from moderator.words import word_data
from moderator.words.phrases.set_phrases import framed
from moderator.words.phrases.templates import PAUSES
from moderator.words.sounds.distance import distance, sounds
from moderator.words.sounds.pinyin import simplified
from moderator.words.word_data import common_words, names_for
from moderator.words.wordings import bare_words, letters

_MOST_TEXTS = 6
# Distances run from 0, the same, to 1, nothing in common.
_NEAR_ENOUGH = 0.36
_NEAR_TIE = 0.08
_ALIKE = 0.17
_LATER_TEXT = 0.03
_PART_OF_NAME = 0.1
# So many of the commonest words are taken for a name only if they sound just like it.
EVERYDAY = 1500


def fitting_names(
    texts: Sequence[str], names: Sequence[str], language: Language
) -> tuple[int, ...]:
    """Which names the texts, best first, may stand for. More than one where they nearly tie."""
    heard = [mentions(text, language) for text in texts[:_MOST_TEXTS]]
    if not heard or not names:
        return ()
    for mention in heard[0]:
        if any(equal(mention, name) for name in names):
            # A recogniser's spelling is no reason to take John for Jon.
            alike = (_distance(mention, name, language) == 0 for name in names)
            return tuple(place for place, is_alike in enumerate(alike) if is_alike)
    distances = [
        min(
            (
                _distance_to_name(mention, name, language) + rank * _LATER_TEXT
                for rank, named in enumerate(heard)
                for mention in named
            ),
            default=1.0,
        )
        for name in names
    ]
    if (best := min(distances)) > _NEAR_ENOUGH:
        return ()
    return tuple(place for place, each in enumerate(distances) if each - best < _NEAR_TIE)


def numbered_seat(text: str, players: Sequence[str], language: Language) -> int | None:
    """The seat that "seat three" means, taken or not, unless those words are somebody's name."""
    for mention in mentions(text, language):
        seat = _seats(language).get(letters(bare_words(simplified(mention))))
        if seat is not None and not any(equal(mention, name) for name in players):
            return seat
    return None


def alike_names(names: Sequence[str], language: Language) -> list[tuple[str, str]]:
    """The pairs that would be mixed up by ear."""
    return [
        (one, other)
        for one, other in combinations(names, 2)
        if equal(one, other)
        or distance(_sounds(one, language), _sounds(other, language), _ALIKE) <= _ALIKE
    ]


def mentions(text: str, language: Language) -> list[str]:
    """The text, and the name within it if it is something like "it's Sam's card"."""
    found = [tidy(text[:LONGEST_TEXT]).strip(PAUSES)]
    for key in ("names.before", "names.after"):
        found += [inside for each in found for _, inside in framed(key, each, language)]
    return list(dict.fromkeys(filter(None, found)))


def _distance_to_name(mention: str, name: str, language: Language) -> float:
    words = bare_words(name)
    parts = [part for part in words if len(part) > 1][:4] if len(words) > 1 else []
    ways = [(name, 0.0), *((part, _PART_OF_NAME) for part in parts)]
    apart = [(_distance(mention, way, language), cost) for way, cost in ways]
    # "No" and "so" are far likelier to be themselves than to be Bo.
    is_talk = common_words(language).get(written_form(mention), EVERYDAY) < EVERYDAY
    return min((each + cost for each, cost in apart if not (is_talk and each)), default=1.0)


def _distance(one: str, other: str, language: Language) -> float:
    by_sound = distance(_sounds(one, language), _sounds(other, language))
    by_spelling = distance([_romanised(one)], [_romanised(other)])
    # Spelling rescues a name that the rules mispronounce, but never parts Jon from John.
    return min(by_sound, by_spelling * 1.5)


@lru_cache(maxsize=512)
def _sounds(name: str, language: Language) -> frozenset[str]:
    return sounds(name, language) or sounds(_romanised(name), language)


@lru_cache(maxsize=512)
def _romanised(name: str) -> str:
    """In Latin letters. A name that is only an emoji goes by what the emoji is called."""
    from anyascii import anyascii

    plain = letters(bare_words(name)) or name[:LONGEST_TEXT]
    return letters(bare_words(anyascii(plain))) or plain


@cache
def _seats(language: Language) -> dict[str, int]:
    misheard = names_for(language, "names.seats")
    forms = [form.replace("*", "{number}") for form in word_data.get(language, "names.seat_forms")]
    seats: dict[str, int] = {}
    for number, word in enumerate(language.data("commands.numbers")[1:], start=1):
        ways = [word, str(number), *(way for way, meant in misheard.items() if word in meant)]
        for form in (*language.data("commands.seat_numbers"), *forms):
            seats |= {letters(bare_words(form.format(number=way))): number - 1 for way in ways}
    return seats
