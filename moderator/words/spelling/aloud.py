"""Spelling aloud, in both directions."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from moderator.games.text import LONGEST_TEXT, tidy, written_form
from moderator.language import Language
from moderator.words import word_data
from moderator.words.family import is_obscene
from moderator.words.spelling import characters
from moderator.words.spelling.alphabet import Letter, opens_with_a_letter, read_letters
from moderator.words.word_data import common_words, listed, meanings
from moderator.words.wordings import HAN, some_of

_MOST = 5
_MOST_TEXTS = 8
_MOST_WAYS = 32
_LONGEST_INITIALS = 3
# Any other mark, as in M*A*S*H or R&B, belongs to the name.
_ONLY_LETTERS = re.compile(r"[\w ,.'’，。、-]+[?!]?")


@dataclass(frozen=True)
class Spelling:
    ways: tuple[str, ...] = ()
    # False where the text may just as well be itself: "Jay Z", "hotel India".
    sure: bool = False


def spelled(texts: Sequence[str], language: Language) -> tuple[str, ...]:
    """What somebody who was asked to spell may have spelled, best first."""
    spellings: list[str] = []
    whole_words: list[str] = []
    for text in texts[:_MOST_TEXTS]:
        text = tidy(text[: 5 * LONGEST_TEXT])
        if described := characters.described(text, language):
            spellings.append(described)
            continue
        steps = _without_the_word_itself(read_letters(text, language))
        has_letters = any(step.kind != "word" or step.said.isupper() for step in steps)
        (spellings if has_letters else whole_words).extend(ways_to_join(steps, language))
    # The first stays near the top even if it is no word: names and misspellings are spelled too.
    everyday = [way for way in spellings if is_everyday(way, language)]
    ranked = [*everyday[:1], *spellings[:1], *everyday, *whole_words[:1]]
    ranked += [] if everyday else _nearby_words(spellings[:2], language)
    best: dict[str, str] = {}
    for way in (*ranked, *spellings, *whole_words):
        best.setdefault(written_form(way), way)
    return tuple(best.values())[:_MOST]


def spelling_in(text: str, language: Language) -> Spelling:
    """What a text spells, if anything, when nobody was asked to spell."""
    if described := characters.described(text, language, strictly=True):
        return Spelling((described,), sure=True)
    if not opens_with_a_letter(text, language) or not _ONLY_LETTERS.fullmatch(text):
        return Spelling()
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
    return _pause(language).join(filter(None, steps))


def ways_to_join(steps: Sequence[Letter], language: Language) -> list[str]:
    """The likeliest first, where an everyday word is likelier than anything else."""
    ways = [tidy("".join(marks)) for marks in some_of([step.marks for step in steps], _MOST_WAYS)]
    # Clean letters can join into something that is not: the P of "ship" is easily heard as a T.
    ways = [way for way in ways if not is_obscene(way, language)]
    everyday = [way for way in ways if is_everyday(way, language)]
    return [
        way if way in everyday or len(way) > _LONGEST_INITIALS else way.upper()
        for way in dict.fromkeys([*everyday, *ways[:2]])
        if 0 < len(way) <= LONGEST_TEXT
    ]


def is_everyday(text: str, language: Language) -> bool:
    return all(word in common_words(language) for word in re.split("[ -]", text))


def _nearby_words(spellings: Sequence[str], language: Language) -> list[str]:
    """B and D, or M and N, are easily misheard, so words a letter or two away are offered."""
    words = common_words(language)
    found = [
        (away, words[word], word)
        for spelling in spellings
        if spelling.isascii() and len(spelling) > _LONGEST_INITIALS
        for word, away, _ in process.extract(
            spelling, words.keys(), scorer=OSA.distance, score_cutoff=1 + (len(spelling) > 5)
        )
    ]
    return [word for *_, word in sorted(found) if not is_obscene(word, language)][:3]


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
    base, *accents = list(unicodedata.normalize("NFD", mark))
    if accents and all(accent in names for accent in accents):
        return _pause(language).join([base.upper(), *(names[accent][0] for accent in accents)])
    if mark.isalnum():
        return mark.upper() if len(mark.upper()) == 1 else mark
    return str(word_data.get(language, "spelling.symbol", mark))


def _pause(language: Language) -> str:
    return str(word_data.get(language, "spelling.pause", ", "))
