"""The moves of Cluesome. Class and field names are part of the saved format."""

from dataclasses import dataclass
from typing import ClassVar

from moderator.games.moves import Move, Proposal


@dataclass(frozen=True)
class WriteCards(Move):
    """The first card goes one seat to the left, the second two seats, and so on."""

    private: ClassVar[bool] = True
    seat: int
    texts: tuple[str, ...]


@dataclass(frozen=True)
class WriteCardFor(Move):
    """The one card of an author on paper that goes to a player who is read to."""

    private: ClassVar[bool] = True
    seat: int
    holder: int
    text: str


@dataclass(frozen=True)
class PassCards(Move):
    pass


@dataclass(frozen=True)
class BeginTurns(Move):
    pass


@dataclass(frozen=True)
class ChooseCard(Move):
    author: int
    # The table says so, though this author's card should not be in the cluer's hand.
    insisted: bool = False


@dataclass(frozen=True)
class GiveClue(Move):
    pass


@dataclass(frozen=True)
class PensDown(Move):
    pass


@dataclass(frozen=True)
class ForClue(Move):
    """Names its card and clue, each counted from 1, so that a late one is refused."""

    card: int
    clue: int


@dataclass(frozen=True)
class LockGuess(ForClue):
    private: ClassVar[bool] = True
    seat: int
    text: str | None


@dataclass(frozen=True)
class CallGuess(ForClue):
    seat: int
    proposal: Proposal


@dataclass(frozen=True)
class FixGuess(ForClue):
    seat: int
    proposal: Proposal


@dataclass(frozen=True)
class ConfirmGuesses(ForClue):
    pass


@dataclass(frozen=True)
class GiveVerdict(ForClue):
    somebody_right: bool


@dataclass(frozen=True)
class ProposeAnswer(ForClue):
    proposal: Proposal


@dataclass(frozen=True)
class WithdrawAnswer(ForClue):
    """What was taken for the answer was other talk, and the card is still secret."""


@dataclass(frozen=True)
class ConfirmAnswer(ForClue):
    pass


@dataclass(frozen=True)
class CorrectAnswer(ForClue):
    text: str


@dataclass(frozen=True)
class CorrectGuess(ForClue):
    seat: int
    text: str | None


@dataclass(frozen=True)
class KeepGuess(ForClue):
    seat: int


@dataclass(frozen=True)
class ScoreCard(ForClue):
    pass


@dataclass(frozen=True)
class RuleOut(Move):
    pass


@dataclass(frozen=True)
class RuleOutLast(Move):
    """The clue that has just failed, which has cost its point already."""


@dataclass(frozen=True)
class Reopen(Move):
    """Somebody had the last clue right after all."""


@dataclass(frozen=True)
class Reseat(Move):
    """The last clue's guesses stood at the wrong seats. A seat with None is called again."""

    guesses: tuple[tuple[int, Proposal | None], ...]


@dataclass(frozen=True)
class MarkGuesses(Move):
    """Who had a card's answer, and who didn't. Cards are counted from 1."""

    card: int
    right: tuple[int, ...] = ()
    wrong: tuple[int, ...] = ()


@dataclass(frozen=True)
class MendGuess(Move):
    card: int
    clue: int
    seat: int
    text: str | None


@dataclass(frozen=True)
class MendAnswer(Move):
    card: int
    text: str


@dataclass(frozen=True)
class GiveUp(Move):
    pass


@dataclass(frozen=True)
class VoidCard(Move):
    pass


@dataclass(frozen=True)
class AddLap(Move):
    pass
