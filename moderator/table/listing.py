"""The saved games as anybody may see them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import msgspec

from moderator.games.catalogue import GAMES
from moderator.games.progress import Progress
from moderator.games.text import tidy
from moderator.problem import Problem
from moderator.table.store import Store
from moderator.table.table import Table


@dataclass(frozen=True)
class Listed:
    number: int
    game: str
    players: tuple[str, ...]
    # In seconds since the epoch.
    played: float
    # None for a game that has yet to be replayed, or is damaged.
    progress: Progress | None = None

    def having(self, progress: Progress | None) -> "Listed":
        """Only the moves know of latecomers."""
        return replace(self, progress=progress, players=progress.players) if progress else self

    @property
    def when(self) -> str:
        return time_of(self.played)

    @property
    def state(self) -> str:
        if self.progress is None:
            return "damaged"
        return "finished" if self.progress.finished else "unfinished"


@dataclass(frozen=True)
class _Players:
    """The one public field that every set-up has."""

    players: tuple[str, ...]


def listing(store: Store) -> list[Listed]:
    """The last played first, with the summaries that were kept. No game is replayed."""
    kept = {}
    for number, summary in store.summaries().items():
        with suppress(msgspec.DecodeError):
            kept[number] = msgspec.json.decode(summary, type=Progress)
    games = (Listed(g.number, g.game, _players(g.setup), g.played) for g in store.games())
    return [game.having(kept.get(game.number)) for game in games if game.game in GAMES]


def with_progress(store: Store, games: Sequence[Listed]) -> list[Listed]:
    """Replays those that have no summary, and keeps one for the next time."""
    wanted, replayed = {game.number for game in games if not game.progress}, []
    for saved in store.games():
        if saved.number in wanted:
            with suppress(Problem):
                replayed.append((saved, Table[Any](store, saved).view().progress))
    store.keep_summaries(replayed)
    found = {saved.number: progress for saved, progress in replayed}
    return [game.having(found.get(game.number)) for game in games]


def _players(setup: str) -> tuple[str, ...]:
    try:
        return tuple(map(tidy, msgspec.json.decode(setup, type=_Players).players))
    except msgspec.DecodeError:
        # Still listed, so that it can be deleted.
        return ()


def time_of(played: float) -> str:
    try:
        return f"{datetime.fromtimestamp(played):%Y-%m-%d %H:%M}"
    except (OverflowError, OSError, ValueError):
        return "?"
