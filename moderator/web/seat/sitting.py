"""Who is at a seat's page: its own phone, or the laptop during their turn at it."""

from dataclasses import dataclass

from moderator.web.live.links import same
from moderator.web.live.live_table import LiveTable
from moderator.web.seat.settings import BY_EAR, MODES
from moderator.web.server.visit import Gone, Visit


@dataclass(frozen=True)
class Sitting:
    live: LiveTable
    seat: int
    url: str
    mode: str
    # Where the laptop goes back to after the turn. Empty for a phone.
    cover: str = ""

    @property
    def by_ear(self) -> bool:
        """Such a page shows no secret."""
        return self.mode in BY_EAR

    @property
    def hosts(self) -> bool:
        live = self.live
        is_host = self.seat in live.links.hosts and self.seat in live.view().seating.present
        return is_host and not self.cover and not live.waits_for_laptop


def sitting(visit: Visit) -> Sitting:
    token = visit.path["token"]
    if "host" in visit.path:
        live = visit.hosted_table()
        cover = visit.table_url(live)
        if live.laptop_turn is None or not same(live.laptop_turn.token, token):
            raise Gone(instead=cover)
        seat, url = live.laptop_turn.seat, f"{cover}/seat/{token}"
        return Sitting(live, seat, url, _mode(visit, live, seat, on_laptop=True), cover)
    for live in visit.app.tables.values():
        own = live.links.seat_of(token)
        if live.links.code and own is not None:
            return Sitting(visit.at(live), own, f"/seat/{token}", _mode(visit, live, own))
    raise Gone


def _mode(visit: Visit, live: LiveTable, seat: int, on_laptop: bool = False) -> str:
    settings, connection = live.seat_settings, visit.connection
    # The cover names its choice in the address. An earlier version kept a phone's in a cookie.
    named = (connection.query_params if on_laptop else connection.cookies).get("mode")
    is_new = visit.is_arrival if on_laptop else not settings.chosen_mode(seat)
    if named in MODES and is_new:
        settings.choose_mode(seat, named)
    mode = settings.mode(seat) or ("narrated" if seat in live.links.hosts else "screen")
    return "screen" if on_laptop and mode == "narrated" else mode
