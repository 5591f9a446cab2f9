"""The moves of Cluesome. Class and field names are part of the saved format."""

from typing import ClassVar

from moderator.games.moves import Move, Proposal


class WriteCards(Move):
    """The first card goes one seat to the left, the second two seats, and so on."""

    private: ClassVar[bool] = True
    seat: int
    texts: tuple[str, ...]


class WriteCardFor(Move):
    """The one card of an author on paper that goes to a player who is read to."""

    private: ClassVar[bool] = True
    seat: int
    holder: int
    text: str


class PassCards(Move):
    pass


class BeginTurns(Move):
    pass


class ChooseCard(Move):
    author: int
    # The table says so, though this author's card should not be in the cluer's hand.
    insisted: bool = False


class GiveClue(Move):
    pass


class PensDown(Move):
    pass


class ForClue(Move):
    """Names its card and clue, each counted from 1, so that a late one is refused."""

    card: int
    clue: int


class LockGuess(ForClue):
    private: ClassVar[bool] = True
    seat: int
    text: str | None


class CallGuess(ForClue):
    seat: int
    proposal: Proposal


class FixGuess(ForClue):
    seat: int
    proposal: Proposal


class ConfirmGuesses(ForClue):
    pass


class GiveVerdict(ForClue):
    somebody_right: bool


class ProposeAnswer(ForClue):
    proposal: Proposal


class WithdrawAnswer(ForClue):
    """What was taken for the answer was other talk, and the card is still secret."""


class ConfirmAnswer(ForClue):
    pass


class CorrectAnswer(ForClue):
    text: str


class CorrectGuess(ForClue):
    seat: int
    text: str | None


class KeepGuess(ForClue):
    seat: int


class ScoreCard(ForClue):
    pass


class RuleOut(Move):
    pass


class RuleOutLast(Move):
    """The clue that has just failed, which has cost its point already."""


class Reopen(Move):
    """Somebody had the last clue right after all."""


class Reseat(Move):
    """The last clue's guesses stood at the wrong seats. A seat with None is called again."""

    guesses: tuple[tuple[int, Proposal | None], ...]


class MarkGuesses(Move):
    """Who had a card's answer, and who didn't. Cards are counted from 1."""

    card: int
    right: tuple[int, ...] = ()
    wrong: tuple[int, ...] = ()


class MendGuess(Move):
    card: int
    clue: int
    seat: int
    text: str | None


class MendAnswer(Move):
    card: int
    text: str


class GiveUp(Move):
    pass


class VoidCard(Move):
    pass


class AddLap(Move):
    pass
