"""Carries forms and private questions. A question goes only into the reply to its own request."""

from starlette.responses import JSONResponse, Response

from moderator.dialogue.private.questions import Question, Questions
from moderator.dialogue.private.seats import Form, Texts
from moderator.games.moves import on_paper
from moderator.language import Language
from moderator.web.server.visit import Visit


def posted_texts(visit: Visit, form: Form) -> Texts:
    # A hand of cards has several fields of one name.
    typed = {field.name: iter(visit.texts(field.name)) for field in form.fields}
    return [
        ""
        if field.blank and visit.text("blank" if field.is_own else f"blank_{field.name}")
        else on_paper(next(typed[field.name], "")) or None
        for field in form.fields
    ]


def answered(visit: Visit, questions: Questions) -> Response | None:
    """A choice is posted to the form that drew the question. The page then sends that again."""
    if (number := visit.number("choice")) is None:
        return None
    questions.choose(number)
    return JSONResponse({})


def asked(question: Question, language: Language, place: int = 0) -> Response:
    shown = {
        "topic": question.topic,
        "sentence": question.sentence,
        "choices": [{"text": each.text, "label": each.label} for each in question.choices],
        "aloud": question.lines(language, aloud=True),
        "spelled": question.spelled(language),
    }
    return JSONResponse({"question": shown, "place": place})
