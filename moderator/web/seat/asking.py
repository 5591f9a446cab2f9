"""A seat's private questions and read-backs. They go only into the reply to that seat's request."""

from collections.abc import Sequence
from typing import get_args

from starlette.responses import JSONResponse, Response

from moderator.dialogue.private import handing_in
from moderator.dialogue.private.handing_in import PrivateQuestion, TextKind, Topic
from moderator.games.moves import on_paper
from moderator.games.refusal import Refusal
from moderator.language import Language
from moderator.problem import Problem
from moderator.web.microphones.clips import hear_clip
from moderator.web.seat.sitting import Sitting, sitting
from moderator.web.server.visit import Visit


class Undecided(Exception):
    """Nothing goes in until the player has answered a question about one of a form's texts."""

    def __init__(self, question: PrivateQuestion, place: int) -> None:
        self.question, self.place = question, place


def ask_first(visit: Visit, here: Sitting, kind: TextKind, texts: Sequence[str | None]) -> None:
    """A page that can show a question sends `answered`: for each text, a topic or nothing."""
    live = here.live
    spelling_help = live.seat_settings.wants_spelling_help(here.seat)
    for place, (text, answered) in enumerate(zip(texts, visit.texts("answered"), strict=False)):
        topic = next((each for each in get_args(Topic) if each == answered), None)
        question = on_paper(text) and handing_in.before_handing_in(
            kind, on_paper(text), live.view(here.seat), live.language, spelling_help, topic
        )
        if question:
            raise Undecided(question, place)


async def dictate(visit: Visit) -> Response:
    here = sitting(visit)
    kind = next((each for each in get_args(TextKind) if each == visit.text("kind")), None)
    if kind is None:
        raise Refusal("not_now")
    transcript = await hear_clip(visit, here.live, here.seat)
    # The seat may have moved, or the laptop gone on, while the words were made out.
    language = sitting(visit).live.language
    question = handing_in.about_dictated(kind, transcript, language)
    if question is None:
        raise Problem("microphone.problems.nothing_heard")
    return asked(question, language)


def asked(question: PrivateQuestion, language: Language, place: int = 0) -> Response:
    shown = {
        "topic": question.topic,
        "sentence": question.sentence,
        "choices": [{"text": each.text, "label": each.label} for each in question.choices],
        "aloud": question.aloud(language),
        "spelled": question.spelled(language),
    }
    return JSONResponse({"question": shown, "place": place})
