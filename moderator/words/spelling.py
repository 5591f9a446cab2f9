"""Spelling aloud, in both directions."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from moderator.games.text import LONGEST_TEXT, tidy, written_form
from moderator.language import Language
from moderator.words import characters
from moderator.words.lore import common_words, fact, listed, meanings, names_for, space
from moderator.words.phrases import any_of
from moderator.words.sounds import distance, sounds
from moderator.words.wordings import HAN, some_of

_MOST = 5
_MOST_TEXTS = 8
_MOST_WAYS = 32
_LETTER_WITHIN = 0.4
_LONGEST_INITIALS = 3
_TOKEN = r"\d|[^\W\d_]+(?:'[^\W\d_]+)*|&"


@dataclass(frozen=True)
class Letter:
    """One step of a spelling: what was said, and what it may stand for, likeliest first."""

    said: str
    marks: tuple[str, ...]
    # "letter", "code" (bravo), "name" (bee), "misheard" (be) or "word" (none of those).
    kind: str


def spelled(texts: Sequence[str], language: Language) -> tuple[str, ...]:
    """What somebody who was asked to spell may have spelled, best first."""
    ranked: list[tuple[tuple[bool, bool], str]] = []
    for text in texts[:_MOST_TEXTS]:
        text = tidy(text[: 10 * LONGEST_TEXT])
        if described := characters.described(text, language):
            ranked.append(((False, False), described))
            continue
        steps = _without_the_word_itself(read_letters(text, language))
        whole_words = any(step.kind == "word" and not step.said.isupper() for step in steps)
        for way in ways_to_join(steps, language):
            ranked.append(((whole_words, not is_everyday(way, language)), way))
    ranked.sort(key=lambda each: each[0])
    best = {written_form(way): way for _, way in reversed(ranked)}
    return tuple(dict.fromkeys(best[written_form(way)] for _, way in ranked))[:_MOST]


def spell_out(text: str, language: Language) -> str:
    """For a voice to read. Capitals and commas make voices name a letter, even a lone A."""
    text = tidy(text[:LONGEST_TEXT])
    told = characters.describe(text, language)
    steps = (told.get(place) or _name(mark, language) for place, mark in enumerate(text))
    return str(fact(language, "spelling.pause", ", ")).join(filter(None, steps))


def read_letters(text: str, language: Language, by_sound: bool = True) -> list[Letter]:
    tokens = _tokens(language).findall(text.replace("’", "'"))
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
                marks = (*fact(language, "spelling.double_u"), *marks)
            steps.append(Letter(token, marks, step.kind))
            repeats = 1
    return steps


def ways_to_join(steps: Sequence[Letter], language: Language) -> list[str]:
    """The likeliest first, where an everyday word is likelier than anything else."""
    ways = [tidy("".join(marks)) for marks in some_of([step.marks for step in steps], _MOST_WAYS)]
    everyday = [way for way in ways if is_everyday(way, language)]
    return [
        way if way in everyday or len(way) > _LONGEST_INITIALS else way.upper()
        for way in dict.fromkeys([*everyday, *ways[:2]])
        if 0 < len(way) <= LONGEST_TEXT
    ]


def is_everyday(text: str, language: Language) -> bool:
    return all(word in common_words(language) for word in re.split("[ -]", text))


def _letter(token: str, word: str, language: Language, by_sound: bool) -> Letter:
    if len(word) == 1 and not HAN.match(word):
        return Letter(token, (word,), "letter")
    for kind in ("code", "name", "misheard"):
        if marks := names_for(language, f"spelling.{kind}").get(word):
            # Whisper runs letters together in capitals: "F L OUR" has no R for "our".
            run_together = (word,) if token.isupper() and kind != "code" else ()
            return Letter(token, (*run_together, *marks), kind)
    nearest = _nearest_letter(word, language) if by_sound and not token.isupper() else ()
    return Letter(token, (*nearest, word), "word")


def _nearest_letter(word: str, language: Language) -> tuple[str, ...]:
    if HAN.match(word):
        return ()
    names = names_for(language, "spelling.code") | names_for(language, "spelling.name")
    heard = sounds(word, language)
    away, name = min(
        ((distance(heard, sounds(name, language), _LETTER_WITHIN), name) for name in names),
        default=(1.0, ""),
    )
    return names[name][:1] if away <= _LETTER_WITHIN else ()


def _introduces_example(word: str, following: str, last: Letter, language: Language) -> bool:
    if word in listed(language, "spelling.as_in"):
        return True
    # "B for boy", but not the 4 of "B four U".
    fits = len(following) > 2 and following.lower().startswith(last.marks[0][:1])
    return fits and word in listed(language, "spelling.for")


def _without_the_word_itself(steps: list[Letter]) -> list[Letter]:
    """People say the word before or after they spell it, and recognisers may write only that."""
    is_word = [step.kind == "word" and not step.said.isupper() for step in steps]
    if all(is_word):
        gap = "" if any(HAN.match(step.said) for step in steps) else " "
        said = gap.join(step.said for step in steps)
        return [Letter(said, (said.lower(),), "word")] if steps else []
    start, end = 0, len(steps)
    while is_word[start] and len(steps[start].said) > 3:
        start += 1
    while is_word[end - 1] and len(steps[end - 1].said) > 3:
        end -= 1
    return steps[start:end] if end - start > 1 else steps


@cache
def _tokens(language: Language) -> re.Pattern[str]:
    tables = (names_for(language, f"spelling.{key}") for key in ("code", "name", "misheard"))
    known = [*(name for table in tables for name in table), *listed(language, "spelling.as_in")]
    known += listed(language, "spelling.ignored")
    if not space(language):
        han = any_of((name for name in known if HAN.match(name)), language)
        return re.compile(rf"{han}|[xX][- ]ray|{HAN.pattern}|[A-Za-z]+|{_TOKEN}")
    long = (name.replace(" ", "[ -]") for name in sorted(known, key=len)[::-1] if " " in name)
    return re.compile(rf"\b(?:{'|'.join(long) or '(?!)'})\b|{_TOKEN}", re.IGNORECASE)


def _name(mark: str, language: Language) -> str:
    names = meanings(language, "spelling.marks")
    if mark in names:
        return names[mark][0]
    base, *accents = unicodedata.normalize("NFD", mark)
    if accents and all(accent in names for accent in accents):
        return " ".join([base.upper(), *(names[accent][0] for accent in accents)])
    if mark.isalnum():
        return mark.upper() if len(mark.upper()) == 1 else mark
    return str(fact(language, "spelling.symbol", mark))
