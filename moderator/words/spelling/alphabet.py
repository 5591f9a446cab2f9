"""Letters as people say them, and as recognisers write them down."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from moderator.language import Language
from moderator.words import word_data
from moderator.words.phrases.templates import any_of
from moderator.words.sounds.distance import distance, sounds
from moderator.words.word_data import listed, names_for, space
from moderator.words.wordings import HAN

_KINDS = ("code", "name", "misheard")
_MOST_TOKENS = 100
_LETTER_WITHIN = 0.4
_TOKEN = r"\d|[^\W\d_]+(?:'[^\W\d_]+)*|&"


@dataclass(frozen=True)
class Letter:
    """One step of a spelling: what was said, and what it may stand for, likeliest first."""

    said: str
    marks: tuple[str, ...]
    # "letter", "code" (bravo), "name" (bee), "misheard" (be) or "word" (none of those).
    kind: str


def read_letters(text: str, language: Language, by_sound: bool = True) -> list[Letter]:
    tokens = _tokens(language).findall(text.replace("’", "'"))[:_MOST_TOKENS]
    if by_sound:
        tokens = _with_code_words_mended(tokens, language)
    steps: list[Letter] = []
    repeats = 1
    example_follows = False
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        word = " ".join(re.findall(_TOKEN, token.lower()))
        if example_follows and steps:
            # The example is easier to hear than the letter, so it decides.
            steps[-1] = Letter(token, (word[0] * len(steps[-1].marks[0][:2]),), "code")
            example_follows = False
        elif steps and following and _introduces_example(word, following, steps[-1], language):
            example_follows = True
        elif following and word in names_for(language, "spelling.repeats"):
            repeats = int(names_for(language, "spelling.repeats")[word][0])
        elif word not in listed(language, "spelling.ignored"):
            step = _letter(token, word, language, by_sound)
            marks = tuple(mark * repeats for mark in step.marks)
            if repeats == 2 and step.marks[0] == "u":
                marks = (*word_data.get(language, "spelling.double_u"), *marks)
            steps.append(Letter(token, marks, step.kind))
            repeats = 1
    return steps


def opens_with_a_letter(text: str, language: Language) -> bool:
    """A quick way to rule out most texts, which are not spellings."""
    first = _tokens(language).search(text.replace("’", "'"))
    word = first[0].lower().replace("-", " ") if first else ""
    return word in _vocabulary(language) or (len(word) == 1 and not HAN.match(word))


def _letter(token: str, word: str, language: Language, by_sound: bool) -> Letter:
    if len(word) == 1 and not HAN.match(word):
        return Letter(token, (word,), "letter")
    for kind in _KINDS:
        if marks := names_for(language, f"spelling.{kind}").get(word):
            # Whisper runs letters together in capitals: "F L OUR" has no R for "our".
            run_together = (word,) if token.isupper() and kind != "code" else ()
            return Letter(token, (*run_together, *marks), kind)
    nearest = _nearest_letter(word, language) if by_sound and not token.isupper() else ()
    return Letter(token, (*nearest, word), "word")


def _with_code_words_mended(tokens: list[str], language: Language) -> list[str]:
    """Vosk breaks up the rarer NATO words: "dealt her" for delta."""
    codes = names_for(language, "spelling.code")
    if not any(token.lower() in codes for token in tokens):
        return tokens
    mended: list[str] = []
    for token in tokens:
        pair = [*mended[-1:], token]
        if len(pair) == 2 and not any(part.lower() in codes or part.isupper() for part in pair):
            whole = _nearest(" ".join(pair), codes, language)
            if whole:
                mended[-1] = whole
                continue
        mended.append(token)
    return mended


def _nearest_letter(word: str, language: Language) -> tuple[str, ...]:
    names = names_for(language, "spelling.code") | names_for(language, "spelling.name")
    letters = [name for name, marks in names.items() if marks[0].isalpha()]
    return names.get(_nearest(word, letters, language), ())[:1]


def _nearest(said: str, names: Iterable[str], language: Language) -> str:
    if HAN.match(said):
        return ""
    heard = sounds(said, language)
    away, name = min(
        ((distance(heard, sounds(name, language), _LETTER_WITHIN), name) for name in names),
        default=(1.0, ""),
    )
    return name if away <= _LETTER_WITHIN else ""


def _introduces_example(word: str, following: str, last: Letter, language: Language) -> bool:
    if word in listed(language, "spelling.as_in"):
        return True
    # "B for boy", but not the 4 of "B four U".
    fits = len(following) > 2 and following.lower().startswith(last.marks[0][:1])
    return fits and word in listed(language, "spelling.for")


@cache
def _vocabulary(language: Language) -> frozenset[str]:
    tables = (names_for(language, f"spelling.{key}") for key in (*_KINDS, "repeats"))
    return listed(language, "spelling.as_in").union(listed(language, "spelling.ignored"), *tables)


@cache
def _tokens(language: Language) -> re.Pattern[str]:
    known = sorted(_vocabulary(language))
    if not space(language):
        han = any_of((name for name in known if HAN.match(name)), language)
        return re.compile(rf"{han}|[xX][- ]ray|{HAN.pattern}|[A-Za-z]+|{_TOKEN}")
    long = (name.replace(" ", "[ -]") for name in sorted(known, key=len)[::-1] if " " in name)
    return re.compile(rf"\b(?:{'|'.join(long) or '(?!)'})\b|{_TOKEN}", re.IGNORECASE)
