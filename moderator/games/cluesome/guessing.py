"""One clue: from the writing time, through calling, to the check after the reveal."""

from dataclasses import replace

from moderator.games.cluesome.card import Clue, Guess
from moderator.games.cluesome.state import State
from moderator.games.moves import Proposal, on_paper
from moderator.games.refusal import require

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


def pens_down(state: State) -> State:
    return replace(give_clue(state) if state.phase == "clueing" else state, phase="calling")


def count_answered_clue(state: State) -> State:
    """A locked guess shows that a clue was given, though nobody has said so."""
    return give_clue(state) if state.phase == "clueing" and state.locked else state


def lock(state: State, seat: int, text: str | None) -> State:
    require(seat in state.card.guessers, "sits_out")
    require(seat in state.yet_to_guess, "too_late")
    guess = Guess(seat, Proposal(on_paper(text) or None), locked=True)
    return replace(state, locked=(*(each for each in state.locked if each.seat != seat), guess))


def call(state: State, seat: int, proposal: Proposal) -> State:
    require(seat in state.clue.guessers, "sits_out")
    locked = [guess.seat for guess in state.locked]
    require(seat in state.clue.uncalled and seat not in locked, "too_late")
    return _with_guess(state, Guess(seat, proposal.tidied()))


def fix(state: State, seat: int, proposal: Proposal) -> State:
    guess = state.clue.called(seat)
    return _with_guess(state, replace(guess, proposal=proposal.fixing(guess.proposal)))


def open_locked(state: State) -> State:
    """Locked guesses come out only when nobody is left who could copy them."""
    if not state.has_every_guess:
        return state
    state = pens_down(state)
    for guess in state.locked:
        state = _with_guess(state, guess)
    state = replace(state, locked=())
    return state if state.setup.read_back else confirm(state)


def confirm(state: State) -> State:
    require(not state.clue.uncalled, "not_all_called")
    state = state.with_clue(replace(state.clue, confirmed=True))
    if state.secret and state.clue.right(state.secret):
        return reveal(state, state.secret)
    # At the quick pace, the cluer of a typed card is asked nothing.
    is_known = state.secret and not state.setup.read_back
    return replace(state, phase="clueing" if is_known else "verdict")


def verdict(state: State, somebody_right: bool) -> State:
    if not somebody_right:
        return replace(state, phase="clueing")
    return reveal(state, state.secret) if state.secret else replace(state, phase="revealing")


def reopen(state: State) -> State:
    return verdict(replace(state, locked=()), somebody_right=True)


def propose_answer(state: State, proposal: Proposal) -> State:
    """At the quick pace the slips are checked at once, and one confirmation covers everything."""
    proposed = proposal.tidied()
    require(proposed.text, "no_answer")
    require(state.secret is None, "answer_was_typed")
    if state.setup.read_back:
        return replace(state, phase="revealing", proposed=proposed)
    return replace(correct_answer(state, proposed.text or ""), proposed=proposed)


def withdraw_answer(state: State) -> State:
    """What the slips were found to say goes with it."""
    guesses = tuple(replace(each, checked=False, correction=None) for each in state.clue.guesses)
    for guess in guesses:
        state = _with_guess(state, guess)
    return replace(
        state.with_card(replace(state.card, answer=None)), phase="verdict", proposed=None
    )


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
    return state.with_clue(state.clue.corrected(seat, text))


def keep(state: State, seat: int) -> State:
    return _with_guess(state, replace(state.clue.called(seat), checked=True))


def _with_guess(state: State, guess: Guess) -> State:
    return state.with_clue(state.clue.with_guess(guess))
