"""What a player does from their seat. Each action says whether a turn at the laptop is over."""

import random
from collections.abc import Callable

from moderator.dialogue.step import Kind
from moderator.games.cluesome import moves as cluesome
from moderator.games.cluesome.view import View as CluesomeView
from moderator.games.duplicates import moves as duplicates
from moderator.games.duplicates.target import fault
from moderator.games.duplicates.view import View as DuplicatesView
from moderator.games.moves import Proposal, on_paper
from moderator.games.refusal import Refusal, require
from moderator.problem import Problem
from moderator.web.live_table import LiveTable
from moderator.web.pages import hosting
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


def role(live: LiveTable, seat: int) -> str:
    """What this player has to do now. It follows from the room's view alone."""
    view = live.view()
    if seat not in view.seating.present:
        return "gone"
    if isinstance(view, DuplicatesView):
        return _duplicates_role(view, seat)
    if view.phase == "cards" and seat < len(view.setup.players):
        return "cards_in" if seat in view.have_written else "cards"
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


def _duplicates_role(view: DuplicatesView, seat: int) -> str:
    playing = view.playing
    if playing is None:
        return ""
    if seat == playing.guesser:
        if view.phase != "guessing":
            return "look_away"
        return "guessed" if playing.guess else "guessing"
    if seat in playing.writers and view.phase in ("writing", "cancelling"):
        return "clue" if seat in (*playing.awaited, *playing.absent) else "clue_in"
    return "comparing" if seat in playing.writers and view.phase == "comparing" else ""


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
    own = (seat, *view.options.helped, *live.links.phones)
    writes = role(live, seat) in ("clue", "clue_in") and seat not in view.options.helped
    return [each for each in view.playing.awaited if each not in own] if writes else []


def cards(visit: Visit, here: Sitting) -> bool:
    _cluesome(visit, here)
    texts = visit.texts("card")
    # Otherwise an author would know who holds which.
    random.SystemRandom().shuffle(texts)
    here.live.conversation.submit(cluesome.WriteCards(here.seat, tuple(texts)))
    return True


def lock(visit: Visit, here: Sitting) -> bool:
    view = here.live.view()
    # Pens down changes the moment, but a guess that was on its way is still for this clue.
    if not (isinstance(view, CluesomeView) and visit.text("at") == "{}-{}".format(*view.at)):
        view = _cluesome(visit, here)
    text = None if visit.text("blank") else visit.text("text")
    here.live.conversation.submit(cluesome.LockGuess(*view.at, here.seat, text))
    return True


def reply(visit: Visit, here: Sitting) -> bool:
    now = role(here.live, here.seat)
    if now == "answer":
        hosting.answer(visit, here.live)
    else:
        require(hosting.pressed(visit).name in _OWN_COMMANDS.get(now, ()), "too_late")
        hosting.press(visit, here.live)
    return True


def clue(visit: Visit, here: Sitting) -> bool:
    live, dealt = here.live, _duplicates(visit, here).dealt
    slips = {
        seat: "" if visit.text(f"blank_{seat}") else on_paper(visit.text(f"slip_{seat}")) or None
        for seat in typed_for(live, here.seat)
    }
    slips[here.seat] = "" if visit.text("blank") else on_paper(visit.text("text")) or None
    typed = {seat: text for seat, text in slips.items() if text is not None}
    require(typed, "nothing_typed")
    _warn_in_time(here, typed)
    for seat, text in typed.items():
        live.conversation.submit(duplicates.WriteClue(dealt, seat, text))
    view = live.view(here.seat)
    warned = isinstance(view, DuplicatesView) and view.own and view.own.fault
    return not here.by_ear and not (warned and slips[here.seat])


def _warn_in_time(here: Sitting, typed: dict[int, str]) -> None:
    """The last clue cannot be changed, and a page that is read by ear shows no warning."""
    live, view, text = here.live, here.live.view(here.seat), typed.get(here.seat)
    if not (text and isinstance(view, DuplicatesView) and view.own and view.playing):
        return
    is_last = typed.keys() >= set(view.playing.awaited)
    is_invalid = fault(text, view.own.target, view.options.clue_characters)
    if is_invalid and (is_last or here.by_ear) and live.warned.get(here.seat) != text:
        live.warned[here.seat] = text
        raise Problem("seat.would_go")


def note(visit: Visit, here: Sitting) -> bool:
    move = duplicates.NoteEquivalent(_duplicates(visit, here).dealt, here.seat, visit.text("text"))
    here.live.conversation.submit(move)
    return False


def strike(visit: Visit, here: Sitting) -> bool:
    dealt, writer = _duplicates(visit, here).dealt, visit.number("writer")
    require(writer is not None, "not_a_writer")
    move = duplicates.StrikeClue(dealt, here.seat, writer or 0, not visit.text("keep"))
    here.live.conversation.submit(move)
    return False


def guess(visit: Visit, here: Sitting) -> bool:
    dealt = _duplicates(visit, here).dealt
    require(role(here.live, here.seat) in ("guessing", "guessed"), "not_now")
    text = None if visit.text("blank") else on_paper(visit.text("text"))
    require(text != "", "nothing_typed")
    here.live.conversation.submit(duplicates.ProposeGuess(dealt, Proposal(text)))
    return True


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


ACTIONS: dict[str, Callable[[Visit, Sitting], bool]] = {
    act.__name__: act for act in (cards, lock, reply, clue, note, strike, guess)
}
