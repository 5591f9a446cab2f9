"""Reading aloud on a player's own device: captions, labels, and the helper."""

import asyncio

from starlette.responses import JSONResponse, Response

from moderator.dialogue.private import helper
from moderator.dialogue.private.earphone_check import IDLE_SECONDS
from moderator.games.refusal import require
from moderator.language import Language
from moderator.settings import FASTEST, SLOWEST
from moderator.speech import voices
from moderator.web.live.live_table import LiveTable
from moderator.web.server.limits import SPOKEN_CHARACTERS
from moderator.web.server.visit import Visit


async def caption(visit: Visit, live: LiveTable) -> Response:
    line = dict(live.conversation.captions.recent).get(visit.number("line") or 0)
    require(line, "too_late")
    return await _spoken(visit, line.text if line else "", live.language, private=False)


async def label(visit: Visit, live: LiveTable) -> Response:
    """For a player with no screen reader: a button's name, a refusal or a private question."""
    text = visit.text("text")[:SPOKEN_CHARACTERS]
    return await _spoken(visit, text, live.language, private=True)


def earphones(visit: Visit, live: LiveTable, seat: int) -> Response:
    """Asked before each secret. Only the browser knows whether its sound has stayed in place."""
    check, moment, state = live.earphone_checks[seat], visit.text("moment"), visit.text("state")
    if check.confirm(moment) if state == "confirmed" else state and check.renew(moment):
        return JSONResponse({"seconds": IDLE_SECONDS})
    return JSONResponse({"greeting": check.greeting(live.language)})


async def read(visit: Visit, live: LiveTable, seat: int, by_voice: bool) -> Response:
    """The helper. Its place among the items is the browser's to keep."""
    visit.require_moment(live)
    reading = helper.reading(live.view(seat), live.language)
    # The browser's word that the earphones were checked, for a secret that it may not expect.
    require(not reading.private or visit.text("checked"), "too_late")
    place = visit.number("place")
    reader = helper.Helper(live.language, reading.items, -1 if place is None else place)
    acts = (reader.all, reader.next, reader.previous, reader.repeat, reader.spell)
    text = {act.__name__: act for act in acts}.get(visit.text("act"), reader.all)()
    response = (
        await _spoken(visit, text, live.language, private=True)
        if by_voice
        else JSONResponse({"text": text})
    )
    # Roles may have rotated while the voice was at work.
    visit.require_moment(live)
    response.headers["X-Place"] = str(reader.place)
    return response


async def _spoken(visit: Visit, text: str, language: Language, private: bool) -> Response:
    chosen = (visit.number("speed") or 0) / 100 or visit.app.settings.speed
    speed = min(FASTEST, max(SLOWEST, chosen))
    sound = await asyncio.to_thread(
        lambda: voices.render(text, language.code, speed, private).wav()
    )
    return Response(sound, media_type="audio/wav")
