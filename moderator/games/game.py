"""What a table needs from a game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from moderator.games.moves import Move
from moderator.games.progress import Progress
from moderator.games.seating import Audience, Seating

Setup = TypeVar("Setup")
State = TypeVar("State")
View = TypeVar("View")


class AnyView(Protocol):
    """What shared code may ask of every game's view."""

    @property
    def language(self) -> str: ...
    @property
    def seating(self) -> Seating: ...
    @property
    def progress(self) -> Progress: ...
    @property
    def phase(self) -> str:
        """A game names its own phases, but the last is always "over"."""

    @property
    def helped(self) -> tuple[int, ...]:
        """The seats that were named at the start as being read to."""

    @property
    def children(self) -> tuple[int, ...]:
        """Those of them that were given a child's seat."""


@dataclass(frozen=True)
class Sizes:
    """How many play a game. Up to `most` stay together; more are split into `usual` or fewer."""

    fewest: int
    usual: int
    most: int


@dataclass(frozen=True)
class Game(Generic[Setup, State, View]):
    name: str
    sizes: Sizes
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
    # The same for moves, by their names.
    earlier_moves: Mapping[str, Mapping[str, object]] = field(default_factory=dict, hash=False)
