"""What a table needs from a game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from moderator.games.moves import Move
from moderator.games.seating import Audience

Setup = TypeVar("Setup")
State = TypeVar("State")
View = TypeVar("View")


@dataclass(frozen=True)
class Game(Generic[Setup, State, View]):
    name: str
    setup: type[Setup]
    moves: tuple[type[Move], ...]
    start: Callable[[Setup], State]
    # Returns the next state, or raises Refusal.
    apply: Callable[[State, Move], State]
    # The one way out for a secret.
    view: Callable[[State, Audience], View]
    # Undo cannot unsee. If going from one state to the next showed a secret, the refusal's reason.
    shown: Callable[[State, State], str | None]
    # The migration for set-ups: how a game was played if it was saved before a field existed.
    # A field needs no entry here if its default is the old way.
    earlier_setup: Mapping[str, object] = field(default_factory=dict, hash=False)
