"""Chinese is spelled by naming a word for each character: 大桥的桥."""

import re
from functools import cache

from moderator.language import Language
from moderator.words import pinyin
from moderator.words.family import is_obscene
from moderator.words.lore import common_words, fact
from moderator.words.sounds import distance, method, word_sounds
from moderator.words.wordings import HAN

_LONGEST_EXAMPLE = 8
_SAME_SYLLABLE = 0.25
_EXAMPLES_KEPT = 4


def described(text: str, language: Language) -> str:
    """The characters that a text describes, or nothing if it is not such a description."""
    link = fact(language, "characters.of", "")
    if not link or link not in text:
        return ""
    rest = "".join(HAN.findall(text))
    found = ""
    while step := _first_described(rest, link, language):
        character, rest = step
        found += character
    return found


def describe(text: str, language: Language) -> dict[int, str]:
    """How to tell each Chinese character in a text, by its place."""
    if method(language) != "pinyin":
        return {}
    return {
        run.start() + place: _tell(character, sound, run[0], language)
        for run in re.finditer(f"{HAN.pattern}+", text)
        for place, (character, sound) in enumerate(
            zip(run[0], pinyin.syllables(run[0]), strict=False)
        )
    }


def _first_described(text: str, link: str, language: Language) -> tuple[str, str] | None:
    """The example decides, since the lone character is often written as a sound-alike."""
    places = [p for p in range(1, min(len(text) - 1, _LONGEST_EXAMPLE + 1)) if text[p] == link]
    for place in places:
        example, said = text[:place], text[place + 1]
        heard = word_sounds(said, language)
        away, character = min(
            (-1.0 if each == said else distance(heard, word_sounds(each, language)), each)
            for each in example
        )
        if away <= _SAME_SYLLABLE:
            return character, text[place + 2 :]
    # Told by its parts, as in 三点水的河.
    return (text[places[0] + 1], text[places[0] + 2 :]) if places else None


def _tell(character: str, sound: str, within: str, language: Language) -> str:
    for word in _examples(language).get(character, "").split():
        there = pinyin.syllables(word)[word.index(character)]
        fits = pinyin.toneless(there) == pinyin.toneless(sound)
        if fits and word != within and not is_obscene(word, language):
            return language.say("words.characters.by_word", word=word, character=character)
    if not sound[-1].isdigit():
        return character
    tone = fact(language, "characters.tones")[int(sound[-1]) - 1]
    letters = " ".join(pinyin.toneless(sound).upper())
    return language.say("words.characters.by_sound", character=character, pinyin=letters, tone=tone)


@cache
def _examples(language: Language) -> dict[str, str]:
    examples: dict[str, str] = {}
    for word in common_words(language):
        for character in set(word) if len(set(word)) > 1 else ():
            if examples.get(character, "").count(" ") < _EXAMPLES_KEPT:
                examples[character] = f"{examples.get(character, '')} {word}"
    return examples
