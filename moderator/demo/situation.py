"""The demo's game, and what its synthetic players can see of it: only what the room knows."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from moderator.dialogue.engine.conversation import Conversation
from moderator.games.cluesome.rules import CLUESOME
from moderator.games.cluesome.state import Setup
from moderator.games.cluesome.view import View
from moderator.table.store import Store
from moderator.table.table import Table


@contextmanager
def scratch_table(
    players: tuple[str, ...], language: str, read_back: bool = False
) -> Iterator[Table[View]]:
    """One card each. The game is kept apart from the saved ones, and is gone afterwards."""
    setup = Setup(players, language, cards=1, read_back=read_back)
    with (
        TemporaryDirectory() as folder,
        closing(Store(Path(folder) / "scratch.db")) as store,
        closing(Table.new(store, CLUESOME, setup)) as table,
    ):
        yield table


@dataclass(frozen=True)
class Situation:
    # The step's kind, and the seat that it waits for.
    awaits: str
    seat: int | None
    phase: str
    read_back: bool
    cluer: int
    # Of the card in play: its author, how many clues it has had, and what stands as its answer.
    author: int | None
    clues: int
    answer: str | None
    right: tuple[int, ...]
    paused: bool

    @classmethod
    def of(cls, conversation: Conversation[View]) -> "Situation":
        view, step = conversation.table.view(), conversation.listening_step
        card = view.card if view.cards and view.card.ending is None else None
        return cls(
            step.kind,
            step.seat,
            view.phase,
            view.setup.read_back,
            view.cluer,
            card.author if card else None,
            len(card.clues) if card else 0,
            view.proposed.text if view.proposed else card.answer if card else None,
            card.right if card else (),
            conversation.paused,
        )
