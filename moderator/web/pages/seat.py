"""A player's own page, on a phone or on the laptop as it is passed round."""

from collections.abc import Callable

from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute

from moderator.dialogue import helper
from moderator.games.refusal import require
from moderator.web.links import same
from moderator.web.live_table import LiveTable
from moderator.web.pages import hosting, playing, reading
from moderator.web.pages.controls import Controls
from moderator.web.pages.shared import pass_to, table_page
from moderator.web.pages.sitting import Sitting, sitting
from moderator.web.routing import Action, Go, action, page
from moderator.web.visit import Page, Visit

_NOT_IN_CAPTIONS = ("clue", "look_away", "guessed", "sits_out", "calling", "locked", "gone")


def seat_page(visit: Visit) -> Page:
    if waiting := _waiting(visit):
        return waiting
    here, app = sitting(visit), visit.app
    live, seat = here.live, here.seat
    view = live.view(seat)
    to_read = helper.reading(view, live.language)
    role = playing.role(live, seat)
    tongue, task = live.language, _task(here, role)
    aloud = here.mode in ("narrated", "voice") and not app.stations.is_voiced(live)
    shown = table_page(
        "seat",
        app,
        live,
        here=here,
        seat=seat,
        own=view.own,
        role=role,
        task=task,
        base=here.url,
        query=f"?mode={here.mode}" if here.cover else "",
        modes=reading.MODES,
        narrates=aloud,
        is_voiced=bool(here.cover) and app.stations.is_voiced(live),
        to_read="" if not to_read.items else "private" if to_read.private else "public",
        typed_for=playing.typed_for(live, seat),
        lets_in=here.hosts and app.stations.has_laptop(live),
        controls=Controls(live) if here.hosts else None,
    )
    shown.seat = None if here.cover else seat
    if tongue.has(f"seat.titles.{role}") and view.phase == "writing":
        shown.title = tongue.say(f"seat.titles.{role}")
    # The app's voice leaves out the quiet captions, which say whose slip is in.
    is_news = role in _NOT_IN_CAPTIONS or (
        here.mode == "voice" and role.endswith(("_in", "guessing"))
    )
    shown.news = task if is_news else ""
    return shown


def _task(here: Sitting, role: str) -> str:
    tongue, by_ear = here.live.language, f"seat.by_ear.{role}"
    key = by_ear if here.by_ear and tongue.has(by_ear) else f"seat.roles.{role}"
    return tongue.say(key) if role else ""


def _waiting(visit: Visit) -> Page | None:
    for live in visit.app.tables.values():
        for seat, request in live.seat_requests.items():
            if same(request.token, visit.path["token"]):
                values = {"name": live.view().seating.names[seat], "number": request.number}
                title = live.language.say("pages.join.waiting")
                return Page("waiting", live.language, title, values, live.changes)
    return None


def peek(visit: Visit) -> Response:
    """The target or the card, only while it is asked for."""
    here = sitting(visit)
    visit.require_moment(here.live)
    require(not here.by_ear, "not_now")
    return JSONResponse({"secret": playing.secret(here.live, here.seat)})


async def read(visit: Visit) -> Response:
    here = sitting(visit)
    return await reading.read(visit, here.live, here.seat, by_voice=here.mode != "reader")


async def caption(visit: Visit) -> Response:
    return await reading.caption(visit, sitting(visit).live)


async def label(visit: Visit) -> Response:
    return await reading.label(visit, sitting(visit).live)


def mode(visit: Visit) -> Go:
    here, chosen = sitting(visit), visit.text("mode")
    require(chosen in reading.MODES, "not_now")
    if here.cover:
        return Go(f"{here.url}?mode={chosen}")
    return Go(here.url, {"mode": (chosen, here.url)})


def stand_up(visit: Visit) -> Go:
    """Hands the laptop back, or gives up a seat that was taken by mistake."""
    here = sitting(visit)
    if here.cover:
        here.live.laptop_turn = None
    else:
        here.live.links.set_phone(here.seat, None)
    if here.cover and here.live.awaits == "clues" and (turn := pass_to(here.live)):
        here.live.conversation.tell(turn)
    here.live.changed()
    return Go(here.cover or f"/{here.live.links.code}")


def _as_player(act: Callable[[Visit, Sitting], bool]) -> Action:
    def play(visit: Visit) -> Go | None:
        here = sitting(visit)
        finished = act(visit, here)
        return stand_up(visit) if finished and here.cover and here.live.laptop_turn else None

    return play


def _as_host(act: Callable[[Visit, LiveTable], None]) -> Action:
    def host(visit: Visit) -> None:
        here = sitting(visit)
        require(here.hosts, "not_now")
        act(visit, here.live)

    return host


def _routes(seat: str) -> list[BaseRoute]:
    own: tuple[Action, ...] = (peek, read, caption, label, mode, stand_up)
    return [
        *page(seat, seat_page),
        *(action(f"{seat}/{act.__name__}", act) for act in own),
        *(action(f"{seat}/{name}", _as_player(act)) for name, act in playing.ACTIONS.items()),
        *(action(f"{seat}/{name}", _as_host(act)) for name, act in hosting.ACTIONS.items()),
    ]


ROUTES = [*_routes("/seat/{token}"), *_routes("/host/{host}/table/{number:int}/seat/{token}")]
