"""The laptop between two players: who is to have it next, and what the room is told."""

from moderator.web.live.live_table import LiveTable
from moderator.web.server.visit import Visit


def listener(live: LiveTable) -> int | None:
    """The player who goes by ear, and whose turn at the laptop the helper's keys open now."""
    found = live.turns.holders()
    waiting = found.due if found.together else found.due[:1]
    return next(filter(live.turns.settings.is_by_ear, waiting or found.others), None)


def shares_keys(live: LiveTable) -> bool:
    """Whether somebody who cannot see the host's page may press the helper's keys on it."""
    seats = set(live.view().seating.present) - set(live.links.phones)
    return any(map(live.turns.settings.is_by_ear, seats))


def pass_on(live: LiveTable, last: int) -> None:
    """Whoever goes by ear is called by `invite`, once the cover is there to take their key."""
    found = live.turns.holders()
    if found.due and found.due[0] != last and not found.together and listener(live) is None:
        name = live.names[found.due[0]]
        live.conversation.tell(live.language.say("seat.pass_to", name=name))


def invite(visit: Visit) -> None:
    live = visit.table()
    seat, due = listener(live), live.turns.holders().due
    if seat is not None and seat in due and live.invited != (seat, live.moment):
        live.invited = seat, live.moment
        name = live.names[seat]
        live.conversation.tell(live.language.say("seat.invitation", name=name))
