"""The public record of a card in play or played. A secret is never in it before its reveal."""

from dataclasses import dataclass
from typing import Literal

from moderator.games.moves import Proposal
from moderator.games.text import equal

Ending = Literal["scored", "void", "given_up"]


@dataclass(frozen=True)
class Guess:
    seat: int
    proposal: Proposal
    # Typed on a phone before anything was read out.
    locked: bool = False
    # After the reveal: whether the host has asked about the slip, and what it turned out to say.
    checked: bool = False
    correction: Proposal | None = None

    @property
    def text(self) -> str | None:
        return (self.correction or self.proposal).text


@dataclass(frozen=True)
class Clue:
    # In calling order. Blanks count among them.
    guessers: tuple[int, ...]
    guesses: tuple[Guess, ...] = ()
    confirmed: bool = False
    ruled_out: bool = False

    def guess_of(self, seat: int) -> Guess | None:
        return next((guess for guess in self.guesses if guess.seat == seat), None)

    @property
    def uncalled(self) -> tuple[int, ...]:
        called = {guess.seat for guess in self.guesses}
        return tuple(seat for seat in self.guessers if seat not in called)

    def right(self, answer: str) -> tuple[int, ...]:
        if self.ruled_out or not self.confirmed:
            return ()
        return tuple(each.seat for each in self.guesses if each.text and equal(each.text, answer))


@dataclass(frozen=True)
class Card:
    turn: int
    cluer: int
    author: int
    guessers: tuple[int, ...]
    clues: tuple[Clue, ...] = ()
    answer: str | None = None
    ending: Ending | None = None

    @property
    def right(self) -> tuple[int, ...]:
        """Only the last clue counts: after each earlier one, the cluer said nobody had it."""
        return self.clues[-1].right(self.answer) if self.answer and self.clues else ()
