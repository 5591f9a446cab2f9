"""From what somebody said or typed to a proposal for the host to confirm."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from moderator.dialogue.commands import Command
from moderator.games.moves import Proposal
from moderator.games.text import LONGEST_TEXT, written_form
from moderator.language import Language
from moderator.speech.events import Transcript
from moderator.words.spoken import understand

MOST_ALTERNATIVES = 4
MOST_OTHERS = 20
_QUOTES = ('""', "“”")


@dataclass(frozen=True)
class Words:
    transcript: Transcript
    how: Literal["spoken", "typed", "literal"] = "spoken"

    @classmethod
    def typed(cls, line: str) -> "Words":
        """Quotation marks make a word such as "pass" the answer itself."""
        if len(line) > 1 and line[0] + line[-1] in _QUOTES:
            return cls(Transcript(line[1:-1]), "literal")
        return cls(Transcript(line), "typed")

    @classmethod
    def of(cls, command: Command) -> "Words":
        if command.transcript:
            return cls(command.transcript)
        text = command.text or ""
        return cls(Transcript(text), "literal") if command.literal else cls.typed(text)

    @property
    def texts(self) -> tuple[str, ...]:
        return (self.transcript.text, *self.transcript.alternatives)


def propose(
    words: Words,
    language: Language,
    players: Sequence[str] = (),
    same_as: Callable[[int], Proposal | None] = lambda _: None,
) -> Proposal | None:
    """None if nothing was said. `same_as` finds the guess that another seat has called."""
    said = words.transcript.text
    if words.how == "literal":
        return Proposal(said or None)
    reading = understand(words.texts, language, players)
    copied = None if reading.same_as is None else same_as(reading.same_as)
    if words.how == "typed":
        return Proposal(copied.text if copied else None if reading.text is None else said)
    if copied:
        return offering(copied.text, said, (said, *copied.offered))
    text = reading.text if reading.same_as is None else said
    if text == "" or not said:
        return None
    return offering(text, said, reading.alternatives, words.transcript.others)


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
