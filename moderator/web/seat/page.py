"""A player's own page, on a phone or on the laptop as it is passed round."""

from collections.abc import Callable
from functools import wraps

from starlette.routing import BaseRoute

from moderator.dialogue.private.settings import MODES
from moderator.dialogue.understanding.commands import Command
from moderator.games.refusal import require
from moderator.web.host.actions import ACTIONS
from moderator.web.host.controls import Controls
from moderator.web.live.links import same
from moderator.web.live.table_page import table_page
from moderator.web.microphones.seat_microphone import recording
from moderator.web.seat import playing, reading
from moderator.web.seat.sitting import sitting
from moderator.web.server.page import Page
from moderator.web.server.routing import TABLE, Action, Go, Result, action, actions, page
from moderator.web.server.visit import Visit


def seat_page(visit: Visit) -> Page:
    if waiting := _waiting(visit):
        return waiting
    here, app = sitting(visit), visit.app
    live, seat, turn = here.live, here.seat, here.turn
    seats, role, forms = turn.seats, turn.role, turn.forms
    way = "child" if here.is_child else "by_ear" if here.by_ear else "task"
    task = seats.about(role, way) or seats.about(role, "task")
    is_voiced = app.stations.is_voiced(live)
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
        or (here.by_ear and seats.about(role, "by_ear"))
        or (here.mode == "voice" and role.endswith("_in"))
    )
    shown.news = task if is_news else ""
    return shown


def _waiting(visit: Visit) -> Page | None:
    for live in visit.app.tables.values():
        for seat, request in live.seat_requests.items():
            if same(request.token, visit.path["seat"]):
                values = {"name": live.names[seat], "number": request.number}
                title = live.language.say("pages.join.waiting")
                return Page("seat/waiting", live.language, title, values, live.changes)
    return None


def mode(visit: Visit) -> Go:
    here, chosen = sitting(visit), visit.text("mode")
    require(chosen in MODES, "not_now")
    here.turn.settings.choose_mode(here.seat, chosen)
    return Go(here.url)


def spelling(visit: Visit) -> None:
    here = sitting(visit)
    here.turn.settings.set_spelling_help(here.seat, bool(visit.text("on")))


def _as_host(act: Callable[[Visit], Result]) -> Action:
    @wraps(act)
    def host(visit: Visit) -> Result:
        require(sitting(visit).hosts, "not_now")
        return act(visit)

    return host


def _routes(seat: str) -> list[BaseRoute]:
    return [
        *page(seat, seat_page, mode, spelling, *map(_as_host, ACTIONS)),
        *actions(seat, reading.caption, reading.read, reading.label, reading.earphones),
        *actions(seat, playing.peek, playing.reply, playing.dictate, playing.stand_up, recording),
        # Last, since a game names its own forms.
        action(seat + "/{form}", playing.hand_in),
    ]


ROUTES = [*_routes("/seat/{seat}"), *_routes(TABLE + "/seat/{seat}")]
