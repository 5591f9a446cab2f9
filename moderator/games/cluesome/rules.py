"""Which move is allowed when."""

from dataclasses import replace

from moderator.games.cluesome import guessing, moves, turns
from moderator.games.cluesome.state import MOST_PLAYERS, Setup, State, start
from moderator.games.cluesome.view import view
from moderator.games.game import Game
from moderator.games.moves import Join, Leave, Move, moves_in
from moderator.games.refusal import Refusal, require


def apply(state: State, move: Move) -> State:
    if isinstance(move, moves.ForClue):
        now = (len(state.cards), len(state.card.clues)) if state.in_play else None
        require((move.card, move.clue) == now, "too_late")
    return guessing.open_locked(_apply(state, move))


def _apply(state: State, move: Move) -> State:
    match move, state.phase:
        case Join(name), _:
            return replace(state, seating=state.seating.joined(name, MOST_PLAYERS))
        case Leave(seat), _:
            return turns.leave(state, seat)
        case moves.WriteCards(seat, texts), "cards":
            return turns.write_cards(state, seat, texts)
        case moves.PassCards(), "cards":
            return turns.pass_cards(state)
        case moves.BeginTurns(), "passing":
            return turns.next_turn(state)
        case moves.ChooseCard(author, insisted), "choosing":
            return turns.choose_card(state, author, insisted)
        case moves.GiveClue(), "clueing":
            return guessing.give_clue(state)
        case moves.LockGuess(seat=seat, text=text), "writing":
            return guessing.lock(state, seat, text)
        case moves.PensDown(), "writing":
            return replace(state, phase="calling")
        case moves.CallGuess(seat=seat, proposal=proposal), "calling":
            return guessing.call(state, seat, proposal)
        case moves.FixGuess(seat=seat, proposal=proposal), "calling" | "verdict":
            return _unconfirmed(guessing.fix(state, seat, proposal))
        case moves.ConfirmGuesses(), "calling":
            return guessing.confirm(state)
        case moves.GiveVerdict(somebody_right=somebody_right), "verdict":
            return guessing.verdict(state, somebody_right)
        case moves.ProposeAnswer(proposal=proposal), "revealing":
            proposed = proposal.tidied()
            require(proposed.text, "no_answer")
            return replace(state, proposed=proposed)
        case moves.WithdrawAnswer(), "revealing":
            return replace(state, phase="verdict", proposed=None)
        case moves.ConfirmAnswer(), "revealing":
            return guessing.reveal(state, state.proposed.text if state.proposed else None)
        case moves.CorrectAnswer(text=answer), "checking":
            return guessing.correct_answer(state, answer)
        case moves.CorrectGuess(seat=seat, text=text), "checking":
            return guessing.correct(state, seat, text)
        case moves.KeepGuess(seat=seat), "checking":
            return guessing.keep(state, seat)
        case moves.ScoreCard(), "checking":
            return turns.end_card(state, "scored" if state.card.right else "void")
        case moves.RuleOut(), "clueing" | "writing" | "calling" | "verdict":
            return guessing.rule_out(state)
        case moves.GiveUp(), "clueing":
            revealed = state.with_card(replace(state.card, answer=state.secret))
            return turns.end_card(revealed, "given_up")
        case moves.VoidCard(), _ if state.in_play:
            return turns.end_card(state, "void")
        case moves.AddLap(), "over":
            return turns.add_lap(state)
    raise Refusal("too_late" if move.private or isinstance(move, moves.ForClue) else "not_now")


def _unconfirmed(state: State) -> State:
    return replace(state.with_clue(replace(state.clue, confirmed=False)), phase="calling")


def shown(before: State, after: State) -> str | None:
    if before.phase == "cards" and after.phase != "cards" and any(after.written):
        return "cards_seen"
    if not before.in_play:
        return None
    if after.card.ending == "given_up":
        return "card_spent"
    if before.proposed or before.card.answer:
        return None
    return "answer_heard" if after.proposed else "answer_out" if after.card.answer else None


CLUESOME = Game(
    name="cluesome",
    setup=Setup,
    moves=moves_in(moves),
    start=start,
    apply=apply,
    view=view,
    shown=shown,
)
