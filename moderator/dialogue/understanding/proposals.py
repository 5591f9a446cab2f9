"""From what somebody said or typed to a proposal for the host to confirm."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from moderator.dialogue.understanding.commands import Command
from moderator.games.moves import Proposal
from moderator.games.text import LONGEST_TEXT, written_form
from moderator.language import Language
from moderator.speech.events import Transcript
from moderator.words.phrases import talk
from moderator.words.phrases.spoken import LeadInPolicy, understand

MOST_ALTERNATIVES = 4
MOST_OTHERS = 20
_PAUSE_WITHIN = re.compile(r" ?(?:…+|\.{3,}) ?")
_QUOTES = ('""', "“”")


@dataclass(frozen=True)
class Words:
    transcript: Transcript
    how: Literal["spoken", "typed", "literal"] = "spoken"
    # They followed a command, as after "my guess is".
    carried: bool = False
    # They followed the wake word, or were typed as a command.
    addressed: bool = False
    # They followed other words in one sound, and may or may not be another player's.
    is_piece: bool = False

    @classmethod
    def typed(cls, line: str) -> "Words":
        """Quotation marks make a word such as "pass" the answer itself."""
        if len(line) > 1 and line[0] + line[-1] in _QUOTES:
            return cls(Transcript(line[1:-1]), "literal")
        return cls(Transcript(line), "typed")

    @classmethod
    def of(cls, command: Command) -> "Words":
        if command.transcript:
            return cls(command.transcript, carried=True)
        text = command.text or ""
        return cls(Transcript(text), "literal") if command.literal else cls.typed(text)

    @property
    def texts(self) -> tuple[str, ...]:
        return (self.transcript.text, *self.transcript.alternatives)


def propose(words: Words, language: Language) -> Proposal | None:
    """None if no guess was made. What is typed is a pass, or else the guess to the letter."""
    said = words.transcript.text
    if words.how == "literal":
        return Proposal(said or None)
    if words.how == "typed":
        return Proposal(said if said and understand([said], language).text is not None else None)
    if not said or (talk.is_other_talk(said, language) and not words.carried):
        return None
    texts = [_unwrapped(text, language) for text in words.texts]
    doubt: LeadInPolicy = "carried" if words.carried or talk.correction(said, language) else "drop"
    reading = understand(texts, language, doubt=doubt)
    if reading.text == "":
        return None
    text = reading.text and _PAUSE_WITHIN.sub(language.data("language.space"), reading.text)
    return offering(text, said, (*reading.alternatives, said), words.transcript.others)


def _unwrapped(text: str, language: Language) -> str:
    return talk.correction(text, language) or talk.without_other_talk(text, language)


def offering(
    text: str | None, heard: str | None, alternatives: Iterable[str], others: Iterable[str] = ()
) -> Proposal:
    """A proposal that offers nothing twice."""
    text = text and text[:LONGEST_TEXT]
    seen = {"", written_form(text or "")}

    def fresh(texts: Iterable[str]) -> list[str]:
        kept = []
        for each in texts:
            if written_form(each) not in seen:
                seen.add(written_form(each))
                kept.append(each[:LONGEST_TEXT])
        return kept

    likely = fresh(alternatives)
    rest = (*likely[MOST_ALTERNATIVES:], *fresh(others))
    return Proposal(text, heard, tuple(likely[:MOST_ALTERNATIVES]), rest[:MOST_OTHERS])
