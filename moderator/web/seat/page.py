"""A player's own page, on a phone or on the laptop as it is passed round."""

from collections.abc import Callable

from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute

from moderator.dialogue.private import handing_in, helper
from moderator.dialogue.private.laptop_turns import cards_for
from moderator.games.cluesome.view import View as CluesomeView
from moderator.games.refusal import require
from moderator.web.host import actions, cover
from moderator.web.host.controls import Controls
from moderator.web.live.about_table import AboutTable
from moderator.web.live.links import same
from moderator.web.live.live_table import LiveTable
from moderator.web.live.table_page import table_page
from moderator.web.seat import asking, playing, reading, roles
from moderator.web.seat.settings import MODES
from moderator.web.seat.sitting import Sitting, sitting
from moderator.web.server.routing import Action, Go, Result, action, page
from moderator.web.server.visit import Page, Visit

_NOT_IN_CAPTIONS = ("clue", "look_away", "guessed", "sits_out", "calling", "locked", "gone", "late")


def seat_page(visit: Visit) -> Page:
    if waiting := _waiting(visit):
        return waiting
    here, app = sitting(visit), visit.app
    live, seat = here.live, here.seat
    view = live.view(seat)
    to_read = helper.reading(view, live.language)
    role = roles.role(live, seat)
    language, task = live.language, _task(here, role)
    aloud = here.mode in ("narrated", "voice") and not app.stations.is_voiced(live)
    shown = table_page(
        "seat/seat",
        app,
        live,
        here=here,
        seat=seat,
        own=view.own,
        role=role,
        task=task,
        base=here.url,
        modes=MODES,
        spelling_help=live.seat_settings.wants_spelling_help(seat),
        narrates=aloud,
        is_voiced=bool(here.cover) and app.stations.is_voiced(live),
        to_read="" if not to_read.items else "private" if to_read.private else "public",
        typed_for=roles.typed_for(live, seat),
        cards_for=cards_for(view, seat) if isinstance(view, CluesomeView) else (),
        lets_in=here.hosts and app.stations.has_laptop(live),
        controls=Controls.of(live.game)(live) if here.hosts else None,
    )
    shown.seat = None if here.cover else seat
    if language.has(f"seat.titles.{role}") and (view.phase == "writing" or role == "late"):
        shown.title = language.say(f"seat.titles.{role}")
    # The app's voice leaves out the quiet captions, which say whose slip is in.
    is_news = (
        role in _NOT_IN_CAPTIONS
        or (here.by_ear and language.has(f"seat.by_ear.{role}"))
        or (here.mode == "voice" and role.endswith("_in"))
    )
    shown.news = task if is_news else ""
    return shown


def _task(here: Sitting, role: str) -> str:
    language, by_ear = here.live.language, f"seat.by_ear.{role}"
    key = by_ear if here.by_ear and language.has(by_ear) else f"seat.roles.{role}"
    return language.say(key) if role else ""


def _waiting(visit: Visit) -> Page | None:
    for live in visit.app.tables.values():
        for seat, request in live.seat_requests.items():
            if same(request.token, visit.path["token"]):
                values = {"name": live.view().seating.names[seat], "number": request.number}
                title = live.language.say("pages.join.waiting")
                return Page("seat/waiting", live.language, title, values, live.changes)
    return None


def peek(visit: Visit) -> Response:
    """The target or the card, only while it is asked for."""
    here = sitting(visit)
    visit.require_moment(here.live)
    require(not here.by_ear, "not_now")
    secret, about = roles.secret(here.live, here.seat), AboutTable.of(visit.app.tables, here.live)
    return JSONResponse({"secret": secret, "pinyin": about.pinyin(secret[0]) if secret else ""})


def earphones(visit: Visit) -> Response:
    here = sitting(visit)
    return reading.earphones(visit, here.live, here.seat)


async def read(visit: Visit) -> Response:
    here = sitting(visit)
    return await reading.read(visit, here.live, here.seat, by_voice=here.mode != "reader")


async def caption(visit: Visit) -> Response:
    return await reading.caption(visit, sitting(visit).live)


async def label(visit: Visit) -> Response:
    return await reading.label(visit, sitting(visit).live)


def mode(visit: Visit) -> Go:
    here, chosen = sitting(visit), visit.text("mode")
    require(chosen in MODES, "not_now")
    here.live.seat_settings.choose_mode(here.seat, chosen)
    here.live.changed()
    return Go(here.url)


def spelling(visit: Visit) -> None:
    here = sitting(visit)
    here.live.seat_settings.set_spelling_help(here.seat, bool(visit.text("on")))
    here.live.changed()


def stand_up(visit: Visit) -> Go:
    """Hands the laptop back, or gives up a seat that was taken by mistake."""
    here = sitting(visit)
    if here.cover:
        here.live.laptop_turn = None
    else:
        here.live.links.set_phone(here.seat, None)
    if here.cover and here.live.view().phase in ("writing", "cards"):
        cover.pass_on(here.live)
    here.live.changed()
    return Go(here.cover or f"/{here.live.links.code}")


def _as_player(act: Callable[[Visit, Sitting], playing.Done]) -> Action:
    def play(visit: Visit) -> Result:
        here = sitting(visit)
        try:
            done = act(visit, here)
        except asking.Undecided as undecided:
            return asking.asked(undecided.question, here.live.language, undecided.place)
        gives_back = done.is_for_host or (done.ends_turn and not here.by_ear)
        if gives_back and here.cover and here.live.laptop_turn:
            return stand_up(visit)
        if not (done.texts and visit.texts("answered")):
            return None
        lines = handing_in.read_back(done.kind, done.texts, here.live.language)
        if here.cover and done.kind != "equivalent":
            lines.append(here.live.language.say("seat.then_hand_back"))
        return JSONResponse({"read_back": lines})

    return play


def _as_host(act: Callable[[Visit, LiveTable], None]) -> Action:
    def host(visit: Visit) -> None:
        here = sitting(visit)
        require(here.hosts, "not_now")
        act(visit, here.live)

    return host


def _routes(seat: str) -> list[BaseRoute]:
    own: tuple[Action, ...] = (
        *(peek, read, caption, label, earphones, asking.dictate),
        *(mode, spelling, stand_up),
    )
    return [
        *page(seat, seat_page),
        *(action(f"{seat}/{act.__name__}", act) for act in own),
        *(action(f"{seat}/{name}", _as_player(act)) for name, act in playing.ACTIONS.items()),
        *(action(f"{seat}/{name}", _as_host(act)) for name, act in actions.ACTIONS.items()),
    ]


ROUTES = [
    *cover.ROUTES,
    *_routes("/seat/{token}"),
    *_routes("/host/{host}/table/{number:int}/seat/{token}"),
]
