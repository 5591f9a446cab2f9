"""Texts compared by how they sound."""

import re
from collections.abc import Sequence

from moderator.language import Language
from moderator.words.sounds.distance import distance, sounds
from moderator.words.word_data import common_words

# "Mrs." and initials are shorter.
_STOP_AT_A_PAUSE = re.compile(r"(?<=[^\W\d]{4})\.+(?= )")


def as_written(sentence: str, language: Language) -> str:
    """As a player would write it: no stop where a title has a pause, no capital on a plain word."""
    text = _STOP_AT_A_PAUSE.sub("", sentence)
    return text.lower() if len(text) > 1 and text.lower() in common_words(language) else text


def spoken_form(text: str) -> str:
    """The same for texts that differ only in what cannot be heard: case, spaces, punctuation."""
    return "".join(filter(str.isalnum, text.lower()))


def same_sound(text: str, choices: Sequence[str], language: Language) -> str | None:
    """The choice that this text is, spelling aside."""
    key = spoken_form(text)
    if exact := next((choice for choice in choices if spoken_form(choice) == key), None):
        return exact
    heard = sounds(text, language)
    return next((each for each in choices if not heard.isdisjoint(sounds(each, language))), None)


def same_but_for_endings(text: str, choices: Sequence[str], language: Language) -> str | None:
    """The choice that this text is, if its words may have gained an ending: "fixed seat three"."""
    endings = language.data("hearing.added_endings")

    def is_form_of(word: str, plain: str) -> bool:
        forms = (plain.removesuffix(end) + added for added, end in endings if plain.endswith(end))
        return word == plain or word in forms

    words = [spoken_form(word) for word in text.split()]
    for choice in choices:
        wanted = [spoken_form(word) for word in choice.split()]
        if len(words) == len(wanted) and all(map(is_form_of, words, wanted)):
            return choice
    return None


def nearest(
    texts: Sequence[str], choices: Sequence[str], language: Language, within: float = 0.7
) -> list[str]:
    """The choices, nearest first, of whose sound at most that share differs from some text's."""
    heard = {sound for text in texts if choices for sound in sounds(text, language)}
    apart = {choice: distance(heard, sounds(choice, language), within) for choice in choices}
    return sorted((choice for choice in apart if apart[choice] < 1), key=apart.__getitem__)
