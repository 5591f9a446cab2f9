"""The room's page, for a TV or a projector."""

from starlette.responses import Response

from moderator.web.live.links import same
from moderator.web.live.live_table import LiveTable
from moderator.web.live.table_page import table_page
from moderator.web.seat import reading
from moderator.web.server.routing import action, page
from moderator.web.server.visit import Page, Visit


def _table(visit: Visit) -> LiveTable:
    return visit.table_where(lambda live: same(live.links.room, visit.path["room"]))


def room_page(visit: Visit) -> Page:
    live = _table(visit)
    base, voiced = f"/room/{live.links.room}", visit.app.stations.is_voiced(live)
    return table_page("live/room", visit.app, live, base=base, voiced=voiced)


async def caption(visit: Visit) -> Response:
    return await reading.caption(visit, _table(visit))


ROUTES = [*page("/room/{room}", room_page), action("/room/{room}/caption", caption)]
