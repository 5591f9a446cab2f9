"""The laptop between two players: who is to have it next, and what the room is told."""

from moderator.dialogue.private import laptop_turns
from moderator.dialogue.private.laptop_turns import Holders
from moderator.web.live.live_table import LiveTable
from moderator.web.server.routing import action
from moderator.web.server.visit import Visit


def holders(live: LiveTable) -> Holders:
    """Of those without a phone."""
    view = live.view()
    seats = [seat for seat in view.seating.present if seat not in live.links.phones]
    read_to = [seat for seat in seats if live.seat_settings.is_read_to(seat)]
    return laptop_turns.holders(view, live.awaits, read_to).among(seats)


def listener(live: LiveTable) -> int | None:
    """The player who is read to, and whose turn at the laptop one key opens now."""
    found = holders(live)
    waiting = found.due[:1] if live.view().phase != "comparing" else found.due
    seats = (seat for seat in waiting or found.others if live.seat_settings.is_read_to(seat))
    return next(seats, None)


def pass_on(live: LiveTable) -> None:
    """Whoever is read to is called by `invite`, once the cover is there to take their key."""
    due = holders(live).due
    if due and listener(live) is None:
        name = live.view().seating.names[due[0]]
        live.conversation.tell(live.language.say("seat.pass_to", name=name))


def invite(visit: Visit) -> None:
    live = visit.hosted_table()
    seat = listener(live)
    if seat is not None and seat in holders(live).due and live.invited != (seat, live.moment):
        live.invited = seat, live.moment
        name = live.view().seating.names[seat]
        live.conversation.tell(live.language.say("seat.invitation", name=name))


ROUTES = [action("/host/{host}/table/{number:int}/invite", invite)]
