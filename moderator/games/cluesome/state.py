"""A whole game of Cluesome, secrets included."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from moderator.games.cluesome.card import Card, Clue, Guess
from moderator.games.moves import Proposal
from moderator.games.refusal import require
from moderator.games.seating import Seating

FEWEST_PLAYERS, MOST_PLAYERS = 5, 20
THIN_UP_TO = 6
USUAL_CARDS = 5
LONGEST_WRITING_SECONDS = 600

Phase = Literal[
    "cards",
    "passing",
    "choosing",
    "clueing",
    "writing",
    "calling",
    "verdict",
    "revealing",
    "checking",
    "over",
]


@dataclass(frozen=True)
class Setup:
    players: tuple[str, ...]
    language: str = "en"
    # How many each player writes. None means five, or four with five players.
    cards: int | None = None
    half_succeeds: bool = False
    # Zero switches the timer off.
    writing_seconds: int = 0
    # Whether players may type cards and guesses at their seats.
    screens: bool = False
    # The house rule "Read every guess back".
    read_back: bool = False
    # Seats that are read to. The cards that go to them are typed, even at a paper table.
    helped: tuple[int, ...] = ()
    # Those of them that have a child's seat.
    children: tuple[int, ...] = ()

    @property
    def hand_size(self) -> int:
        return min(USUAL_CARDS, len(self.players) - 1) if self.cards is None else self.cards


@dataclass(frozen=True)
class HeldCard:
    author: int
    # None for a paper card, which the laptop doesn't know.
    text: str | None


@dataclass(frozen=True)
class State:
    setup: Setup
    seating: Seating
    phase: Phase = "cards"
    lap: int = 1
    turn: int = 0
    cluer: int = 0
    # The table has chosen to stop after this turn.
    is_last_turn: bool = False
    cards: tuple[Card, ...] = ()
    # The answer as the cluer said it, until the host confirms it or the card ends.
    proposed: Proposal | None = None
    # The secrets. `written` and `hands` go by seat.
    written: tuple[tuple[str, ...], ...] = ()
    hands: tuple[tuple[HeldCard, ...], ...] = ()
    secret: str | None = None
    locked: tuple[Guess, ...] = ()
    # Single typed cards, as (author, holder, text).
    written_for: tuple[tuple[int, int, str], ...] = ()

    @property
    def card(self) -> Card:
        return self.cards[-1]

    @property
    def clue(self) -> Clue:
        return self.card.clues[-1]

    @property
    def in_play(self) -> bool:
        return bool(self.cards) and self.card.ending is None

    @property
    def takes_locks(self) -> bool:
        """At the quick pace nobody announces the clue, so guesses may come at any time."""
        early = self.phase == "clueing" and not self.setup.read_back
        return early or self.phase in ("writing", "calling")

    @property
    def can_reopen(self) -> bool:
        """Whether the last clue was taken to have failed, and the next has not been counted."""
        return self.phase == "clueing" and bool(self.card.clues) and not self.clue.ruled_out

    @property
    def has_called_guesses(self) -> bool:
        return self.can_reopen or self.phase in ("calling", "verdict", "checking")

    @property
    def yet_to_guess(self) -> tuple[int, ...]:
        return self.card.guessers if self.phase == "clueing" else self.clue.uncalled

    @property
    def has_every_guess(self) -> bool:
        """Whether all who have not called their guess have locked it."""
        return self.takes_locks and len(self.locked) >= len(self.yet_to_guess)

    @property
    def deal(self) -> list[tuple[int, int, int]]:
        """For each card: its author, its holder, and how many seats it goes to the left."""
        circle = [seat for seat in self.seating.present if seat < len(self.written)]
        return [
            (author, circle[(place + distance) % len(circle)], distance)
            for distance in range(1, min(self.setup.hand_size, len(circle) - 1) + 1)
            for place, author in enumerate(circle)
        ]

    def typed(self, author: int, holder: int, distance: int) -> str | None:
        single = (text for *pair, text in self.written_for if pair == [author, holder])
        whole = self.written[author]
        return whole[distance - 1] if whole else next(single, None)

    def hand(self, seat: int) -> tuple[HeldCard, ...]:
        return self.hands[seat] if seat < len(self.hands) else ()

    def with_card(self, card: Card) -> Self:
        return replace(self, cards=(*self.cards[:-1], card))

    def with_clue(self, clue: Clue) -> Self:
        return self.with_card(replace(self.card, clues=(*self.card.clues[:-1], clue)))


def clue_at(cards: tuple[Card, ...], phase: Phase, setup: Setup) -> tuple[int, int]:
    """The card and the clue that guesses are for, each counted from 1."""
    uncounted = phase == "clueing" and not setup.read_back
    return (len(cards), len(cards[-1].clues) + uncounted) if cards else (0, 0)


def start(setup: Setup) -> State:
    seating = Seating.of(setup.players, FEWEST_PLAYERS, MOST_PLAYERS)
    most = len(setup.players) - 1
    require(1 <= setup.hand_size <= most, "card_count", most=most)
    longest = LONGEST_WRITING_SECONDS
    require(0 <= setup.writing_seconds <= longest, "writing_seconds", most=longest)
    require(set(setup.helped) <= set(seating.present), "not_here")
    return State(setup, seating, written=((),) * len(setup.players))
