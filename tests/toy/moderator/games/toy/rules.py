"""A toy game. Each player in turn says one word, and scores a point for each letter."""

from dataclasses import dataclass, replace

from moderator.games.game import Game, Sizes
from moderator.games.moves import Move
from moderator.games.progress import Progress
from moderator.games.refusal import require
from moderator.games.seating import Seating

SIZES = Sizes(2, 3, 4)


@dataclass(frozen=True)
class Setup:
    players: tuple[str, ...]
    language: str
    doubled: bool


class SayWord(Move):
    seat: int
    text: str


@dataclass(frozen=True)
class State:
    """It holds no secret, so it is its own view."""

    seating: Seating
    language: str
    doubled: bool
    scores: tuple[int, ...] = ()
    helped: tuple[int, ...] = ()
    children: tuple[int, ...] = ()

    @property
    def phase(self):
        return "over" if len(self.scores) == len(self.seating.names) else "saying"

    @property
    def progress(self):
        best, names = max(self.scores, default=0), self.seating.names
        leaders = tuple(names[seat] for seat, score in enumerate(self.scores) if score == best)
        return Progress(self.phase == "over", len(self.scores), best, names, leaders=leaders)


def start(setup):
    return State(Seating.of(setup.players, SIZES.fewest, SIZES.most), setup.language, setup.doubled)


def apply(state, move):
    require(isinstance(move, SayWord) and state.phase == "saying", "not_now")
    return replace(state, scores=(*state.scores, len(move.text) * (1 + state.doubled)))


TOY = Game(
    name="toy",
    sizes=SIZES,
    setup=Setup,
    moves=(SayWord,),
    start=start,
    apply=apply,
    view=lambda state, audience: state,
    shown=lambda before, after: None,
)
