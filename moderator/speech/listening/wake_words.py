"""Wake words in a text, and whether they address the moderator or only mention it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from moderator.language import Language
from moderator.speech.likeness import same_sound, spoken_form
from moderator.words.phrases.templates import PAUSES, fits
from moderator.words.sounds.distance import distance, sounds
from moderator.words.word_data import space

_Place = Literal["alone", "at the start", "at the end"]
_PLACES = {"alone": "(*)", "at the start": "(*) [{rest}]", "at the end": "[{rest}] (*)"}
_CLAUSE_END = re.compile(r"[,.!?:;…，。！？：；、]")
_SENTENCE_END = re.compile(r"[.!?…。！？]\s*(?=\w)")
# In words, or in characters where a language has no spaces.
_LONGEST_BEFORE_A_WAKE_WORD = 8


@dataclass(frozen=True)
class Mention:
    """A text, cut around a stretch that sounds like `meant`."""

    before: str
    written: str
    after: str
    meant: str

    @property
    def as_meant(self) -> str:
        """The whole text, with `meant` in the place of what was written."""
        return self.before + self.meant + self.after


def mentions(
    text: str, wanted: Iterable[str], language: Language, within: float = 0.0
) -> list[Mention]:
    """Each stretch of which at most that share of the sound differs from one of `wanted`."""
    pieces = _pieces(text, language)
    found = []
    for meant in wanted:
        sound, size = sounds(meant, language), len(_pieces(meant, language))
        for first, piece in enumerate(pieces):
            for last in pieces[max(first, first + size - 2) : first + size + 1]:
                apart = distance(sound, sounds(text[piece.start() : last.end()], language))
                if apart <= within:
                    found.append((apart, piece.start(), last.end(), meant))
    kept: list[tuple[int, int, str]] = []
    for _, start, end, meant in sorted(found):
        if all(end <= other_start or other_end <= start for other_start, other_end, _ in kept):
            kept.append((start, end, meant))
    return [Mention(text[:a], text[a:b], text[b:], meant) for a, b, meant in sorted(kept)]


def addressed_texts(
    text: str, wake_words: Sequence[str], language: Language, hints: Sequence[str] = ()
) -> list[str]:
    """What was said to the moderator, for each time that it was addressed. Each may be empty."""
    found = mentions(text, wake_words, language)
    said = []
    for mention, following in zip(found, [*found[1:], None], strict=False):
        after = mention.after[: -len(following.written + following.after) if following else None]
        words = _said_to(mention.before, after, language, hints)
        if words or (words is not None and not following):
            said.append(words)
    return said


def addressed_text(text: str, wake_words: Sequence[str], language: Language) -> str | None:
    """The last of them, or None if the moderator was not addressed."""
    return next(reversed(addressed_texts(text, wake_words, language)), None)


def is_listed(key: str, text: str, language: Language, where: _Place = "alone") -> bool:
    """Whether one of the wordings under that key in hearing.toml stands there in the text."""
    template = _PLACES[where].replace("*", "|".join(language.data(f"hearing.{key}")))
    return bool(fits([template], text.strip(PAUSES), language))


def clauses(text: str) -> list[str]:
    return [clause.strip() for clause in _CLAUSE_END.split(text)]


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def _said_to(before: str, after: str, language: Language, hints: Sequence[str]) -> str | None:
    same_breath = clauses(before)[-1]
    greeted = is_listed("before_a_command", same_breath, language, "at the end")
    if is_listed("greetings", same_breath, language) and _CLAUSE_END.match(after):
        greeted = True
    elif not greeted and is_listed("before_a_mention", same_breath, language, "at the end"):
        return None
    if spoken_form(after):
        is_mention = is_listed("after_a_mention", clauses(after)[0], language, "at the start")
        is_talk = is_mention or (same_breath and not greeted)
        # A usual command may come straight after somebody else's words.
        return None if is_talk and not same_sound(after, hints, language) else after.strip(PAUSES)
    words = sentences(before)[-1].strip(PAUSES)
    if not words or is_listed("greetings", words, language):
        return ""
    # Without the comma of "next, moderator", it is "I want to play moderator".
    is_set_off = not same_breath or greeted or same_sound(words, hints, language)
    is_short = len(_pieces(words, language)) <= _LONGEST_BEFORE_A_WAKE_WORD
    return words if is_set_off and is_short else None


def _pieces(text: str, language: Language) -> list[re.Match[str]]:
    """Words, or characters where a language has no spaces."""
    return list(re.finditer(r"[\w']+" if space(language) else r"\d+|\w", text))
