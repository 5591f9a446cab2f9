"""Points, line by line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from moderator.games.cluesome.card import Card

Result = Literal["cluesome", "success", "failure", "void", "given_up"]

CLUE_COST, RIGHT_GUESS, CLUESOME_BONUS = -1, 1, 3


@dataclass(frozen=True)
class Entry:
    seat: int
    points: int
    reason: Literal["clues", "right", "cluesome"]
    card: Card


def result(card: Card, half_succeeds: bool) -> Result | None:
    """How a card came out, or None while it is in play."""
    if card.ending != "scored":
        return card.ending
    right = len(card.right)
    if right == 0:
        return "void"
    if right == 1:
        return "cluesome"
    return "success" if right < too_many(len(card.clues[-1].guessers), half_succeeds) else "failure"


def too_many(guessers: int, half_succeeds: bool) -> int:
    """The fewest right guesses at which the cluer has failed. One is always a Cluesome."""
    return max(2, guessers // 2 + 1 if half_succeeds else (guessers + 1) // 2)


def ends_turn(card: Card, half_succeeds: bool) -> bool:
    return result(card, half_succeeds) in ("cluesome", "success", "given_up")


def ledger(cards: Sequence[Card]) -> Iterator[Entry]:
    for card in cards:
        if card.clues:
            yield Entry(card.cluer, CLUE_COST * len(card.clues), "clues", card)
        right = card.right if card.ending == "scored" else ()
        for seat in right:
            yield Entry(seat, RIGHT_GUESS, "right", card)
        if len(right) == 1:
            yield Entry(card.cluer, CLUESOME_BONUS, "cluesome", card)


def totals(cards: Sequence[Card], seats: int) -> tuple[int, ...]:
    points = [0] * seats
    for entry in ledger(cards):
        points[entry.seat] += entry.points
    return tuple(points)
