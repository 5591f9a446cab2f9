"""The moves of duplicate-clue cancellation. Class and field names are part of the saved format."""

from typing import ClassVar

from moderator.games.moves import Move, Proposal


class AddSeventhRound(Move):
    pass


class AddRound(Move):
    """One more than was planned. In a game that is over, it starts at once."""


class NextRound(Move):
    """Starts a round, or after the last one ends the game."""


class ForTarget(Move):
    """Names its target by how many have been dealt, so that a late one is refused."""

    dealt: int


class NoteEquivalent(ForTarget):
    private: ClassVar[bool] = True
    seat: int
    text: str


class WriteClue(ForTarget):
    private: ClassVar[bool] = True
    seat: int
    text: str
    # Saved with the move, so that a later list of rude words cannot change this game.
    rude: bool = False


class StrikeClue(ForTarget):
    private: ClassVar[bool] = True
    seat: int
    writer: int
    struck: bool = True


class MarkAbsent(ForTarget):
    seat: int


class ReplaceTarget(ForTarget):
    """Once the clues are shown, this also reveals the target, and its round doesn't count."""


class CompareByHand(ForTarget):
    pass


class CancelByHand(ForTarget):
    removed: int


class ShowClues(ForTarget):
    pass


class HideClue(ForTarget):
    text: str


class LetThrough(ForTarget):
    """A clue that was held because it may be rude."""

    text: str


class ProposeGuess(ForTarget):
    proposal: Proposal


class WithdrawGuess(ForTarget):
    """The guesser was only thinking aloud."""


class ConfirmGuess(ForTarget):
    pass


class CorrectGuess(ForTarget):
    text: str | None
    # The round's number. None means the last one that was revealed.
    round: int | None = None


class KeepGuess(ForTarget):
    pass


class RecordSlips(ForTarget):
    """No texts means that the table skipped it."""

    texts: tuple[str, ...]
    rude: tuple[str, ...] = ()
