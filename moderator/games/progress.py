"""How far a game has come, and its score, in the same terms for every game."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    finished: bool
    # Rounds, or cards.
    done: int
    # The team's score, or the leaders'.
    score: int
    # Everybody who has had a seat, latecomers too.
    players: tuple[str, ...]
    # A team plays a planned number of rounds. Where each plays alone, there are leaders instead.
    planned: int | None = None
    leaders: tuple[str, ...] = ()
