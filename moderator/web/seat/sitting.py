"""Who is at a seat's page: its own phone, or the laptop during their turn at it."""

from dataclasses import dataclass

from moderator.dialogue.private.settings import BY_EAR
from moderator.dialogue.private.turn import PrivateTurn
from moderator.web.live.links import same
from moderator.web.live.live_table import LiveTable
from moderator.web.server.visit import Gone, Visit


@dataclass(frozen=True)
class Sitting:
    live: LiveTable
    seat: int
    url: str
    # Where the laptop goes back to after the turn. Empty for a phone.
    cover: str = ""

    @property
    def turn(self) -> PrivateTurn:
        return self.live.turns[self.seat]

    @property
    def mode(self) -> str:
        usual = "narrated" if self.seat in self.live.links.hosts else "screen"
        mode = self.live.turns.settings.mode(self.seat) or usual
        return "screen" if self.cover and mode == "narrated" else mode

    @property
    def by_ear(self) -> bool:
        """Such a page shows no secret."""
        return self.mode in BY_EAR

    @property
    def is_child(self) -> bool:
        return self.mode == "child"

    @property
    def hosts(self) -> bool:
        live = self.live
        is_host = self.seat in live.links.hosts and self.seat in live.view().seating.present
        return is_host and not self.cover and not live.waits_for_laptop


def sitting(visit: Visit) -> Sitting:
    live, token = visit.table(), visit.path["seat"]
    if "host" not in visit.path:
        return Sitting(live, live.links.seat_of(token) or 0, f"/seat/{token}")
    cover = visit.app.url_of(live)
    if live.laptop_turn is None or not same(live.laptop_turn.token, token):
        raise Gone(instead=cover)
    return Sitting(live, live.laptop_turn.seat, f"{cover}/seat/{token}", cover)
