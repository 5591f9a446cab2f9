"""Chinese is spelled by naming a word for each character: 大桥的桥."""

import re
from functools import cache
from itertools import islice

from moderator.language import Language
from moderator.words import word_data
from moderator.words.family import is_obscene
from moderator.words.sounds import pinyin
from moderator.words.sounds.distance import distance, method, word_sounds
from moderator.words.word_data import common_words, meanings
from moderator.words.wordings import HAN

_LONGEST_WORD = 4
_LONGEST_EXAMPLE = 8
_SAME_SYLLABLE = 0.25
# An example must be a word that everybody knows.
_FAMILIAR = 20_000
_EXAMPLES_KEPT = 16


def described(text: str, language: Language, strictly: bool = False) -> str:
    """The characters that a text describes, or nothing if it is not such a description.

    `strictly` is for a text that may be an ordinary phrase: 我的家 describes nothing.
    """
    link = word_data.get(language, "characters.of", "")
    if not link or link not in text:
        return ""
    rest = "".join(HAN.findall(text))
    found = ""
    while step := _first_described(rest, link, strictly, language):
        character, rest = step
        found += character
    return "" if strictly and rest else found


def describe(text: str, language: Language, examples: bool) -> dict[int, str]:
    """How to tell each Chinese character in a text, by its place."""
    if method(language) != "pinyin":
        return {}
    told = {}
    for run in re.finditer(f"{HAN.pattern}+", text):
        sounds = pinyin.syllables(run[0])
        for place, (character, sound) in enumerate(zip(run[0], sounds, strict=False)):
            by_word = _by_word(character, sound, run[0], language) if examples else ""
            told[run.start() + place] = by_word or _by_sound(character, sound, language)
    return told


def _first_described(
    text: str, link: str, strictly: bool, language: Language
) -> tuple[str, str] | None:
    """The example decides, since the lone character is often written as a sound-alike."""
    places = [p for p in range(2, min(len(text) - 1, _LONGEST_EXAMPLE + 1)) if text[p] == link]
    for place in places:
        example, said, rest = text[:place], text[place + 1], text[place + 2 :]
        if said in example:
            return said, rest
        heard = word_sounds(said, language)
        away, meant = min((distance(heard, word_sounds(c, language)), c) for c in example)
        if away <= _SAME_SYLLABLE and not strictly:
            return meant, rest
    # Told by its parts, as in 三点水的河.
    return (text[places[0] + 1], text[places[0] + 2 :]) if places and not strictly else None


def _by_word(character: str, sound: str, within: str, language: Language) -> str:
    # The word being spelled comes last: it does not help with its own sound-alikes.
    others = [word for word in _examples(language).get(character, "").split() if word != within]
    for word in (*others, within) if 1 < len(within) <= _LONGEST_WORD else others:
        there = pinyin.syllables(word)[word.index(character)]
        fits = pinyin.toneless(there) == pinyin.toneless(sound)
        if fits and not is_obscene(word, language):
            return language.say("words.characters.by_word", word=word, character=character)
    return ""


def _by_sound(character: str, sound: str, language: Language) -> str:
    if not sound[-1].isdigit():
        return ""
    # pypinyin writes ü as v.
    letters, names = pinyin.toneless(sound).upper(), meanings(language, "characters.letters")
    return language.say(
        "words.characters.by_sound",
        character=character,
        pinyin=" ".join(names.get(letter, (letter,))[0] for letter in letters),
        tone=word_data.get(language, "characters.tones")[int(sound[-1]) - 1],
    )


@cache
def _examples(language: Language) -> dict[str, str]:
    examples: dict[str, str] = {}
    familiar = islice(common_words(language), _FAMILIAR)
    for word in sorted(familiar, key=lambda word: len(word) > 2):
        for character in set(word) if len(set(word)) > 1 else ():
            if examples.get(character, "").count(" ") < _EXAMPLES_KEPT:
                examples[character] = f"{examples.get(character, '')} {word}"
    return examples
