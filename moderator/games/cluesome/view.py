"""What the room, or one seat, may know of a game of Cluesome."""

from dataclasses import dataclass
from functools import cached_property

from moderator.games.cluesome.card import Card, Clue, Guess
from moderator.games.cluesome.scoring import totals
from moderator.games.cluesome.state import HeldCard, Phase, Setup, State, clue_at
from moderator.games.moves import Proposal
from moderator.games.progress import Progress
from moderator.games.seating import Audience, Seating


@dataclass(frozen=True)
class Own:
    """One seat's secrets."""

    seat: int
    written: tuple[str, ...]
    hand: tuple[HeldCard, ...]
    # The card that this seat is cluing.
    secret: str | None
    locked: Guess | None


@dataclass(frozen=True)
class View:
    setup: Setup
    seating: Seating
    phase: Phase
    lap: int
    cluer: int
    cards: tuple[Card, ...]
    proposed: Proposal | None
    have_written: tuple[int, ...]
    have_locked: tuple[int, ...]
    # Whose cards the cluer holds, and whether any of them is on paper.
    authors: tuple[int, ...]
    holds_paper: bool
    # Whether the card in play was typed, so that the laptop knows it.
    typed_card: bool
    cards_left: bool
    own: Own | None
    takes_locks: bool = False
    can_reopen: bool = False
    has_every_guess: bool = False
    # In this lap, with the one in play.
    turns_left: int = 0
    turn: int = 0
    # The (author, holder) of each card that must be typed for a player who is read to, and isn't.
    cards_to_type: tuple[tuple[int, int], ...] = ()
    # The same, typed or not.
    cards_for_helped: tuple[tuple[int, int], ...] = ()

    @property
    def language(self) -> str:
        return self.setup.language

    @property
    def helped(self) -> tuple[int, ...]:
        return self.setup.helped

    @property
    def children(self) -> tuple[int, ...]:
        return self.setup.children

    @property
    def card(self) -> Card:
        return self.cards[-1]

    @property
    def clue(self) -> Clue:
        return self.card.clues[-1]

    @property
    def at(self) -> tuple[int, int]:
        """The card and the clue, as a move names them."""
        return clue_at(self.cards, self.phase, self.setup)

    @cached_property
    def scores(self) -> tuple[int, ...]:
        return totals(self.cards, len(self.seating.names))

    @property
    def leaders(self) -> tuple[int, ...]:
        best = max(self.scores)
        return tuple(seat for seat, score in enumerate(self.scores) if score == best)

    @property
    def progress(self) -> Progress:
        names, done = self.seating.names, sum(card.ending is not None for card in self.cards)
        leaders = tuple(names[seat] for seat in self.leaders)
        return Progress(self.phase == "over", done, max(self.scores), names, leaders=leaders)


def view(state: State, audience: Audience) -> View:
    hand = state.hand(state.cluer)
    deal = state.deal if state.phase == "cards" else ()
    for_helped = [card for card in deal if card[1] in state.setup.helped]
    return View(
        setup=state.setup,
        seating=state.seating,
        phase=state.phase,
        lap=state.lap,
        cluer=state.cluer,
        cards=state.cards,
        proposed=state.proposed,
        have_written=tuple(seat for seat, cards in enumerate(state.written) if cards),
        have_locked=tuple(sorted(guess.seat for guess in state.locked)),
        authors=tuple(card.author for card in hand),
        holds_paper=any(card.text is None for card in hand),
        typed_card=state.secret is not None,
        cards_left=any(state.hand(seat) for seat in state.seating.present),
        own=None if audience is None else _own(state, audience),
        takes_locks=state.takes_locks,
        can_reopen=state.can_reopen,
        has_every_guess=state.has_every_guess,
        turns_left=_turns_left(state),
        turn=state.turn,
        cards_to_type=tuple(card[:2] for card in for_helped if not state.typed(*card)),
        cards_for_helped=tuple(card[:2] for card in for_helped),
    )


def _turns_left(state: State) -> int:
    if state.phase in ("cards", "passing"):
        return sum(seat < len(state.setup.players) for seat in state.seating.present)
    later = [seat for seat in state.seating.present if seat > state.cluer and state.hand(seat)]
    return 0 if state.phase == "over" else 1 if state.is_last_turn else 1 + len(later)


def _own(state: State, seat: int) -> Own:
    return Own(
        seat=seat,
        # Sorted, since their order says who gets which.
        written=tuple(sorted(state.written[seat])) if seat < len(state.written) else (),
        hand=state.hand(seat),
        secret=state.secret if seat == state.cluer else None,
        locked=next((guess for guess in state.locked if guess.seat == seat), None),
    )
