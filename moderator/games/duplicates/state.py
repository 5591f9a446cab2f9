"""A whole game of duplicate-clue cancellation, secrets included."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from moderator.games.duplicates.round import Round, Uncounted
from moderator.games.duplicates.target import Target
from moderator.games.refusal import require
from moderator.games.seating import Seating

FEWEST_PLAYERS, MOST_PLAYERS = 4, 7
USUAL_ROUNDS, MOST_ROUNDS = 6, 100

Phase = Literal[
    "ready",
    "writing",
    # The writers compare on paper, or else on screens.
    "cancelling",
    "comparing",
    # The host looks at the surviving clues before the room does.
    "screening",
    "guessing",
    "review",
    "over",
]


@dataclass(frozen=True)
class Options:
    """The public part of the set-up."""

    language: str = "en"
    rounds: int = USUAL_ROUNDS
    clue_characters: int = 0
    equivalents: bool = False
    table_strikes: bool = False
    # The printed set's code, in a game with paper cards.
    printed_set: str | None = None
    # Seats that are read to.
    helped: tuple[int, ...] = ()
    # Those of them that have a child's seat.
    children: tuple[int, ...] = ()
    host_screens: bool = False


@dataclass(frozen=True)
class Setup:
    players: tuple[str, ...]
    # In the order they are dealt, spares included.
    targets: tuple[Target, ...]
    options: Options = Options()
    # How many of the last targets are marked as spares, on paper.
    spares: int = 0


@dataclass(frozen=True)
class State:
    setup: Setup
    seating: Seating
    phase: Phase = "ready"
    planned_rounds: int = USUAL_ROUNDS
    dealt: int = 0
    rounds: tuple[Round, ...] = ()
    uncounted: tuple[Uncounted, ...] = ()
    # In a review, whether the removed clues still wait for the host.
    held: bool = False
    # The places of the targets that have been dealt.
    used: frozenset[int] = frozenset()

    @property
    def options(self) -> Options:
        return self.setup.options

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def in_play(self) -> bool:
        return bool(self.rounds) and not self.round.revealed

    def with_round(self, changed: Round) -> Self:
        return replace(self, rounds=(*self.rounds[:-1], changed))


def start(setup: Setup) -> State:
    seating = Seating.of(setup.players, FEWEST_PLAYERS, MOST_PLAYERS)
    rounds = setup.options.rounds
    require(1 <= rounds <= MOST_ROUNDS, "round_count", most=MOST_ROUNDS)
    require(len(setup.targets) >= rounds, "too_few_targets", rounds=rounds, had=len(setup.targets))
    return State(setup, seating, planned_rounds=rounds)
