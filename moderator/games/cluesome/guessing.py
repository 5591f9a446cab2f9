"""One clue: from the writing time, through calling, to the check after the reveal."""

from dataclasses import replace

from moderator.games.cluesome.card import Clue, Guess
from moderator.games.cluesome.state import State
from moderator.games.moves import Proposal, on_paper
from moderator.games.refusal import Refusal, require

MOST_CLUES = 500


def give_clue(state: State) -> State:
    card = state.card
    require(len(card.clues) < MOST_CLUES, "too_many_clues", most=MOST_CLUES)
    state = state.with_card(replace(card, clues=(*card.clues, Clue(card.guessers))))
    return replace(state, phase="writing")


def rule_out(state: State) -> State:
    if state.phase == "clueing":
        state = give_clue(state)
    state = state.with_clue(replace(state.clue, ruled_out=True))
    return replace(state, phase="clueing", locked=())


def lock(state: State, seat: int, text: str | None) -> State:
    require(seat in state.clue.guessers, "sits_out")
    guess = Guess(seat, Proposal(on_paper(text) or None), locked=True)
    return replace(state, locked=(*(each for each in state.locked if each.seat != seat), guess))


def call(state: State, seat: int, proposal: Proposal) -> State:
    require(seat in state.clue.guessers, "sits_out")
    locked = [guess.seat for guess in state.locked]
    require(seat in state.clue.uncalled and seat not in locked, "too_late")
    return _with_guess(state, Guess(seat, proposal.tidied()))


def fix(state: State, seat: int, proposal: Proposal) -> State:
    guess = _guess_of(state, seat)
    return _with_guess(state, replace(guess, proposal=proposal.fixing(guess.proposal)))


def open_locked(state: State) -> State:
    """Locked guesses come out only when nobody is left who could copy them."""
    if state.phase not in ("writing", "calling") or len(state.locked) < len(state.clue.uncalled):
        return state
    for guess in state.locked:
        state = _with_guess(state, guess)
    return replace(state, phase="calling", locked=())


def confirm(state: State) -> State:
    require(not state.clue.uncalled, "not_all_called")
    state = state.with_clue(replace(state.clue, confirmed=True))
    if state.secret and state.clue.right(state.secret):
        return reveal(state, state.secret)
    return replace(state, phase="verdict")


def verdict(state: State, somebody_right: bool) -> State:
    if not somebody_right:
        return replace(state, phase="clueing")
    return reveal(state, state.secret) if state.secret else replace(state, phase="revealing")


def reveal(state: State, answer: str | None) -> State:
    require(on_paper(answer), "no_answer")
    state = state.with_card(replace(state.card, answer=on_paper(answer)))
    return replace(state, phase="checking", proposed=None)


def correct_answer(state: State, answer: str) -> State:
    require(state.secret is None, "answer_was_typed")
    # What a slip was found to say against the old answer is asked again.
    guesses = tuple(replace(guess, checked=False) for guess in state.clue.guesses)
    return reveal(state.with_clue(replace(state.clue, guesses=guesses)), answer)


def correct(state: State, seat: int, text: str | None) -> State:
    correction = Proposal(on_paper(text) or None)
    return _with_guess(state, replace(_guess_of(state, seat), checked=True, correction=correction))


def keep(state: State, seat: int) -> State:
    return _with_guess(state, replace(_guess_of(state, seat), checked=True))


def _guess_of(state: State, seat: int) -> Guess:
    guess = state.clue.guess_of(seat)
    if guess is None:
        raise Refusal("no_guess")
    return guess


def _with_guess(state: State, guess: Guess) -> State:
    by_seat = {each.seat: each for each in (*state.clue.guesses, guess)}
    guesses = tuple(by_seat[seat] for seat in state.clue.guessers if seat in by_seat)
    return state.with_clue(replace(state.clue, guesses=guesses))
