"""Writing, comparing and showing the clues."""

from dataclasses import replace

from moderator.games.duplicates.round import Slip
from moderator.games.duplicates.state import State
from moderator.games.moves import on_paper
from moderator.games.refusal import require
from moderator.games.text import equal, written_form


def slips(state: State) -> tuple[Slip, ...]:
    return state.round.slips(state.options.clue_characters)


def note_equivalent(state: State, seat: int, text: str) -> State:
    now = state.round
    require(seat in now.writers, "not_a_writer")
    require(state.options.equivalents, "no_equivalents")
    require(not now.clues and not now.noted, "too_late_to_note")
    require(on_paper(text), "nothing_typed")
    return state.with_round(
        replace(now, equivalents=(*now.equivalents, on_paper(text)), noted=True)
    )


def write_clue(state: State, seat: int, text: str, rude: bool) -> State:
    now = state.round
    require(seat in now.writers and seat in state.seating.present, "not_a_writer")
    clues = tuple((dict(now.clues) | {seat: on_paper(text)}).items())
    held = now.held | {written_form(text)} if rude else now.held
    now = replace(now, clues=clues, absent=now.absent - {seat}, held=held)
    return _when_all_in(state.with_round(now))


def mark_absent(state: State, seat: int) -> State:
    now = state.round
    require(seat in now.awaited, "not_awaited")
    return _when_all_in(state.with_round(replace(now, absent=now.absent | {seat})))


def _when_all_in(state: State) -> State:
    return state if state.round.awaited else replace(state, phase="comparing")


def cancel_by_hand(state: State, removed: int) -> State:
    now = state.round
    require(not now.clues, "slips_typed")
    require(0 <= removed <= len(now.awaited), "slip_count", most=len(now.awaited))
    return replace(state.with_round(replace(now, removed_by_hand=removed)), phase="guessing")


def strike(state: State, seat: int, writer: int, struck: bool) -> State:
    now = state.round
    require(seat in now.writers and writer in dict(now.clues), "not_a_writer")
    require(state.options.table_strikes, "no_strikes")
    strikes = now.struck | {writer} if struck else now.struck - {writer}
    return state.with_round(replace(now, struck=strikes))


def held_clues(state: State) -> tuple[str, ...]:
    """Those that the host may see and let through. A removed one is a secret until the reveal."""
    if state.phase == "screening":
        held = [slip for slip in slips(state) if slip.removed == "held"]
    elif state.phase == "review":
        held = [slip for slip in slips(state) if state.round.is_held(slip)]
    else:
        return ()
    return tuple(sorted({written_form(slip.text) for slip in held}))


def let_through(state: State, text: str) -> State:
    require(written_form(text) in held_clues(state), "no_such_clue")
    return state.with_round(replace(state.round, held=state.round.held - {written_form(text)}))


def show(state: State) -> State:
    now, held = state.round, [slip for slip in slips(state) if slip.removed == "held"]
    survives = any(not slip.removed for slip in slips(state))
    if state.phase == "comparing" and (held or (state.options.host_screens and survives)):
        return replace(state, phase="screening")
    # The host has gone on without letting these through.
    hidden = now.hidden.union(slip.writer for slip in held if slip.writer is not None)
    still_held = now.held - {written_form(slip.text) for slip in held}
    return replace(state.with_round(replace(now, hidden=hidden, held=still_held)), phase="guessing")


def hide(state: State, text: str) -> State:
    # Only what the room knows can be named, or the refusal would say what was removed.
    known = [slip for slip in slips(state) if state.round.revealed or not slip.removed]
    writers = {slip.writer for slip in known if slip.writer is not None and equal(slip.text, text)}
    require(writers - state.round.hidden, "no_such_clue")
    return state.with_round(replace(state.round, hidden=state.round.hidden | writers))


def record(state: State, texts: tuple[str, ...], rude: tuple[str, ...]) -> State:
    removed = state.round.removed_by_hand
    require(removed, "not_now")
    require(len(texts) <= (removed or 0), "slip_count", most=removed)
    read_out, held = tuple(map(on_paper, texts)), frozenset(map(written_form, rude))
    return state.with_round(replace(state.round, read_out=read_out, held=held))
