"""Splitting a class into groups."""

from dataclasses import dataclass

FEWEST, USUAL, MOST = 4, 6, 7


@dataclass(frozen=True)
class Group:
    language: str
    # Empty where the players are not known yet.
    players: tuple[str, ...] = ()
    size: int = USUAL
    # What the class list calls it, if anything.
    name: str = ""
