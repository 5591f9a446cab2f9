"""Sound that a page posts, and a seat's clip in words. No caption or log learns of either."""

import asyncio
import time

import numpy as np
from starlette.requests import Request

from moderator.games.refusal import require
from moderator.problem import Problem
from moderator.speech.audio.sampling import RATE
from moderator.speech.events import Addressed, Event, Heard, ListenRequest, Transcript
from moderator.speech.recognisers.interface import Sound
from moderator.speech.voices.clip import Clip
from moderator.web.live.live_table import LiveTable
from moderator.web.server import limits
from moderator.web.server.visit import Visit

# Recognising takes time however short the clip is.
_LEAST_COST_SECONDS = 1.0


async def posted_sound(visit: Visit, most_seconds: int) -> Clip:
    """It comes as 16-bit mono samples, with their rate in the query."""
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


async def hear_clip(visit: Visit, live: LiveTable, seat: int) -> Transcript:
    """For a secret: the recognisers are told the language, and nothing else."""
    request = ListenRequest(live.language.code, expects="answer")
    heard = await speech_in_clip(visit, live, seat, request)
    return heard[0].transcript if heard else Transcript("")


async def speech_in_clip(
    visit: Visit, live: LiveTable, seat: int, request: ListenRequest
) -> list[Heard | Addressed]:
    """Any commands, and then all the other words as one answer."""
    stations, ended_at, speaker = visit.app.stations, time.monotonic(), f"{live.number}.{seat}"
    table, shared = live.sound, stations.laptop.sound.recognisers
    table.stop_recording(seat)
    require(seat in live.view().seating.present, "not_here")
    clip = await posted_sound(visit, limits.CLIP_SECONDS)
    stations.spend(speaker, max(clip.seconds, _LEAST_COST_SECONDS))
    loaded = shared.get(request.language)
    if loaded is None or not loaded.recognisers:
        raise Problem(f"microphone.problems.{'no_models' if loaded else 'loading'}")
    samples = clip.at(RATE).samples
    samples = np.where(table.narration.covers(len(samples), ended_at), np.float32(0), samples)
    recognisers, events = loaded.recognisers, list[Event]()

    def listen() -> list[Problem]:
        # Late, since the libraries take seconds to import.
        from moderator.speech.listening.recordings import RecordingListener

        listener = RecordingListener(recognisers)
        listener.play(samples, lambda: request, events.append)
        return listener.problems

    if await asyncio.wrap_future(shared.queue.submit(speaker, listen)):
        shared.report_failure(request.language, loaded)
        raise Problem("microphone.problems.failed")
    commands = [each for each in events if isinstance(each, Addressed)]
    parts = [each.transcript for each in events if isinstance(each, Heard) and each.transcript.text]
    if len(parts) > 1:
        sound = recognisers.keep(Sound(samples, live.language))
        parts = [Transcript(live.language.paragraph(*(each.text for each in parts)), sound=sound)]
    return [*commands, *(Heard(request.ticket, each, seat) for each in parts)]
