"""What the moves of all games share. Class and field names are part of the saved format."""

from dataclasses import dataclass, replace
from types import ModuleType
from typing import ClassVar, dataclass_transform

from moderator.games.refusal import require
from moderator.games.text import LONGEST_TEXT, tidy


@dataclass_transform(frozen_default=True)
class Move:
    """Every subclass is a frozen dataclass, with no decorator of its own."""

    # A private move holds a secret, and is its player's to change rather than the host's to undo.
    private: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class Join(Move):
    name: str


class Leave(Move):
    seat: int
    # Only the migration sets it, so that a game is replayed as it was played.
    before_format_3: bool = False


class EndGame(Move):
    """Early, because the table wants to: at once, or when the turn in play is over."""

    after_turn: bool = False


@dataclass(frozen=True)
class Proposal:
    """A guess or an answer that waits for the host. Text of None is a pass or a blank."""

    text: str | None
    # The literal transcript, if it was spoken.
    heard: str | None = None
    alternatives: tuple[str, ...] = ()
    # Too unlikely to offer, but good for suggestions after the reveal.
    others: tuple[str, ...] = ()
    # The seat whose guess this one repeats. The text follows that guess.
    same_as: int | None = None
    # It may be another player's words. With no text, this player's were not heard.
    unsure: bool = False

    @property
    def offered(self) -> tuple[str, ...]:
        return self.alternatives + self.others

    def tidied(self) -> "Proposal":
        return replace(self, text=on_paper(self.text) or None)

    def fixing(self, earlier: "Proposal | None") -> "Proposal":
        """In place of an earlier proposal. The record keeps what was heard first."""
        return replace(self.tidied(), heard=(earlier and earlier.heard) or self.heard)


def on_paper(text: str | None) -> str:
    """A player's text as the record keeps it. A blank is empty."""
    written = tidy(text or "")
    require(len(written) <= LONGEST_TEXT, "text_too_long", limit=LONGEST_TEXT)
    return written


def moves_in(module: ModuleType) -> tuple[type[Move], ...]:
    """A game's own moves, and those that every game has."""
    classes = (each for each in vars(module).values() if isinstance(each, type))
    return (Join, Leave, EndGame, *(each for each in classes if issubclass(each, Move)))
