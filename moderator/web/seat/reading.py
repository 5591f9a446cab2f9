"""Reading aloud on a player's own device: captions, labels, and the helper."""

import asyncio

from starlette.responses import JSONResponse, Response

from moderator.dialogue.private.earphone_check import IDLE_SECONDS
from moderator.dialogue.private.turn import PUBLIC_READINGS
from moderator.games.refusal import require
from moderator.settings import FASTEST, SLOWEST
from moderator.speech.voices.synthesiser import synthesiser
from moderator.web.seat.sitting import sitting
from moderator.web.server.limits import SPOKEN_CHARACTERS
from moderator.web.server.visit import Visit


async def caption(visit: Visit) -> Response:
    line = dict(visit.table().conversation.captions.recent).get(visit.number("line") or 0)
    require(line, "too_late")
    return await _spoken(visit, line.text if line else "", private=False)


async def label(visit: Visit) -> Response:
    """For a player with no screen reader: a button's name, a refusal or a private question."""
    text = visit.text("text")[:SPOKEN_CHARACTERS]
    return await _spoken(visit, text, private=True)


def earphones(visit: Visit) -> Response:
    """Asked before each secret. Only the browser knows whether its sound has stayed in place."""
    turn = sitting(visit).turn
    check, moment, state = turn.earphones, visit.text("moment"), visit.text("state")
    if check.confirm(moment) if state == "confirmed" else state and check.renew(moment):
        return JSONResponse({"seconds": IDLE_SECONDS})
    return JSONResponse({"greeting": check.greeting(turn.language)})


async def read(visit: Visit) -> Response:
    """One of the helper's buttons."""
    here, what = sitting(visit), visit.text("act")
    visit.table_at_this_moment()
    is_secret = here.turn.reads_secrets and what not in PUBLIC_READINGS
    # The browser's word that the earphones were checked, for a secret that it may not expect.
    require(not is_secret or visit.text("checked"), "too_late")
    text = here.turn.read(what)
    if here.mode == "reader":
        return JSONResponse({"text": text})
    sound = await _spoken(visit, text, private=True)
    # Roles may have rotated while the voice was at work.
    visit.table_at_this_moment()
    return sound


async def _spoken(visit: Visit, text: str, private: bool) -> Response:
    code = visit.table().language.code
    chosen = (visit.number("speed") or 0) / 100 or visit.app.settings.speed
    speed = min(FASTEST, max(SLOWEST, chosen))
    clip = await asyncio.to_thread(synthesiser.render, text, code, speed, private)
    return Response(clip.wav(), media_type="audio/wav")
