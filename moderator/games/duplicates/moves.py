"""The moves of duplicate-clue cancellation. Class and field names are part of the saved format."""

from dataclasses import dataclass
from typing import ClassVar

from moderator.games.moves import Move, Proposal


@dataclass(frozen=True)
class AddSeventhRound(Move):
    pass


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
    pass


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
class ProposeGuess(ForTarget):
    proposal: Proposal


@dataclass(frozen=True)
class ConfirmGuess(ForTarget):
    pass


@dataclass(frozen=True)
class CorrectGuess(ForTarget):
    text: str | None


@dataclass(frozen=True)
class KeepGuess(ForTarget):
    pass


@dataclass(frozen=True)
class RecordSlips(ForTarget):
    """No texts means that the table skipped it."""

    texts: tuple[str, ...]
