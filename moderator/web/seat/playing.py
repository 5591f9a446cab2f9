"""Carries what a player does on their page to their private turn."""

from starlette.responses import JSONResponse, Response

from moderator.games.refusal import require
from moderator.problem import Problem
from moderator.web.host import cover
from moderator.web.microphones.clips import hear_clip
from moderator.web.seat import asking
from moderator.web.seat.sitting import sitting
from moderator.web.server.routing import Go, Result
from moderator.web.server.visit import Visit


def hand_in(visit: Visit) -> Result:
    here = sitting(visit)
    live, turn = here.live, here.turn
    if answered := asking.answered(visit, turn.questions):
        return answered
    # The form names its own clue or round, but a phone may have gone on to another game.
    require(visit.text("moment").startswith(f"{live.number}."), "too_late")
    sent = (live.moment, visit.path["form"], *visit.form.multi_items())
    if not turn.forms and sent == live.last_sent.get(here.seat):
        # A phone that missed the reply has sent it again, and it is not late: it is in.
        return None
    form = turn.form(visit.path["form"], visit.text("at"))
    outcome = turn.hand_in(form, asking.posted_texts(visit, form))
    if outcome.question:
        return asking.asked(live, outcome.question, outcome.place, not form.is_public)
    live.last_sent[here.seat] = (live.moment, *sent[1:])
    lines = list(outcome.read_back)
    if here.cover and not form.is_extra:
        if live.laptop_turn and not here.by_ear:
            return stand_up(visit)
        lines.append(live.language.say("seat.then_hand_back"))
    return JSONResponse({"read_back": lines, "is_secret": not form.is_public})


async def dictate(visit: Visit) -> Response:
    here = sitting(visit)
    form = here.turn.form(visit.text("form"), visit.text("at"))
    transcript = await hear_clip(visit, here.live, here.seat)
    # The seat may have moved, or the laptop gone on, while the words were made out.
    question = sitting(visit).turn.questions.about_dictated(form.kind, transcript)
    if question is None:
        raise Problem("microphone.problems.nothing_heard")
    return asking.asked(here.live, question, is_secret=not form.is_public)


def reply(visit: Visit) -> None:
    here = sitting(visit)
    visit.table_at_this_question()
    here.turn.press(visit.text("does"))


def peek(visit: Visit) -> Response:
    """The target or the card, only while it is asked for."""
    here = sitting(visit)
    visit.table_at_this_moment()
    require(not here.by_ear, "not_now")
    secret = here.turn.seats.secret()
    readings = " / ".join(filter(None, map(here.live.note.pinyin, secret)))
    shown = {"picture": here.turn.picture_of(here.turn.word), "meaning": here.turn.meaning}
    return JSONResponse({"secret": secret, "pinyin": readings} | shown)


def stand_up(visit: Visit) -> Go:
    """Hands the laptop back, or gives up a seat that was taken by mistake."""
    here = sitting(visit)
    if here.cover:
        here.live.laptop_turn = None
        cover.pass_on(here.live, here.seat)
    else:
        here.live.links.set_phone(here.seat, None)
    return Go(here.cover or f"/{here.live.links.code}")
