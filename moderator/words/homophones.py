"""Words that no listener can tell apart."""

from functools import cache

from moderator.language import Language
from moderator.words import dictionary, pinyin
from moderator.words.family import is_obscene
from moderator.words.lore import common_words
from moderator.words.sounds import method, sounds
from moderator.words.wordings import HAN, bare_words, letters

_MOST = 4


def homophones(text: str, language: Language) -> tuple[str, ...]:
    """Everyday words that are said just as the text is, commonest first."""
    words = bare_words(text)
    if not 0 < len(words) <= 2:
        return ()
    index = by_sound(language)
    found = {word for key in _keys(words, language) for word in index.get(key, "").split()}
    others = (word for word in found - {" ".join(words)} if not is_obscene(word, language))
    return tuple(sorted(others, key=common_words(language).__getitem__)[:_MOST])


def sound_alike(one: str, other: str, language: Language) -> bool:
    """Whether a listener would need the spelling to tell two texts apart."""
    if letters(bare_words(one)) == letters(bare_words(other)):
        return bool(bare_words(one))
    return not sounds(one, language).isdisjoint(sounds(other, language))


@cache
def by_sound(language: Language) -> dict[str, str]:
    index: dict[str, str] = {}
    for word in common_words(language):
        for key in _keys((word,), language)[:1]:
            index[key] = f"{index[key]} {word}" if key in index else word
    return index


def _keys(words: tuple[str, ...], language: Language) -> list[str]:
    if method(language) == "pinyin" and HAN.match(words[0]):
        return ["".join(pinyin.syllables(letters(words)))]
    if method(language) == "cmudict":
        *before, last = (dictionary.looked_up(word) for word in words)
        if all(before):
            start = before[0][0] if before else ()
            return [" ".join(start + phones) for phones in last]
    return []
