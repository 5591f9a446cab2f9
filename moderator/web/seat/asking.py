"""Carries forms and private questions. A question goes only into the reply to its own request."""

from starlette.responses import JSONResponse, Response

from moderator.decks.dealing.pictures import picture_card
from moderator.dialogue.private.questions import Question, Questions
from moderator.dialogue.private.seats import Form, Texts
from moderator.games.moves import on_paper
from moderator.web.live.live_table import LiveTable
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


def asked(live: LiveTable, question: Question, place: int = 0, is_secret: bool = True) -> Response:
    language = live.language
    choices = [
        {
            "text": each.text,
            "label": f"{each.label} {live.note.pinyin(each.text)}".strip(),
            "picture": picture_card(each.text, language.code).picture,
        }
        for each in question.choices
    ]
    shown = {
        "topic": question.topic,
        "is_secret": is_secret,
        "sentence": question.sentence,
        "choices": choices,
        "aloud": question.lines(language, aloud=True),
        "spelled": question.spelled(language),
    }
    return JSONResponse({"question": shown, "place": place})
