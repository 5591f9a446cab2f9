"""Every route, behind the guard."""

import mimetypes
import os
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from moderator.web.classroom import lists, overview
from moderator.web.host import earlier_games
from moderator.web.host import page as host
from moderator.web.kit import printing
from moderator.web.live import room
from moderator.web.microphones import seat_microphone, table_microphone
from moderator.web.seat import join
from moderator.web.seat import page as seat
from moderator.web.server.guard import Guard
from moderator.web.server.state import AppState
from moderator.web.setup import models, sound, start, welcome

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _Static(StaticFiles):
    """Scripts and styles lie beside their pages' code, which is not served."""

    def lookup_path(self, path: str) -> tuple[str, os.stat_result | None]:
        return super().lookup_path(path) if path.endswith((*_TYPES, ".mp4")) else ("", None)


def make_app(app: AppState) -> Starlette:
    # Python asks Windows' registry, where any program may have left a type that browsers refuse.
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    # Joining comes last, since a table's code is a whole path.
    pages = (
        *(table_microphone, seat_microphone, welcome, models),
        *(start, earlier_games, lists, sound, printing, overview, host, room, seat, join),
    )
    static = Mount("/static", _Static(directory=Path(__file__).parents[1]))
    routed = Starlette(
        routes=[static, *(route for each in pages for route in each.ROUTES)],
        middleware=[Middleware(Guard, app)],
    )
    routed.state.app, routed.state.polled = app, {}
    return routed
