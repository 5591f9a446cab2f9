"""The public record of a card in play or played. A secret is never in it before its reveal."""

from dataclasses import dataclass, field, replace
from typing import Literal

from moderator.games.moves import Proposal, on_paper
from moderator.games.refusal import Refusal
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

    @property
    def is_unsure(self) -> bool:
        return self.proposal.unsure and self.correction is None

    @property
    def is_disowned(self) -> bool:
        """Its player did not write what was heard, and nobody has said what they did write."""
        return self.text is None and self.proposal.text is not None

    @property
    def copies(self) -> int | None:
        """The seat whose guess this one follows."""
        return None if self.correction else self.proposal.same_as


@dataclass(frozen=True)
class Clue:
    # In calling order. Blanks count among them.
    guessers: tuple[int, ...]
    guesses: tuple[Guess, ...] = ()
    # The guesses are frozen: by the host after a read-back, or else once all are in.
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

    def called(self, seat: int) -> Guess:
        guess = self.guess_of(seat)
        if guess is None:
            raise Refusal("no_guess")
        return guess

    def with_guess(self, guess: Guess) -> "Clue":
        by_seat = {each.seat: each for each in (*self.guesses, guess)}
        guesses = (_following(by_seat[seat], by_seat) for seat in self.guessers if seat in by_seat)
        return replace(self, guesses=tuple(guesses))

    def corrected(self, seat: int, text: str | None) -> "Clue":
        correction = Proposal(on_paper(text) or None)
        return self.with_guess(replace(self.called(seat), checked=True, correction=correction))


def _following(guess: Guess, by_seat: dict[int, Guess]) -> Guess:
    """A copy, with the text of the guess that it repeats, or of the one that that repeats."""
    source, seen = guess, {guess.seat}
    while source.copies in by_seat and source.copies not in seen:
        source = by_seat[source.copies]
        seen.add(source.seat)
    if source is guess:
        return guess
    return replace(guess, proposal=replace(guess.proposal, text=source.text))


@dataclass(frozen=True)
class Card:
    turn: int
    cluer: int
    author: int
    guessers: tuple[int, ...]
    clues: tuple[Clue, ...] = ()
    answer: str | None = None
    ending: Ending | None = None
    # It ended with the host's check of the guesses, so a correction can still change its points.
    checked: bool = field(default=False, compare=False)
    # Corrected after it ended, so what was played next may not follow from it.
    mended: bool = False

    @property
    def right(self) -> tuple[int, ...]:
        """Only the last clue counts: after each earlier one, the cluer said nobody had it."""
        return self.clues[-1].right(self.answer) if self.answer and self.clues else ()
