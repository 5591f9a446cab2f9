"""Sound as a page posts it: 16-bit mono samples, with their rate in the query."""

import numpy as np
from starlette.requests import Request

from moderator.problem import Problem
from moderator.speech.voices.clip import Clip
from moderator.web.server import limits
from moderator.web.server.visit import Visit


async def posted_sound(visit: Visit, most_seconds: int) -> Clip:
    request, rate = visit.connection, visit.number("rate") or 0
    is_sound = request.headers.get("content-type") == limits.SOUND_TYPE
    if not (isinstance(request, Request) and is_sound and rate in limits.SOUND_RATES):
        raise Problem("microphone.problems.not_sound")
    body = await request.body()
    if len(body) % 2:
        raise Problem("microphone.problems.not_sound")
    if len(body) > 2 * rate * most_seconds:
        raise Problem("microphone.problems.too_long", seconds=most_seconds)
    return Clip(np.frombuffer(body, "<i2").astype(np.float32) / np.float32(2**15), rate)
