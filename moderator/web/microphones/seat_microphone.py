"""A seat's own microphone. What is said into it is that player's, and the room is not heard."""

from dataclasses import replace

from starlette.responses import JSONResponse, Response

from moderator.games.refusal import require
from moderator.problem import Problem
from moderator.speech.events import Heard
from moderator.web.microphones.clips import speech_in_clip
from moderator.web.microphones.secure import needs_https, secure_page
from moderator.web.seat.sitting import sitting
from moderator.web.server.page import Page
from moderator.web.server.routing import action, page
from moderator.web.server.visit import Gone, Visit


def secure(visit: Visit) -> Page:
    here = sitting(visit)
    if not needs_https(visit):
        raise Gone(instead=here.url)
    return secure_page(visit, here.url, back=here.url)


def recording(visit: Visit) -> None:
    """The page is about to record a clip, or has given it up."""
    here, stations = sitting(visit), visit.app.stations
    if not visit.text("on"):
        return here.live.sound.stop_recording(here.seat)
    require(here.seat in here.live.view().seating.present, "not_here")
    # A secret is dictated aside, and the others still want to hear the moderator.
    if visit.text("aloud"):
        require(here.hosts or here.live.conversation.takes_words_from(here.seat), "not_now")
        if station := stations.serving(here.live):
            station.sound.hush()
    elif not here.turn.forms:
        raise Problem("seat.nothing_to_hand_in")
    stations.start_recording(here.live, here.seat, at_laptop=bool(here.cover))
    return None


async def speak(visit: Visit) -> Response:
    """A called guess or a reply, or a command from a seat that hosts."""
    here = sitting(visit)
    conversation = here.live.conversation
    is_asked = conversation.takes_words_from(here.seat)
    visit.table_at_this_moment()
    require(is_asked or here.hosts, "not_now")
    request = replace(conversation.request, goes_round=False)
    if is_asked and request.expects == "nothing":
        request = replace(request, expects="answer")
    speech = await speech_in_clip(visit, here.live, here.seat, request)
    # The seat may have moved, or the game gone on, while the words were made out.
    here = sitting(visit)
    visit.table_at_this_moment()
    if not speech:
        raise Problem(f"microphone.problems.{'nothing_heard' if is_asked else 'no_command'}")
    taken = [each for each in speech if (is_asked if isinstance(each, Heard) else here.hosts)]
    if not taken:
        raise Problem(f"microphone.problems.{'no_command' if here.hosts else 'not_host'}")
    conversation.hear_from(here.seat, taken[0])
    return JSONResponse({"heard": taken[0].transcript.text})


ROUTES = [*page("/seat/{seat}/secure", secure), action("/seat/{seat}/speak", speak)]
