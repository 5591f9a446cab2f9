"""A player's own page, on a phone or on the laptop as it is passed round."""

from starlette.responses import Response
from starlette.routing import BaseRoute

from moderator.dialogue.private.settings import MODES
from moderator.dialogue.understanding.commands import Command
from moderator.games.refusal import require
from moderator.web.host import actions, cover
from moderator.web.host.controls import Controls
from moderator.web.live.links import same
from moderator.web.live.table_page import table_page
from moderator.web.seat import playing, reading
from moderator.web.seat.sitting import Sitting, sitting
from moderator.web.server.routing import Action, Go, Result, action, page
from moderator.web.server.visit import Page, Visit


def seat_page(visit: Visit) -> Page:
    if waiting := _waiting(visit):
        return waiting
    here, app = sitting(visit), visit.app
    live, seat, turn = here.live, here.seat, here.turn
    language, seats, role, forms = live.language, turn.seats, turn.role, turn.forms
    task, is_voiced = _task(here, role), app.stations.is_voiced(live)
    shown = table_page(
        "seat/seat",
        app,
        live,
        here=here,
        seat=seat,
        own=getattr(seats.view, "own", None),
        role=role,
        task=task,
        base=here.url,
        modes=MODES,
        spelling_help=turn.settings.wants_spelling_help(seat),
        narrates=here.mode in ("narrated", "voice", "child") and not is_voiced,
        is_voiced=bool(here.cover) and is_voiced,
        to_read="private" if turn.reads_secrets else "public" if seats.items() else "",
        to_hand_in=forms,
        has_own_reply=any(form.is_public and not form.is_change for form in forms)
        or any(isinstance(act, Command) for act in turn.presses.values()),
        lets_in=here.hosts and app.stations.has_laptop(live),
        controls=Controls.of(live.game)(live) if here.hosts else None,
    )
    shown.seat = None if here.cover else seat
    shown.title = seats.title(role) or shown.title
    # The app's voice leaves out the quiet captions, which say whose slip is in.
    is_news = (
        role in (*seats.uncaptioned_roles, "gone", "late")
        or here.is_child
        or (here.by_ear and language.has(f"seat.by_ear.{role}"))
        or (here.mode == "voice" and role.endswith("_in"))
    )
    shown.news = task if is_news else ""
    return shown


def _task(here: Sitting, role: str) -> str:
    language = here.live.language
    own = f"seat.{'child.roles' if here.is_child else 'by_ear'}.{role}"
    key = own if (here.by_ear or here.is_child) and language.has(own) else f"seat.roles.{role}"
    return language.say(key) if role else ""


def _waiting(visit: Visit) -> Page | None:
    for live in visit.app.tables.values():
        for seat, request in live.seat_requests.items():
            if same(request.token, visit.path["token"]):
                values = {"name": live.view().seating.names[seat], "number": request.number}
                title = live.language.say("pages.join.waiting")
                return Page("seat/waiting", live.language, title, values, live.changes)
    return None


async def caption(visit: Visit) -> Response:
    return await reading.caption(visit, sitting(visit).live)


def mode(visit: Visit) -> Go:
    here, chosen = sitting(visit), visit.text("mode")
    require(chosen in MODES, "not_now")
    here.turn.settings.choose_mode(here.seat, chosen)
    here.live.changed()
    return Go(here.url)


def spelling(visit: Visit) -> None:
    here = sitting(visit)
    here.turn.settings.set_spelling_help(here.seat, bool(visit.text("on")))
    here.live.changed()


def _as_host(act: actions.HostAction) -> Action:
    def host(visit: Visit) -> Result:
        here = sitting(visit)
        require(here.hosts, "not_now")
        return act(visit, here.live)

    return host


def _routes(seat: str) -> list[BaseRoute]:
    own: tuple[Action, ...] = (
        *(caption, mode, spelling, reading.read, reading.label, reading.earphones),
        *(playing.peek, playing.reply, playing.dictate, playing.stand_up),
    )
    return [
        *page(seat, seat_page),
        *(action(f"{seat}/{act.__name__}", act) for act in own),
        *(action(f"{seat}/{name}", _as_host(act)) for name, act in actions.ACTIONS.items()),
        # Last, since a game names its own forms.
        action(f"{seat}/{{form}}", playing.hand_in),
    ]


ROUTES = [
    *cover.ROUTES,
    *_routes("/seat/{token}"),
    *_routes("/host/{host}/table/{number:int}/seat/{token}"),
]
