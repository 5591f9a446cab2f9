"""The saved games as anybody may see them."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import msgspec

from moderator.games.catalogue import GAMES
from moderator.games.cluesome.view import View as CluesomeView
from moderator.games.duplicates.view import View as DuplicatesView
from moderator.games.text import tidy
from moderator.language import Language
from moderator.problem import Problem
from moderator.table.store import Store
from moderator.table.table import Table


@dataclass(frozen=True)
class Listed:
    number: int
    game: str
    when: str
    players: tuple[str, ...]
    # In seconds since the epoch.
    played: float = 0.0


@dataclass(frozen=True)
class GameProgress:
    """How far a game has come, and its score."""

    finished: bool
    # Rounds, or Cluesome's cards.
    done: int
    # The team's score, or the leaders'.
    score: int
    # Cluesome has leaders, and no planned number of cards.
    planned: int | None = None
    leaders: tuple[str, ...] = ()

    @classmethod
    def of(cls, view: CluesomeView | DuplicatesView) -> "GameProgress":
        finished = view.phase == "over"
        if isinstance(view, DuplicatesView):
            return cls(finished, len(view.revealed), view.score, view.planned_rounds)
        leaders = tuple(view.seating.names[seat] for seat in view.leaders)
        cards = sum(card.ending is not None for card in view.cards)
        return cls(finished, cards, max(view.scores), leaders=leaders)

    def told_in(self, language: Language) -> str:
        if self.planned is not None:
            values = {"done": self.done, "rounds": self.planned, "score": self.score}
            return language.say("pages.games.rounds", **values)
        cards = language.say("pages.games.cards", count=self.done)
        key, names = "won" if self.finished else "ahead", language.join(self.leaders)
        leaders = language.say(f"pages.games.{key}", names=names, score=self.score)
        return language.paragraph(cards, leaders if self.done else "")


@dataclass(frozen=True)
class _Players:
    """The one public field that every set-up has."""

    players: tuple[str, ...]


def listing(store: Store) -> list[Listed]:
    """The last played first. No game is replayed."""
    return [
        Listed(saved.number, saved.game, _when(saved.played), _players(saved.setup), saved.played)
        for saved in store.games()
        if saved.game in GAMES
    ]


def progress_of(store: Store, numbers: Collection[int]) -> dict[int, GameProgress]:
    """By replaying these games. A damaged one is left out."""
    found = {}
    for saved in store.games():
        if saved.number in numbers:
            with suppress(Problem):
                found[saved.number] = GameProgress.of(Table[Any](store, saved).view())
    return found


def _when(played: float) -> str:
    try:
        return f"{datetime.fromtimestamp(played):%Y-%m-%d %H:%M}"
    except (OverflowError, OSError, ValueError):
        return "?"


def _players(setup: str) -> tuple[str, ...]:
    try:
        return tuple(map(tidy, msgspec.json.decode(setup, type=_Players).players))
    except msgspec.DecodeError:
        # Still listed, so that it can be deleted.
        return ()
