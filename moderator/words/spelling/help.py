"""The private question that a typed clue, card or guess draws before it is handed in.

It is given the text and the language alone, so it can tell nothing of a target or another clue.
"""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from moderator.games.text import LONGEST_TEXT, tidy
from moderator.language import Language
from moderator.words.sounds.distance import method
from moderator.words.sounds.homophones import from_pinyin
from moderator.words.spelling.misspellings import corrections
from moderator.words.word_data import listed
from moderator.words.wordings import HAN, some_of

_MOST = 4
_MOST_WORDS = 8
_LONGEST_INITIALS = 4
# Not beside a digit or an accent, and without the 's of a possessive.
_WORD = re.compile(r"(?<![\w'])[A-Za-z]+(?:'(?!s\b)[a-z]+)?(?!\w)")
# Keys that lie beside Enter and the letters, and belong inside no word.
_SLIP_INSIDE = re.compile(r"(?<=\w)[;\\\[\]`|=]+(?=\w)")
# Unicode's punctuation and signs. Emoji are symbols of another kind, and are no marks.
_MARKS = ("Pc", "Pd", "Ps", "Pe", "Pi", "Pf", "Po", "Sc", "Sk", "Sm")
_EMOJI_FROM = "\U0001f000"
_BRACKETED = re.compile(r"\w.*[(（]\w.*[)）]")
_AMOUNT = re.compile(r"[$£€¥#-]?\d(?:.*\d)?%?")


@dataclass(frozen=True)
class Doubt:
    kind: Literal["misspelled", "stray_mark", "article", "other_script"]
    # Whole texts to hand in instead, best first.
    alternatives: tuple[str, ...]

    def question(self, language: Language) -> str:
        key = self.kind if self.alternatives else "other_script_alone"
        first = self.alternatives[0] if self.alternatives else ""
        return language.say(f"words.spelling_help.{key}", text=first)


def doubt(text: str, language: Language, *, misspellings: bool = True) -> Doubt | None:
    """`misspellings` is for a player who asked for help. The other questions are for everyone."""
    text = tidy(text)
    if len(text) > LONGEST_TEXT:
        return None
    bare = _without_stray_marks(text, language)
    if method(language) == "pinyin" and re.search("[A-Za-z]", text) and not HAN.search(text):
        return Doubt("other_script", from_pinyin(bare, language)[:_MOST])
    if misspellings and method(language) == "cmudict" and (ways := _respelled(bare, language)):
        return Doubt("misspelled", ways)
    article, _, word = bare.partition(" ")
    if article.lower() in listed(language, "spoken.dropped_articles") and _is_plain_word(word):
        return Doubt("article", (word,))
    return Doubt("stray_mark", (bare,)) if bare != text else None


def _is_plain_word(text: str) -> bool:
    return text.isalpha() and text.islower()


def _without_stray_marks(text: str, language: Language) -> str:
    """Any mark at either end would count, so only those that plainly belong are left."""
    marks = {each for each in text if unicodedata.category(each) in _MARKS and each < _EMOJI_FROM}
    bare = text.strip("".join(marks) + " ")
    if not bare or _BRACKETED.fullmatch(text) or _AMOUNT.fullmatch(text):
        return text
    last = bare.split()[-1].lower()
    is_shortened = "." in last or last in listed(language, "abbreviations")
    return text if is_shortened and text == f"{bare}." else _SLIP_INSIDE.sub("", bare)


def _respelled(text: str, language: Language) -> tuple[str, ...]:
    plain = text.replace("’", "'")
    words = _WORD.findall(plain)
    if len(words) > _MOST_WORDS:
        return ()
    choices = [_choices(word, language) for word in words]
    if not any(choices):
        return ()
    between = _WORD.split(plain)
    ways = some_of([each or [word] for each, word in zip(choices, words, strict=True)], _MOST)
    return tuple(
        "".join(gap + word for gap, word in zip(between, (*way, ""), strict=True)) for way in ways
    )


def _choices(word: str, language: Language) -> list[str]:
    if word.isupper() and len(word) <= _LONGEST_INITIALS and not re.search("[AEIOU]", word[1:]):
        return []
    found = corrections(word, language)
    if word.isupper():
        return [each.upper() for each in found]
    return [each[0].upper() + each[1:] if word[0].isupper() else each for each in found]
