"""The page of the phone or tablet that is a table's microphone, and the host's part in it."""

import math

from starlette.responses import JSONResponse, Response

from moderator.problem import Problem
from moderator.web.microphones.clips import posted_sound
from moderator.web.microphones.secure import needs_https, secure_page
from moderator.web.server import limits
from moderator.web.server.page import Page
from moderator.web.server.routing import HOST, TABLE, action, actions, page
from moderator.web.server.visit import Visit
from moderator.web.setup.sound import sound_pulse


def microphone_page(visit: Visit) -> Page:
    live, app, base = visit.table(), visit.app, f"/microphone/{visit.path['microphone']}"
    if needs_https(visit):
        return secure_page(visit, base)
    seat, mask = live.conversation.step.seat, live.conversation.captions.mask
    values = {
        "table": live,
        "base": base,
        "called": None if seat is None else (seat, live.names[seat]),
        "speaks": live.links.microphone_speaks or not app.stations.has_laptop(live),
        "push_to_talk": app.settings.push_to_talk and app.stations.has_laptop(live),
    }
    # It follows no one game, so that the next one needs no reload, which would need another tap.
    shown = Page("microphones/microphone", live.language, live.title, values, app.tables.moves)
    shown.pulse = lambda: sound_pulse(app, live) | {"heard": mask(live.sound.heard)}
    return shown


async def sound(visit: Visit) -> Response:
    """A piece of the room's sound. The reply holds what a tablet is to play."""
    visit.table()
    piece = await posted_sound(visit, limits.PIECE_SECONDS)
    try:
        ended = float(visit.text("ended"))
    except ValueError:
        ended = math.nan
    if not 0 <= ended < math.inf:
        raise Problem("microphone.problems.not_sound")
    # Again, since the table may have closed while the sound was on its way.
    device = visit.app.stations.take(visit.table(), visit.text("name"), piece, ended)
    reply: dict[str, object] = {"session": device.session}
    if device.speaker:
        is_current = visit.text("session") == device.session
        counts = ((visit.number(each) or 0) * is_current for each in ("received", "played"))
        reply |= device.speaker.collect(*counts)
    return JSONResponse(reply)


def stop(visit: Visit) -> None:
    visit.app.stations.give_up(visit.table(), visit.text("name"))


def talk(visit: Visit) -> None:
    """Push-to-talk, as on the host's page."""
    if visit.app.stations.has_laptop(visit.table()):
        visit.app.stations.talk(bool(visit.text("down")))


def microphone(visit: Visit) -> None:
    """The host asks for a code, or ends the device's link."""
    live = visit.table()
    live.links.set_microphone(visit.text("device"))
    # Otherwise the server stays a moment, so that the device can learn that it is to stop.
    if live.links.microphone:
        visit.app.listen_again()


ROUTES = [
    *page("/microphone/{microphone}", microphone_page, sound, stop, talk),
    *actions(TABLE, microphone),
    action(HOST + "/practice/microphone", microphone),
]
