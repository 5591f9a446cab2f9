"""Which move is allowed when."""

from dataclasses import replace

from moderator.games.cluesome import guessing, mending, moves, turns
from moderator.games.cluesome.state import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    Setup,
    State,
    clue_at,
    start,
)
from moderator.games.cluesome.view import view
from moderator.games.game import Game, Sizes
from moderator.games.moves import EndGame, Join, Leave, Move, moves_in
from moderator.games.refusal import Refusal, require


def apply(state: State, move: Move) -> State:
    if isinstance(move, moves.ForClue):
        now = clue_at(state.cards, state.phase, state.setup) if state.in_play else None
        require((move.card, move.clue) == now, "too_late")
    after = _apply(state, move)
    # Removing the last awaited guesser may be a mistake, so it shows nobody anything by itself.
    waits = isinstance(move, Join) or (isinstance(move, Leave) and not move.before_format_3)
    return after if waits else guessing.open_locked(after)


def _apply(state: State, move: Move) -> State:
    match move, state.phase:
        case Join(name), _:
            return replace(state, seating=state.seating.joined(name, MOST_PLAYERS))
        case Leave(seat, before_format_3), _:
            return turns.leave(state, seat, keeps_guesses=not before_format_3)
        case moves.WriteCards(seat, texts), "cards":
            return turns.write_cards(state, seat, texts)
        case moves.WriteCardFor(seat, holder, text), "cards":
            return turns.write_card_for(state, seat, holder, text)
        case moves.PassCards(), "cards":
            return turns.pass_cards(state)
        case moves.BeginTurns(), "passing":
            return turns.next_turn(state)
        case moves.ChooseCard(author, insisted), "choosing":
            return turns.choose_card(state, author, insisted)
        case moves.GiveClue(), "clueing":
            return guessing.give_clue(state)
        case moves.LockGuess(seat=seat, text=text), _ if state.takes_locks:
            return guessing.lock(state, seat, text)
        case moves.PensDown(), "clueing" | "writing":
            return guessing.pens_down(state)
        case moves.PensDown(), "calling" if state.has_every_guess:
            return state
        case moves.CallGuess(seat=seat, proposal=proposal), "calling":
            return guessing.call(state, seat, proposal)
        case moves.FixGuess(seat=seat, proposal=proposal), "calling" | "verdict":
            fixed = guessing.fix(state, seat, proposal)
            return _unconfirmed(fixed) if state.setup.read_back else fixed
        case moves.ConfirmGuesses(), "calling":
            return guessing.confirm(state)
        case moves.GiveVerdict(somebody_right=somebody_right), "verdict":
            return guessing.verdict(state, somebody_right)
        case moves.ProposeAnswer(proposal=proposal), "verdict" | "revealing":
            return guessing.propose_answer(state, proposal)
        case moves.ProposeAnswer(proposal=proposal), "checking" if not state.setup.read_back:
            return guessing.propose_answer(state, proposal)
        case moves.WithdrawAnswer(), _ if state.phase == "revealing" or state.proposed:
            return guessing.withdraw_answer(state)
        case moves.ConfirmAnswer(), "revealing":
            return guessing.reveal(state, state.proposed.text if state.proposed else None)
        case moves.CorrectAnswer(text=answer), "checking":
            return guessing.correct_answer(state, answer)
        case moves.CorrectGuess(seat=seat, text=text), "checking":
            return guessing.correct(state, seat, text)
        case moves.KeepGuess(seat=seat), "checking":
            return guessing.keep(state, seat)
        case moves.ScoreCard(), "checking":
            checked = state.with_card(replace(state.card, checked=True))
            return turns.end_card(checked, "scored" if state.card.right else "void")
        case moves.Reopen(), _ if state.can_reopen:
            return guessing.reopen(state)
        case moves.Reseat(guesses), _ if state.has_called_guesses:
            return mending.reseat(state, guesses)
        case moves.MarkGuesses(card, right, wrong), _:
            return mending.mark(state, card, right, wrong)
        case moves.MendGuess(card, clue, seat, text), _:
            return mending.mend_guess(state, card, clue, seat, text)
        case moves.MendAnswer(card, answer), _:
            return mending.mend_answer(state, card, answer)
        case moves.RuleOutLast(), _ if state.can_reopen:
            return state.with_clue(replace(state.clue, ruled_out=True))
        case moves.RuleOut(), "clueing" | "writing" | "calling" | "verdict":
            return guessing.rule_out(state)
        case moves.GiveUp(), "clueing":
            state = guessing.count_answered_clue(state)
            revealed = state.with_card(replace(state.card, answer=state.secret))
            return turns.end_card(revealed, "given_up")
        case moves.VoidCard(), _ if state.in_play:
            return turns.end_card(guessing.count_answered_clue(state), "void")
        case EndGame(after_turn), _ if state.phase != "over":
            is_void = state.in_play and not after_turn
            counted = guessing.count_answered_clue(state) if is_void else state
            return turns.end_game(counted, after_turn)
        case moves.AddLap(), "over":
            return turns.add_lap(state)
    raise Refusal("too_late" if move.private or isinstance(move, moves.ForClue) else "not_now")


def _unconfirmed(state: State) -> State:
    return replace(state.with_clue(replace(state.clue, confirmed=False)), phase="calling")


def shown(before: State, after: State) -> str | None:
    if (
        before.phase == "cards"
        and after.phase != "cards"
        and (any(after.written) or after.written_for)
    ):
        return "cards_seen"
    if not before.in_play:
        return None
    if after.card.ending == "given_up":
        return "card_spent"
    if before.proposed or before.card.answer:
        return None
    if after.proposed or after.card.answer:
        return "answer_heard" if after.proposed else "answer_out"
    return "guesses_seen" if _opened(after) > _opened(before) else None


def _opened(state: State) -> int:
    """How many typed guesses to the last card have been shown."""
    return sum(guess.locked for clue in state.card.clues for guess in clue.guesses)


CLUESOME = Game(
    name="cluesome",
    sizes=Sizes(FEWEST_PLAYERS, 10, MOST_PLAYERS),
    setup=Setup,
    moves=moves_in(moves),
    start=start,
    apply=apply,
    view=view,
    shown=shown,
    # Format 1 had no quick pace.
    earlier_setup={"read_back": True},
    earlier_moves={"Leave": {"before_format_3": True}},
)
