"""Words that no listener can tell apart."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import chain, islice, product

from moderator.language import Language
from moderator.words import word_data
from moderator.words.family import is_obscene
from moderator.words.sounds import dictionary, pinyin
from moderator.words.sounds.distance import method, sounds
from moderator.words.word_data import common_words, space
from moderator.words.wordings import Words, bare_words, letters

_MOST = 4


def homophones(text: str, language: Language, any_tone: bool = False) -> tuple[str, ...]:
    """Everyday words that are said just as the text is, commonest first."""
    words = bare_words(text)
    if not 0 < len(words) <= 2:
        return ()
    index = by_sound(language)
    found = {word for key in _keys(words, language) for word in index.get(key, "").split()}
    found.discard(space(language).join(words))
    if method(language) == "pinyin" and not any_tone:
        tones = pinyin.syllables(letters(words))
        found = {word for word in found if pinyin.syllables(word) == tones}
    decent = (word for word in found if not is_obscene(word, language))
    return tuple(sorted(decent, key=common_words(language).__getitem__)[:_MOST])


def from_pinyin(text: str, language: Language) -> tuple[str, ...]:
    """Everyday words for pinyin, commonest first. Spaces and tones may be left out."""
    typed = re.sub("[1-5]", "", letters(bare_words(re.sub("[üǖǘǚǜ]", "v", text))))
    found = (
        word
        for sound, words in by_sound(language).items()
        if sound.replace(" ", "") == typed
        for word in words.split()
        if not is_obscene(word, language)
    )
    return tuple(sorted(found, key=common_words(language).__getitem__))


def sound_alike(one: str, other: str, language: Language) -> bool:
    """Whether a listener would need the spelling to tell two texts apart."""
    if letters(bare_words(one)) == letters(bare_words(other)):
        return bool(bare_words(one))
    return not sounds(one, language).isdisjoint(sounds(other, language))


@cache
def by_sound(language: Language) -> dict[str, str]:
    """Everyday words under their sound, with spaces between them to save memory."""
    everyday = set(
        islice(common_words(language), word_data.get(language, "sounds.homophones_among", 0))
    )
    pairs: Iterable[tuple[str, Iterable[str]]] = ()
    if method(language) == "cmudict":
        pairs = dictionary.usual_sounds(everyday)
    elif method(language) == "pinyin":
        pairs = ((word, pinyin.one_by_one(word)) for word in everyday)
    index: dict[str, str] = {}
    for word, phones in pairs:
        key = " ".join(phones)
        index[key] = f"{index[key]} {word}" if key in index else word
    return index


def _keys(words: Words, language: Language) -> list[str]:
    if method(language) == "pinyin":
        return [" ".join(way) for way in pinyin.readings(letters(words))]
    if method(language) == "cmudict":
        choices = [dictionary.looked_up(word, stressed=True) for word in words]
        return [" ".join(chain(*way)) for way in product(*choices)]
    return []
