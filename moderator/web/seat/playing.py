"""What a player does from their seat."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from moderator.dialogue.private.handing_in import TextKind, card_moves
from moderator.dialogue.private.laptop_turns import cards_for
from moderator.games.cluesome import moves as cluesome
from moderator.games.cluesome.view import View as CluesomeView
from moderator.games.duplicates import moves as duplicates
from moderator.games.duplicates.view import View as DuplicatesView
from moderator.games.moves import Proposal, on_paper
from moderator.games.refusal import Refusal, require
from moderator.web.host import actions
from moderator.web.seat.asking import ask_first
from moderator.web.seat.roles import role, typed_for
from moderator.web.seat.sitting import Sitting
from moderator.web.server.visit import Visit

# What a player may answer on their own turn. Confirming is never among them.
_OWN_COMMANDS = {
    "choosing": ("card",),
    "clueing": ("next", "give up"),
    "giving_up": ("yes", "no"),
    "verdict": ("yes", "no"),
    "slip": ("yes", "no"),
}


@dataclass(frozen=True)
class Done:
    # What went in, to be read back.
    kind: TextKind = "clue"
    texts: Sequence[str] = ()
    # Whether a player who reads the screen has finished with the laptop.
    ends_turn: bool = True
    # Whether the host needs the laptop now, whoever has it.
    is_for_host: bool = False


def cards(visit: Visit, here: Sitting) -> Done:
    _cluesome(visit, here)
    return _cards(visit, here, visit.texts("card"), ())


def card_for(visit: Visit, here: Sitting) -> Done:
    holders = cards_for(_cluesome(visit, here), here.seat)
    require(holders, "no_card_for")
    return _cards(visit, here, [visit.text(f"for_{holder}") for holder in holders], holders)


def _cards(visit: Visit, here: Sitting, typed: list[str], holders: Sequence[int]) -> Done:
    texts = [on_paper(text) for text in typed]
    ask_first(visit, here, "card", texts)
    for move in card_moves(here.seat, texts, holders):
        here.live.conversation.submit(move)
    return Done("card", texts)


def lock(visit: Visit, here: Sitting) -> Done:
    view = here.live.view()
    # Pens down changes the moment, but a guess that was on its way is still for this clue.
    if not (isinstance(view, CluesomeView) and visit.text("at") == "{}-{}".format(*view.at)):
        view = _cluesome(visit, here)
    text = None if visit.text("blank") else on_paper(visit.text("text"))
    ask_first(visit, here, "guess", [text])
    here.live.conversation.submit(cluesome.LockGuess(*view.at, here.seat, text))
    return Done("guess", [text or ""])


def reply(visit: Visit, here: Sitting) -> Done:
    now = role(here.live, here.seat)
    if now == "answer":
        ask_first(visit, here, "answer", [visit.text("text")])
        # The moderator reads it back to the room.
        actions.answer(visit, here.live)
    else:
        require(actions.pressed(visit).name in _OWN_COMMANDS.get(now, ()), "too_late")
        actions.press(visit, here.live)
    return Done()


def clue(visit: Visit, here: Sitting) -> Done:
    live, dealt = here.live, _duplicates(visit, here).dealt
    slips = {
        seat: "" if visit.text(f"blank_{seat}") else on_paper(visit.text(f"slip_{seat}")) or None
        for seat in typed_for(live, here.seat)
    }
    slips[here.seat] = own = "" if visit.text("blank") else on_paper(visit.text("text")) or None
    typed = {seat: text for seat, text in slips.items() if text is not None}
    require(typed, "nothing_typed")
    # The others' slips are copied as they are.
    ask_first(visit, here, "clue", [own])
    for seat, text in typed.items():
        live.conversation.submit(duplicates.WriteClue(dealt, seat, text))
    return Done("clue", [] if own is None else [own])


def note(visit: Visit, here: Sitting) -> Done:
    dealt, text = _duplicates(visit, here).dealt, on_paper(visit.text("text"))
    ask_first(visit, here, "equivalent", [text])
    here.live.conversation.submit(duplicates.NoteEquivalent(dealt, here.seat, text))
    return Done("equivalent", [text], ends_turn=False)


def strike(visit: Visit, here: Sitting) -> Done:
    dealt, writer = _duplicates(visit, here).dealt, visit.number("writer")
    require(writer is not None, "not_a_writer")
    move = duplicates.StrikeClue(dealt, here.seat, writer or 0, not visit.text("keep"))
    here.live.conversation.submit(move)
    return Done(ends_turn=False)


def guess(visit: Visit, here: Sitting) -> Done:
    dealt = _duplicates(visit, here).dealt
    require(role(here.live, here.seat) in ("guessing", "guessed"), "not_now")
    text = None if visit.text("blank") else on_paper(visit.text("text"))
    require(text != "", "nothing_typed")
    ask_first(visit, here, "guess", [text])
    # The moderator reads it back to the room.
    here.live.conversation.submit(duplicates.ProposeGuess(dealt, Proposal(text)))
    return Done(is_for_host=True)


def _cluesome(visit: Visit, here: Sitting) -> CluesomeView:
    visit.require_moment(here.live)
    if not isinstance(view := here.live.view(), CluesomeView):
        raise Refusal("not_now")
    return view


def _duplicates(visit: Visit, here: Sitting) -> DuplicatesView:
    visit.require_moment(here.live)
    if not isinstance(view := here.live.view(), DuplicatesView):
        raise Refusal("not_now")
    return view


ACTIONS: dict[str, Callable[[Visit, Sitting], Done]] = {
    act.__name__: act for act in (cards, card_for, lock, reply, clue, note, strike, guess)
}
