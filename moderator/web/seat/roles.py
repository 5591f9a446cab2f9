"""What each player has to do now, and what they may see of it."""

from moderator.dialogue.engine.step import Kind
from moderator.dialogue.private.laptop_turns import cards_for
from moderator.games.cluesome.view import View as CluesomeView
from moderator.games.duplicates.view import View as DuplicatesView
from moderator.web.live.live_table import LiveTable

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
