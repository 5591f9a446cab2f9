"""The room's page, for a TV or a projector."""

from moderator.web.live.table_page import table_page
from moderator.web.seat.reading import caption
from moderator.web.server.page import Page
from moderator.web.server.routing import page
from moderator.web.server.visit import Visit


def room_page(visit: Visit) -> Page:
    live = visit.table()
    base, voiced = f"/room/{live.links.room}", visit.app.stations.is_voiced(live)
    return table_page("live/room", visit.app, live, base=base, voiced=voiced)


ROUTES = page("/room/{room}", room_page, caption)
