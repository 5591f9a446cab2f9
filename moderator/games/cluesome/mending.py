"""Correcting the record of any card. The totals follow, and the turns that were played stand."""

from collections.abc import Sequence
from dataclasses import replace

from moderator.games.cluesome import guessing
from moderator.games.cluesome.card import Card, Clue, Guess
from moderator.games.cluesome.state import State
from moderator.games.moves import Proposal, on_paper
from moderator.games.refusal import require
from moderator.games.text import equal


def mend_guess(state: State, card: int, clue: int, seat: int, text: str | None) -> State:
    record = _card(state, card)
    require(1 <= clue <= len(record.clues) and record.clues[clue - 1].confirmed, "no_guess")
    mended = record.clues[clue - 1].corrected(seat, text)
    clues = (*record.clues[: clue - 1], mended, *record.clues[clue:])
    state = _with_card(state, card, replace(record, clues=clues))
    # The guess that was taken for a miss may be the typed card after all.
    if state.can_reopen and state.secret and state.clue.right(state.secret):
        return guessing.reopen(state)
    return state


def mend_answer(state: State, card: int, text: str) -> State:
    record = _card(state, card)
    require(record.ending and record.answer, "not_revealed")
    require(on_paper(text), "no_answer")
    return _with_card(state, card, replace(record, answer=on_paper(text)))


def reseat(state: State, guesses: Sequence[tuple[int, Proposal | None]]) -> State:
    new, is_out = dict(guesses), state.phase == "checking"
    require(not any(state.clue.called(seat).locked for seat in new), "guess_was_typed")
    kept = []
    for guess in state.clue.guesses:
        if guess.seat not in new:
            # A copy was of the words that its player heard, wherever they now stand.
            same_as = None if guess.copies in new else guess.proposal.same_as
            kept.append(replace(guess, proposal=replace(guess.proposal, same_as=same_as)))
        elif proposal := new[guess.seat]:
            kept.append(Guess(guess.seat, proposal.tidied(), checked=is_out))
    clue = replace(state.clue, guesses=tuple(kept))
    if is_out:
        is_same = clue.right(state.card.answer or "") == state.card.right
        require(is_same and not clue.uncalled, "answer_out")
        return state.with_clue(clue)
    require(not (state.phase == "clueing" and state.locked), "already_sent")
    if clue.uncalled or state.phase == "calling":
        return replace(state.with_clue(replace(clue, confirmed=False)), phase="calling")
    return guessing.confirm(state.with_clue(clue))


def mark(state: State, card: int, right: Sequence[int], wrong: Sequence[int]) -> State:
    if card == len(state.cards) and state.can_reopen and state.secret and right:
        state = guessing.reopen(state)
    record = _card(state, card)
    return _with_card(state, card, marked(record, right, wrong))


def marked(card: Card, right: Sequence[int], wrong: Sequence[int]) -> Card:
    """Corrects the right guesses to the answer's text, and the wrong ones away from it."""
    answer = card.answer or ""
    require(answer and card.clues and (card.ending is None or card.checked), "not_revealed")
    clue = card.clues[-1]
    for seat in wrong:
        clue = _not_the_answer(clue, seat, answer)
    for seat in right:
        if seat not in clue.right(answer):
            clue = clue.corrected(seat, answer)
    return replace(card, clues=(*card.clues[:-1], clue))


def _not_the_answer(clue: Clue, seat: int, answer: str) -> Clue:
    """What the slip says instead is known only if the player was first heard to say it."""
    guess = clue.guess_of(seat)
    first = guess.proposal.text if guess else None
    return clue.corrected(seat, None if first and equal(first, answer) else first)


def _card(state: State, card: int) -> Card:
    require(1 <= card <= len(state.cards), "no_guess")
    return state.cards[card - 1]


def _with_card(state: State, number: int, card: Card) -> State:
    if card.ending:
        ending = ("scored" if card.right else "void") if card.checked else card.ending
        card = replace(card, ending=ending, mended=True)
    return replace(state, cards=(*state.cards[: number - 1], card, *state.cards[number:]))
