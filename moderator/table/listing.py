"""The saved games as anybody may see them, without replaying any."""

from dataclasses import dataclass
from datetime import datetime

import msgspec

from moderator.games.text import tidy
from moderator.table.store import Store
from moderator.table.table import GAMES


@dataclass(frozen=True)
class Listed:
    number: int
    game: str
    when: str
    players: tuple[str, ...]


@dataclass(frozen=True)
class _Players:
    """The one public field that every set-up has."""

    players: tuple[str, ...]


def listing(store: Store) -> list[Listed]:
    return [
        Listed(saved.number, saved.game, _when(saved.played), _players(saved.setup))
        for saved in store.games()
        if saved.game in GAMES
    ]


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
