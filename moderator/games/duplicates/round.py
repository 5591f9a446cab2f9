"""One round, and what becomes of each slip."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from moderator.games.duplicates.target import Fault, Target, fault
from moderator.games.moves import Proposal
from moderator.games.text import equal, written_form

# `struck` is by the writers' own convention, `hidden` by the host, and `held` waits for the host.
Reason = Fault | Literal["duplicate", "struck", "hidden", "held"]


@dataclass(frozen=True)
class Slip:
    # None for a slip that was cancelled by hand and read out afterwards.
    writer: int | None
    text: str
    removed: Reason | None = None


@dataclass(frozen=True)
class Round:
    guesser: int
    writers: tuple[int, ...]
    target: Target
    # The other answers that score, fixed before any clue is written.
    equivalents: tuple[str, ...] = ()
    noted: bool = False
    clues: tuple[tuple[int, str], ...] = ()
    absent: frozenset[int] = frozenset()
    struck: frozenset[int] = frozenset()
    hidden: frozenset[int] = frozenset()
    # The written forms of the clues that may be rude, until the host lets them through.
    held: frozenset[str] = frozenset()
    # On paper the laptop learns only how many slips went, and afterwards perhaps what they said.
    removed_by_hand: int | None = None
    read_out: tuple[str, ...] | None = None
    guess: Proposal | None = None
    revealed: bool = False
    # After the reveal: whether the host has asked what was said, and what that was.
    checked: bool = False
    correction: Proposal | None = None

    @property
    def awaited(self) -> tuple[int, ...]:
        done = self.absent.union(writer for writer, _ in self.clues)
        return tuple(writer for writer in self.writers if writer not in done)

    @property
    def answer(self) -> str | None:
        """What the guesser said. None is a pass."""
        said = self.correction or self.guess
        return said.text if said else None

    @property
    def answers(self) -> tuple[str, ...]:
        return (self.target.word, *self.equivalents)

    @property
    def correct(self) -> bool:
        answer = self.answer
        return self.revealed and answer is not None and any(equal(answer, a) for a in self.answers)

    @property
    def by_equivalent(self) -> bool:
        return self.correct and not equal(self.answer or "", self.target.word)

    def slips(self, clue_characters: int) -> tuple[Slip, ...]:
        """Every slip that the laptop knows, in seat order."""
        if self.removed_by_hand is not None:
            texts = self.read_out or ()
            reasons = _compare(texts, self.target.word, clue_characters)
            return tuple(Slip(None, t, r or "struck") for t, r in zip(texts, reasons, strict=True))
        clues = sorted(self.clues)
        reasons = _compare([text for _, text in clues], self.target.word, clue_characters)
        return tuple(
            Slip(writer, text, reason or self._set_aside(writer, text))
            for (writer, text), reason in zip(clues, reasons, strict=True)
        )

    def is_held(self, slip: Slip) -> bool:
        return written_form(slip.text) in self.held

    def is_unseen(self, slip: Slip) -> bool:
        """Whether its text is kept from the room, even after the reveal."""
        return slip.writer in self.hidden or self.is_held(slip)

    def _set_aside(self, writer: int, text: str) -> Reason | None:
        if writer in self.struck:
            return "struck"
        if writer in self.hidden:
            return "hidden"
        return "held" if written_form(text) in self.held else None


@dataclass(frozen=True)
class Uncounted:
    """A revealed round whose guesser left, or whose target got out, after the clues were shown."""

    # The next round that is played takes this number too.
    number: int
    round: Round


def _compare(texts: Sequence[str], target: str, clue_characters: int) -> list[Reason | None]:
    copies = Counter(written_form(text) for text in texts)
    return [
        fault(text, target, clue_characters)
        or ("duplicate" if copies[written_form(text)] > 1 else None)
        for text in texts
    ]
