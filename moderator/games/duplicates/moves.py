"""The moves of duplicate-clue cancellation. Class and field names are part of the saved format."""

from dataclasses import dataclass
from typing import ClassVar

from moderator.games.moves import Move, Proposal


@dataclass(frozen=True)
class AddSeventhRound(Move):
    pass


@dataclass(frozen=True)
class AddRound(Move):
    """One more than was planned. In a game that is over, it starts at once."""


@dataclass(frozen=True)
class NextRound(Move):
    """Starts a round, or after the last one ends the game."""


@dataclass(frozen=True)
class ForTarget(Move):
    """Names its target by how many have been dealt, so that a late one is refused."""

    dealt: int


@dataclass(frozen=True)
class NoteEquivalent(ForTarget):
    private: ClassVar[bool] = True
    seat: int
    text: str


@dataclass(frozen=True)
class WriteClue(ForTarget):
    private: ClassVar[bool] = True
    seat: int
    text: str
    # Saved with the move, so that a later list of rude words cannot change this game.
    rude: bool = False


@dataclass(frozen=True)
class StrikeClue(ForTarget):
    private: ClassVar[bool] = True
    seat: int
    writer: int
    struck: bool = True


@dataclass(frozen=True)
class MarkAbsent(ForTarget):
    seat: int


@dataclass(frozen=True)
class ReplaceTarget(ForTarget):
    """Once the clues are shown, this also reveals the target, and its round doesn't count."""


@dataclass(frozen=True)
class CompareByHand(ForTarget):
    pass


@dataclass(frozen=True)
class CancelByHand(ForTarget):
    removed: int


@dataclass(frozen=True)
class ShowClues(ForTarget):
    pass


@dataclass(frozen=True)
class HideClue(ForTarget):
    text: str


@dataclass(frozen=True)
class LetThrough(ForTarget):
    """A clue that was held because it may be rude."""

    text: str


@dataclass(frozen=True)
class ProposeGuess(ForTarget):
    proposal: Proposal


@dataclass(frozen=True)
class WithdrawGuess(ForTarget):
    """The guesser was only thinking aloud."""


@dataclass(frozen=True)
class ConfirmGuess(ForTarget):
    pass


@dataclass(frozen=True)
class CorrectGuess(ForTarget):
    text: str | None
    # The round's number. None means the last one that was revealed.
    round: int | None = None


@dataclass(frozen=True)
class KeepGuess(ForTarget):
    pass


@dataclass(frozen=True)
class RecordSlips(ForTarget):
    """No texts means that the table skipped it."""

    texts: tuple[str, ...]
    rude: tuple[str, ...] = ()
