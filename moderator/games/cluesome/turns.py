"""Dealing, choosing a card, whose turn comes next, and coming and going."""

from dataclasses import replace

from moderator.games.cluesome.card import Card, Ending
from moderator.games.cluesome.guessing import count_answered_clue
from moderator.games.cluesome.scoring import ends_turn
from moderator.games.cluesome.state import HeldCard, State
from moderator.games.moves import on_paper
from moderator.games.refusal import Refusal, require


def write_cards(state: State, seat: int, texts: tuple[str, ...]) -> State:
    count = state.setup.hand_size
    cards = tuple(on_paper(text) for text in texts)
    require(seat in state.seating.present and seat < len(state.written), "no_cards_to_write")
    require(len(cards) == count and all(cards), "write_all_cards", count=count)
    return replace(state, written=(*state.written[:seat], cards, *state.written[seat + 1 :]))


def write_card_for(state: State, seat: int, holder: int, text: str) -> State:
    pairs = [(author, each) for author, each, _ in state.deal if each in state.setup.helped]
    require((seat, holder) in pairs and not state.written[seat], "no_card_for")
    require(on_paper(text), "nothing_typed")
    others = (each for each in state.written_for if each[:2] != (seat, holder))
    return replace(state, written_for=(*others, (seat, holder, on_paper(text))))


def pass_cards(state: State) -> State:
    hands: list[list[HeldCard]] = [[] for _ in state.written]
    for author, holder, distance in state.deal:
        hands[holder].append(HeldCard(author, state.typed(author, holder, distance)))
    dealt = replace(state, hands=tuple(map(tuple, hands)), phase="passing")
    return next_turn(dealt) if all(card.text for hand in hands for card in hand) else dealt


def next_turn(state: State, after: int = -1) -> State:
    waiting = [seat for seat in state.seating.present if seat > after and state.hand(seat)]
    if not waiting or state.is_last_turn:
        return replace(state, phase="over", is_last_turn=False)
    return replace(state, phase="choosing", cluer=waiting[0], turn=state.turn + 1)


def end_game(state: State, after_turn: bool) -> State:
    """At once, the totals stand as they are, and a card in play is void."""
    if after_turn and state.turn:
        return replace(state, is_last_turn=True)
    state = end_card(state, "void") if state.in_play else state
    return replace(state, phase="over", is_last_turn=False)


def add_lap(state: State) -> State:
    state = next_turn(replace(state, lap=state.lap + 1))
    require(state.phase != "over", "no_cards_left")
    return state


def choose_card(state: State, author: int, insisted: bool) -> State:
    names, cluer = state.seating.names, state.cluer
    require(0 <= author < len(names), "not_here")
    require(author != cluer, "own_card", name=names[cluer])
    hand = list(state.hand(cluer))
    held = next((card for card in hand if card.author == author), None)
    if held is None:
        paper = [card for card in hand if card.text is None]
        if not (paper and insisted):
            raise Refusal("not_in_hand", cluer=names[cluer], author=names[author])
        held = paper[-1]
    hand.remove(held)
    guessers = tuple(seat for seat in state.seating.left_of(cluer) if seat != author)
    return replace(
        state,
        phase="clueing",
        cards=(*state.cards, Card(state.turn, cluer, author, guessers)),
        hands=(*state.hands[:cluer], tuple(hand), *state.hands[cluer + 1 :]),
        secret=held.text,
    )


def end_card(state: State, ending: Ending) -> State:
    state = state.with_card(replace(state.card, ending=ending))
    state = replace(state, secret=None, locked=(), proposed=None)
    can_go_on = state.hand(state.cluer) and state.cluer in state.seating.present
    if can_go_on and not ends_turn(state.card, state.setup.half_succeeds):
        return replace(state, phase="choosing")
    return next_turn(state, after=state.cluer)


def leave(state: State, seat: int, keeps_guesses: bool) -> State:
    """A guess that was called or locked still counts, and so does the clue that it answers."""
    # A cluer, an author and one guesser.
    state = replace(state, seating=state.seating.without(seat, fewest=3))
    if state.phase == "choosing" and seat == state.cluer:
        return next_turn(state, after=seat)
    if not state.in_play or state.phase == "checking":
        return state
    guessers = tuple(each for each in state.card.guessers if each != seat)
    if seat == state.cluer or not guessers:
        return end_card(count_answered_clue(state) if keeps_guesses else state, "void")
    if keeps_guesses and any(guess.seat == seat for guess in state.locked):
        state = count_answered_clue(state)
    state = state.with_card(replace(state.card, guessers=guessers))
    is_open = state.phase in ("writing", "calling")
    given = (*state.locked, *state.clue.guesses) if is_open else ()
    if keeps_guesses and any(guess.seat == seat for guess in given):
        return state
    state = replace(state, locked=tuple(guess for guess in state.locked if guess.seat != seat))
    if not is_open:
        return state
    staying = tuple(each for each in state.clue.guessers if each != seat)
    guesses = tuple(guess for guess in state.clue.guesses if guess.seat != seat)
    return state.with_clue(replace(state.clue, guessers=staying, guesses=guesses))
