"""The page of the phone or tablet that is a table's microphone, and the host's part in it."""

import math

from starlette.responses import JSONResponse, Response

from moderator.problem import Problem
from moderator.web.live.links import same
from moderator.web.live.live_table import LiveTable
from moderator.web.microphones.posted import posted_sound
from moderator.web.microphones.secure import needs_https, secure_page
from moderator.web.server import limits
from moderator.web.server.routing import action, page
from moderator.web.server.visit import Page, Visit
from moderator.web.setup.sound import sound_pulse


def _table(visit: Visit) -> LiveTable:
    token = visit.path["token"]
    return visit.table_where(lambda live: same(live.links.microphone or "", token))


def microphone_page(visit: Visit) -> Page:
    live, app, base = _table(visit), visit.app, f"/microphone/{visit.path['token']}"
    if needs_https(visit):
        return secure_page(visit, base)
    view, step, sound = live.view(), live.conversation.step, app.stations.at(live)
    values = {
        "table": live,
        "base": base,
        "called": None if step.seat is None else (step.seat, view.seating.names[step.seat]),
        "speaks": live.links.microphone_speaks or not app.stations.has_laptop(live),
        "push_to_talk": app.settings.push_to_talk and app.stations.has_laptop(live),
    }
    # It follows no one game, so that the next one needs no reload, which would need another tap.
    shown = Page("microphones/microphone", live.language, live.title, values, app.tables.moves)
    shown.pulse = lambda: sound_pulse(app, live) | {"heard": sound.heard}
    return shown


async def sound(visit: Visit) -> Response:
    """A piece of the room's sound. The reply holds what a tablet is to play."""
    _table(visit)
    piece = await posted_sound(visit, limits.PIECE_SECONDS)
    try:
        ended = float(visit.text("ended"))
    except ValueError:
        ended = math.nan
    if not 0 <= ended < math.inf:
        raise Problem("microphone.problems.not_sound")
    # Again, since the table may have closed while the sound was on its way.
    device = visit.app.stations.take(_table(visit), visit.text("name"), piece, ended)
    reply: dict[str, object] = {"session": device.session}
    if device.speaker:
        is_current = visit.text("session") == device.session
        counts = ((visit.number(each) or 0) * is_current for each in ("received", "played"))
        reply |= device.speaker.collect(*counts)
    return JSONResponse(reply)


def stop(visit: Visit) -> None:
    visit.app.stations.give_up(_table(visit), visit.text("name"))


def talk(visit: Visit) -> None:
    """Push-to-talk, as on the host's page."""
    stations, down = visit.app.stations, bool(visit.text("down"))
    if stations.has_laptop(_table(visit)):
        if down:
            stations.laptop.sound.hush()
        stations.laptop.mute(visit.app.settings.push_to_talk and not down)


def choose(visit: Visit) -> None:
    """The host asks for a code, or ends the device's link."""
    live = visit.hosted_table()
    live.links.set_microphone(visit.text("device"))
    # Otherwise the server stays a moment, so that the device can learn that it is to stop.
    if live.links.microphone:
        visit.app.listen_again()
    visit.app.changed()


_DEVICE = "/microphone/{token}"
ROUTES = [
    *page(_DEVICE, microphone_page),
    *(action(f"{_DEVICE}/{act.__name__}", act) for act in (sound, stop, talk)),
    action("/host/{host}/table/{number:int}/microphone", choose),
]
