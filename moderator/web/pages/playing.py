"""What a player does from their seat."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from moderator.dialogue.handing_in import TextKind, card_moves
from moderator.dialogue.laptop_turns import cards_for
from moderator.dialogue.step import Kind
from moderator.games.cluesome import moves as cluesome
from moderator.games.cluesome.view import View as CluesomeView
from moderator.games.duplicates import moves as duplicates
from moderator.games.duplicates.view import View as DuplicatesView
from moderator.games.moves import Proposal, on_paper
from moderator.games.refusal import Refusal, require
from moderator.web.live_table import LiveTable
from moderator.web.pages import hosting
from moderator.web.pages.asking import ask_first
from moderator.web.pages.sitting import Sitting
from moderator.web.visit import Visit

# What a player may answer on their own turn. Confirming is never among them.
_OWN_COMMANDS = {
    "choosing": ("card",),
    "clueing": ("next", "give up"),
    "giving_up": ("yes", "no"),
    "verdict": ("yes", "no"),
    "slip": ("yes", "no"),
}
_CLUERS_ROLES: dict[Kind, str] = {
    "author": "choosing",
    "give_up": "giving_up",
    "anyone": "verdict",
    "answer": "answer",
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


def role(live: LiveTable, seat: int) -> str:
    """What this player has to do now. It follows from the room's view alone."""
    view = live.view()
    if seat not in view.seating.present:
        return "gone"
    if isinstance(view, DuplicatesView):
        return _duplicates_role(view, seat)
    if view.phase == "cards":
        return _authors_role(live, view, seat) if seat < len(view.setup.players) else "late"
    if seat == view.cluer:
        waiting = {"clueing": "clueing", "writing": "clue_given"}.get(view.phase, "")
        return _CLUERS_ROLES.get(live.awaits) or (waiting if live.awaits == "ready" else "")
    if live.awaits == "slip" and live.conversation.step.seat == seat and not view.setup.read_back:
        return "slip"
    if view.phase not in ("clueing", "writing", "calling", "verdict"):
        return ""
    if seat not in view.card.guessers:
        return "sits_out"
    if not view.takes_locks:
        return "listening" if view.phase == "clueing" else ""
    if seat in view.have_locked:
        return "locked"
    if view.phase == "calling":
        return "calling" if seat in view.clue.uncalled else ""
    return "writing"


def _authors_role(live: LiveTable, view: CluesomeView, seat: int) -> str:
    if seat in view.have_written:
        return "cards_in"
    types_all = view.setup.screens and seat in live.links.phones
    if types_all or live.seat_settings.is_read_to(seat):
        return "cards"
    if cards_for(view, seat):
        return "card_for" if seat in dict(view.cards_to_type) else "card_for_in"
    return "cards_on_paper" if view.setup.helped and not view.setup.screens else "cards"


def _duplicates_role(view: DuplicatesView, seat: int) -> str:
    playing = view.playing
    if playing is None:
        return ""
    if seat == playing.guesser:
        if view.phase != "guessing":
            return "look_away"
        return "guessed" if playing.guess else "guessing"
    if seat not in playing.writers:
        return "" if view.phase == "guessing" else "late"
    if view.phase in ("writing", "cancelling"):
        return "clue" if seat in (*playing.awaited, *playing.absent) else "clue_in"
    return "comparing" if view.phase == "comparing" else ""


def secret(live: LiveTable, seat: int) -> list[str]:
    view = live.view(seat)
    if isinstance(view, DuplicatesView):
        return [view.own.target, *view.own.equivalents] if view.own else []
    return [view.own.secret] if view.own and view.own.secret else []


def typed_for(live: LiveTable, seat: int) -> list[int]:
    """The other writers whose paper slips this one may type in."""
    view = live.view()
    if not isinstance(view, DuplicatesView) or not view.options.printed_set or not view.playing:
        return []
    is_read_to = live.seat_settings.is_read_to
    if role(live, seat) not in ("clue", "clue_in") or is_read_to(seat):
        return []
    own = (seat, *live.links.phones)
    return [each for each in view.playing.awaited if not (each in own or is_read_to(each))]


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
        hosting.answer(visit, here.live)
    else:
        require(hosting.pressed(visit).name in _OWN_COMMANDS.get(now, ()), "too_late")
        hosting.press(visit, here.live)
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
