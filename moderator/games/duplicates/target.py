"""A target card, and which clues it makes invalid."""

import re
from dataclasses import dataclass
from typing import Literal

from moderator.games.text import written_form

Fault = Literal["empty", "several_words", "too_long", "is_target", "contains_target"]

_BETWEEN_WORDS = re.compile(r" |(?<=[^\W\d])[,;/，；、](?=[^\W\d])")


@dataclass(frozen=True)
class Target:
    word: str
    equivalents: tuple[str, ...] = ()
    # A clue that two writers might well share, for the review.
    collision: str = ""
    # Its number in a printed set.
    number: int | None = None


def fault(clue: str, target: str, clue_characters: int = 0) -> Fault | None:
    """Why a clue is invalid, if it is."""
    written, secret = written_form(clue), written_form(target)
    if not written:
        return "empty"
    if written == secret:
        return "is_target"
    if secret in written:
        return "contains_target"
    if _BETWEEN_WORDS.search(written):
        return "several_words"
    if clue_characters and len(written) > clue_characters:
        return "too_long"
    return None
