"""Spelling aloud, in both directions."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from moderator.games.text import LONGEST_TEXT, tidy, written_form
from moderator.language import Language
from moderator.words import characters
from moderator.words.alphabet import Letter, read_letters
from moderator.words.lore import common_words, fact, listed, meanings
from moderator.words.wordings import HAN, some_of

_MOST = 5
_MOST_TEXTS = 8
_MOST_WAYS = 32
_LONGEST_INITIALS = 3


@dataclass(frozen=True)
class Spelling:
    ways: tuple[str, ...] = ()
    # False where the text may just as well be itself: "Jay Z", "hotel India".
    sure: bool = False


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


def spelling_in(text: str, language: Language) -> Spelling:
    """What a text spells, if anything, when nobody was asked to spell."""
    if described := characters.described(text, language, strictly=True):
        return Spelling((described,), sure=True)
    steps = read_letters(text, language, by_sound=False)
    kinds = [step.kind for step in steps]
    if len(steps) < 2 or "word" in kinds or not (ways := ways_to_join(steps, language)):
        return Spelling()
    telling = sum(_is_only_a_letter(step, language) for step in steps)
    everyday = len(steps) > 2 and is_everyday(ways[0], language)
    if not telling or ("misheard" in kinds and not everyday):
        return Spelling()
    if not ways[0].replace(" ", "").isalpha() and not everyday:
        # R2-D2 stays as it was written, and "r two d two" may be the same.
        return Spelling((ways[0].upper(),) if " " in text else ())
    if "misheard" in kinds:
        return Spelling(tuple(ways[:2]), sure=telling > 1)
    return Spelling(tuple(ways[:2]), sure=len(steps) > 2 or set(kinds) == {"letter"})


def spell_out(text: str, language: Language, examples: bool = True) -> str:
    """For a voice to read. Capitals and commas make voices name a letter, even a lone A.

    A guesser must get no `examples`: a word that tells a Chinese character is one more clue.
    """
    text = tidy(text[:LONGEST_TEXT])
    told = characters.describe(text, language, examples)
    steps = (told.get(place) or _name(mark, language) for place, mark in enumerate(text))
    return str(fact(language, "spelling.pause", ", ")).join(filter(None, steps))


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


def _is_only_a_letter(step: Letter, language: Language) -> bool:
    """Unlike "a", "you" and "see", which make sentences too."""
    said = step.said.lower()
    if step.kind == "code":
        return True
    is_word = is_everyday(said, language) or said in listed(language, "spoken.lead_ins")
    return step.kind != "misheard" and not said.isdigit() and not is_word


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
