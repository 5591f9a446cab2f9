"""Who sits where. Seats count clockwise from 0, and are never renumbered."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from moderator.games.refusal import require
from moderator.games.text import equal, tidy

LONGEST_NAME = 40
# Those who have left keep their seats, so a long evening needs more seats than players.
MOST_SEATS = 60

# A seat, or the room. The host knows what the room knows.
Audience = int | None
ROOM: Audience = None


@dataclass(frozen=True)
class Seating:
    names: tuple[str, ...] = ()
    gone: frozenset[int] = frozenset()

    @classmethod
    def of(cls, names: Iterable[str], fewest: int, most: int) -> Self:
        names = list(names)
        require(
            fewest <= len(names) <= most, "player_count", fewest=fewest, most=most, had=len(names)
        )
        seating = cls()
        for name in names:
            seating = seating.joined(name, most)
        return seating

    @cached_property
    def present(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.names)) if seat not in self.gone)

    def left_of(self, seat: int) -> tuple[int, ...]:
        """Everybody else who is here, clockwise."""
        later = [other for other in self.present if other > seat]
        return (*later, *(other for other in self.present if other < seat))

    def seat_of(self, name: str) -> int | None:
        return next((seat for seat, known in enumerate(self.names) if equal(known, name)), None)

    def joined(self, name: str, most: int) -> Self:
        """With a latecomer, or with somebody who left back in their seat."""
        name, seat = tidy(name), self.seat_of(name)
        require(name, "empty_name")
        require(len(name) <= LONGEST_NAME, "name_too_long", limit=LONGEST_NAME)
        require(seat is None or seat in self.gone, "same_name", name=name)
        require(len(self.present) < most and len(self.names) < MOST_SEATS, "table_full", most=most)
        if seat is None:
            return replace(self, names=(*self.names, name))
        return replace(self, gone=self.gone - {seat})

    def without(self, seat: int, fewest: int) -> Self:
        require(seat in self.present, "not_here")
        require(len(self.present) > fewest, "too_few_left", fewest=fewest)
        return replace(self, gone=self.gone | {seat})
