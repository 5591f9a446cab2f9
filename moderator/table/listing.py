"""The saved games as anybody may see them."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import msgspec

from moderator.games.catalogue import GAMES
from moderator.games.game import AnyView
from moderator.games.progress import Progress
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
class GameProgress(Progress):
    """A game's progress, which can be put into words."""

    @classmethod
    def of(cls, view: AnyView) -> "GameProgress":
        return cls(**vars(view.progress))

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
        Listed(saved.number, saved.game, time_of(saved.played), _players(saved.setup), saved.played)
        for saved in store.games()
        if saved.game in GAMES
    ]


def progress_of(store: Store, numbers: Collection[int]) -> dict[int, GameProgress]:
    """From their summaries, or else by replaying them once. A damaged game is left out."""
    found, summaries, replayed = {}, store.summaries(), []
    for saved in store.games():
        if saved.number not in numbers:
            continue
        try:
            summary = summaries.get(saved.number, "")
            found[saved.number] = msgspec.json.decode(summary, type=GameProgress)
        except msgspec.DecodeError:
            with suppress(Problem):
                found[saved.number] = GameProgress.of(Table[Any](store, saved).view())
                replayed.append((saved, found[saved.number]))
    store.keep_summaries(replayed)
    return found


def time_of(played: float) -> str:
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
