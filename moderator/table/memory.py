"""What the same people have done before, worked out from the games that are still saved."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from moderator.games.progress import Progress
from moderator.games.text import written_form
from moderator.problem import Problem
from moderator.table.listing import listing, with_progress
from moderator.table.table import Table


@dataclass(frozen=True)
class Standing:
    name: str
    wins: int
    games: int


@dataclass(frozen=True)
class Memory:
    now: Progress
    # The finished games of this kind that most of these players were in, besides this one.
    others: tuple[Progress, ...]

    @classmethod
    def of(cls, table: Table[Any]) -> "Memory":
        now: Progress = table.view().progress
        try:
            games = [
                each
                for each in listing(table.store)
                if each.game == table.game.name and each.number != table.number
                if _are_mostly(each.players, now.players)
            ]
            found = [each.progress for each in with_progress(table.store, games)]
        except Problem:
            # A game can end without its history.
            return cls(now, ())
        return cls(now, tuple(each for each in found if each and each.finished and each.done))

    @property
    def games(self) -> tuple[Progress, ...]:
        """With this one, once it is over."""
        return (self.now, *self.others) if self.now.finished and self.now.done else self.others

    def of_this_team(self, games: Iterable[Progress]) -> list[Progress]:
        """A team's record is its own, so here nobody may be missing or new."""
        return [each for each in games if _forms(each.players) == _forms(self.now.players)]

    @property
    def standings(self) -> list[Standing]:
        """Those at this table, most wins first."""
        wins = Counter(form for each in self.games for form in _forms(each.leaders))
        played = Counter(form for each in self.games for form in _forms(each.players))
        forms = {name: written_form(name) for name in self.now.players}
        standings = (Standing(name, wins[form], played[form]) for name, form in forms.items())
        return sorted(standings, key=lambda each: (-each.wins, each.games))


def _forms(names: Iterable[str]) -> set[str]:
    return set(map(written_form, names))


def _are_mostly(then: Iterable[str], now: Iterable[str]) -> bool:
    """One name in common may well be two people, above all in a school."""
    one, other = _forms(then), _forms(now)
    return 2 * len(one & other) > max(len(one), len(other))
