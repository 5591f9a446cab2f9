"""Joining from a phone: by a table's code, and then by one's own name."""

from starlette.responses import Response

from moderator.problem import Problem
from moderator.web.live.links import CODE_LENGTH, same
from moderator.web.live.live_table import LiveTable
from moderator.web.server.page import Page
from moderator.web.server.routing import Go, action, page
from moderator.web.server.visit import Gone, Visit


def door(visit: Visit) -> Page:
    """The bare address. A phone that has a seat goes back to it."""
    for live in visit.app.tables.values():
        _back_to_seat(visit, live)
    title = visit.language.say("pages.join.title")
    return Page("seat/door", visit.language, title, {"phones_on": visit.app.tables.phones_on})


def enter(visit: Visit) -> Go:
    return Go(f"/{_table(visit, visit.text('code')).links.code}")


def join_page(visit: Visit) -> Page:
    live = _table(visit, visit.path["code"])
    _back_to_seat(visit, live)
    title = live.language.say("pages.join.who")
    values = {"table": live, "view": live.view(), "table_title": visit.app.tables.title_of(live)}
    return Page("seat/join", live.language, title, values, live.changes)


def sit(visit: Visit) -> Go:
    live = _table(visit, visit.path["code"])
    _back_to_seat(visit, live)
    token = live.ask_for(visit.seat_in(live))
    return Go(f"/seat/{token}", seat=token)


def _back_to_seat(visit: Visit, live: LiveTable) -> None:
    token = visit.connection.cookies.get("seat", "")
    if live.links.seat_of(token) is not None:
        raise Gone(instead=f"/seat/{token}")


def _table(visit: Visit, typed: str) -> LiveTable:
    code, device = "".join(typed.split()).upper(), visit.connection.scope["client"][0]
    if not visit.app.wrong_codes.has_any(device):
        raise Problem("pages.problems.too_fast")
    for live in visit.app.tables.values():
        if live.links.code and same(live.links.code, code):
            return visit.at(live)
    if len(code) == CODE_LENGTH:
        visit.app.wrong_codes.spend(device)
    raise Gone("code")


ROUTES = [
    action("/favicon.ico", lambda _: Response(status_code=204), "GET"),
    *page("/", door),
    action("/enter", enter),
    *page("/{code}", join_page, sit),
]
