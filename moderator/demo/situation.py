"""What the synthetic players can see and hear of a game: only what the room knows."""

from dataclasses import dataclass

from moderator.dialogue.engine.conversation import Conversation
from moderator.games.cluesome.view import View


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
        view, step = conversation.table.view(), conversation.step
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
