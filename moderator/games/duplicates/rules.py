"""Which move is allowed when, and the course of the rounds."""

from dataclasses import replace

from moderator.games.duplicates import moves, slips
from moderator.games.duplicates.round import Round, Uncounted
from moderator.games.duplicates.state import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    USUAL_ROUNDS,
    Setup,
    State,
    start,
)
from moderator.games.duplicates.view import view
from moderator.games.game import Game, Sizes
from moderator.games.moves import EndGame, Join, Leave, Move, Proposal, moves_in
from moderator.games.refusal import Refusal, require


def apply(state: State, move: Move) -> State:
    if isinstance(move, moves.ForTarget):
        require(move.dealt == state.dealt, "too_late")
    match move, state.phase:
        case Join(name), _:
            return replace(state, seating=state.seating.joined(name, MOST_PLAYERS))
        case Leave(seat), _:
            return _leave(state, seat)
        case moves.AddSeventhRound(), "ready" if state.planned_rounds == USUAL_ROUNDS:
            require(len(state.setup.targets) > USUAL_ROUNDS, "no_spare_target")
            return replace(state, planned_rounds=USUAL_ROUNDS + 1)
        case moves.AddRound(), _:
            return _add_round(state)
        case EndGame(after_turn), _ if state.phase != "over":
            return _end(state, after_turn)
        case moves.NextRound(), "ready" | "review":
            return _next_round(state)
        case moves.ReplaceTarget(), "writing" | "cancelling" | "comparing" | "screening":
            require(view(state, None).spare_targets > 0, "no_spare_target")
            return _deal(replace(state, rounds=state.rounds[:-1]), state.round.guesser, True)
        case moves.ReplaceTarget(), "guessing":
            return _start_round_again(state)
        case moves.NoteEquivalent(seat=seat, text=text), "writing":
            return slips.note_equivalent(state, seat, text)
        case moves.WriteClue(seat=seat, text=text, rude=rude), "writing" | "cancelling":
            return slips.write_clue(state, seat, text, rude)
        case moves.MarkAbsent(seat=seat), "writing" | "cancelling":
            return slips.mark_absent(state, seat)
        case moves.CompareByHand(), "writing" if state.options.printed_set:
            require(not state.round.clues, "slips_typed")
            return replace(state, phase="cancelling")
        case moves.CancelByHand(removed=removed), "cancelling" | "guessing":
            return slips.cancel_by_hand(state, removed)
        case moves.StrikeClue(seat=seat, writer=writer, struck=struck), "comparing":
            return slips.strike(state, seat, writer, struck)
        case moves.ShowClues(), "comparing" | "screening":
            return slips.show(state)
        case moves.ShowClues(), "review" if state.held:
            return replace(state, held=False)
        case moves.HideClue(text=text), "screening" | "guessing" | "review":
            return slips.hide(state, text)
        case moves.LetThrough(text=text), "screening" | "review":
            return slips.let_through(state, text)
        case moves.WithdrawGuess(), "guessing" if state.round.guess:
            return state.with_round(replace(state.round, guess=None))
        case moves.ProposeGuess(proposal=proposal), "guessing":
            return state.with_round(replace(state.round, guess=proposal.fixing(state.round.guess)))
        case moves.ConfirmGuess(), "guessing" if state.round.guess:
            held = state.options.host_screens and any(s.removed for s in slips.slips(state))
            state = state.with_round(replace(state.round, revealed=True))
            return replace(state, phase="review", held=held)
        case moves.CorrectGuess(text=said, round=number), _:
            return _correct(state, said, number)
        case moves.KeepGuess(), "review":
            return state.with_round(replace(state.round, checked=True))
        case moves.RecordSlips(texts=texts, rude=rude), "review":
            return slips.record(state, texts, rude)
    raise Refusal("too_late" if move.private else "not_now")


def _correct(state: State, said: str | None, number: int | None) -> State:
    rounds, revealed = list(state.rounds), len(state.rounds) - state.in_play
    place = (revealed if number is None else number) - 1
    require(0 <= place < revealed, "not_now")
    rounds[place] = replace(rounds[place], checked=True, correction=Proposal(said).tidied())
    return replace(state, rounds=tuple(rounds))


def _add_round(state: State) -> State:
    planned = len(state.rounds) if state.phase == "over" else state.planned_rounds
    state = replace(state, planned_rounds=planned + 1)
    require(view(state, None).spare_targets >= 0, "no_spare_target")
    return _next_round(state) if state.phase == "over" else state


def _end(state: State, after_turn: bool) -> State:
    """A round that is cut short is dropped unrevealed, so that the end can be undone."""
    if state.in_play and after_turn:
        return replace(state, planned_rounds=len(state.rounds))
    rounds = state.rounds[:-1] if state.in_play else state.rounds
    return _next_round(replace(state, rounds=rounds, planned_rounds=len(rounds)))


def _next_round(state: State, replacing: bool = False) -> State:
    state = replace(state, held=False)
    if len(state.rounds) >= state.planned_rounds or state.dealt >= len(state.setup.targets):
        return replace(state, phase="over")
    return _deal(state, _next_guesser(state), replacing)


def _next_guesser(state: State) -> int:
    return state.seating.left_of(state.round.guesser if state.rounds else -1)[0]


def _deal(state: State, guesser: int, replacing: bool) -> State:
    """A replaced target gives way to a spare, so that each later round keeps its printed card."""
    targets = state.setup.targets
    left = [place for place in range(len(targets)) if place not in state.used]
    spares = [place for place in left if replacing and place >= len(targets) - state.setup.spares]
    place = (spares or left)[0]
    state, target = replace(state, used=state.used | {place}), targets[place]
    equivalents = target.equivalents if state.options.equivalents else ()
    writers = tuple(seat for seat in state.seating.present if seat != guesser)
    dealt = Round(guesser, writers, target, equivalents)
    return replace(state, phase="writing", dealt=state.dealt + 1, rounds=(*state.rounds, dealt))


def _start_round_again(state: State) -> State:
    """With another target. Where there is no spare, the game is one round shorter."""
    if state.phase == "guessing":
        dropped = Uncounted(len(state.rounds), replace(state.round, guess=None, revealed=True))
        state = replace(state, uncounted=(*state.uncounted, dropped))
    planned = state.planned_rounds - (view(state, None).spare_targets < 1)
    return _next_round(replace(state, rounds=state.rounds[:-1], planned_rounds=planned), True)


def _leave(state: State, seat: int) -> State:
    # A guesser, and two writers who can collide.
    state = replace(state, seating=state.seating.without(seat, fewest=3))
    if not state.in_play:
        return state
    if seat == state.round.guesser:
        # Everybody who could take over knows this target.
        return _start_round_again(state)
    if state.phase in ("writing", "cancelling") and seat in state.round.awaited:
        return slips.mark_absent(state, seat)
    return state


def shown(before: State, after: State) -> str | None:
    if after.dealt > before.dealt:
        # The writers may have seen it, and after an undo one of them could become its guesser.
        return "target_dealt"
    if after.uncounted != before.uncounted:
        return "target_shown"
    if before.phase == after.phase or (before.phase, after.phase) == ("cancelling", "guessing"):
        return None
    if after.phase == "review":
        return "target_out"
    return "clues_seen" if after.phase in ("comparing", "screening", "guessing") else None


DUPLICATES = Game(
    name="duplicates",
    sizes=Sizes(FEWEST_PLAYERS, USUAL_ROUNDS, MOST_PLAYERS),
    setup=Setup,
    moves=moves_in(moves),
    start=start,
    apply=apply,
    view=view,
    shown=shown,
)
