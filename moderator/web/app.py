"""Every route, behind the guard."""

import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from moderator.web import limits
from moderator.web.guard import Guard
from moderator.web.pages import (
    classroom,
    games,
    host,
    join,
    lesson,
    lists,
    models,
    printing,
    room,
    seat,
    seat_microphone,
    sound,
    start,
    table_microphone,
    welcome,
)
from moderator.web.polling import Polling
from moderator.web.state import AppState

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def make_app(app: AppState) -> Starlette:
    # Python asks Windows' registry, where any program may have left a type that browsers refuse.
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    # Joining comes last, since a table's code is a whole path.
    pages = (
        *(table_microphone, seat_microphone, welcome, models),
        *(start, games, lists, sound, printing, classroom, lesson, host, room, seat, join),
    )
    static = Mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    routed = Starlette(
        routes=[static, *(route for each in pages for route in each.ROUTES)],
        middleware=[Middleware(Guard, app)],
    )
    routed.state.app, routed.state.polling = app, Polling()
    # By address. The server fills it in.
    routed.state.secure_ports = {}
    a_minute = limits.WRONG_CODES_A_MINUTE
    routed.state.wrong_codes = limits.Allowance(a_minute, a_minute / 60)
    return routed
