"""The overview of every open table. It holds no secret."""

from functools import partial

from moderator.web.classroom import lesson, missed_words, new_class, roster
from moderator.web.classroom.report import Report
from moderator.web.live.live_table import LiveTable
from moderator.web.server.page import Page, PagePart
from moderator.web.server.rendering import render
from moderator.web.server.routing import HOST, Go, action, page
from moderator.web.server.visit import Visit
from moderator.web.setup.last_form import class_form, form_values

RECENT_LESSONS = 10


def classroom_page(visit: Visit) -> Page:
    app, language = visit.app, visit.language
    tables = sorted(app.tables.values(), key=lambda live: live.note.place)
    waiting = [live for live in tables if live.seat_requests or live.waits_for_laptop]
    titles = language.join(live.note.title(language) for live in waiting)
    needs = [(live.number, live.waits_for_laptop, *live.seat_requests.values()) for live in waiting]
    return Page(
        "classroom/classroom",
        language,
        language.say("pages.class.title"),
        # A function, since a move at one table needs none of it.
        {"home": visit.home, "app": app, "frame": partial(_frame, visit, tables, waiting)},
        app.tables.moves,
        news=language.say("pages.class.waiting", tables=titles) if waiting else "",
        version=(app.changes.count, language.code, needs),
        parts={
            f"table-{live.number}": PagePart(live.changes.count, partial(_card, visit, live))
            for live in tables
        },
    )


def _frame(visit: Visit, tables: list[LiveTable], waiting: list[LiveTable]) -> dict[str, object]:
    open_tables, language = visit.app.tables, visit.language
    notes = [live.note for live in tables]
    sharing = [note.title(language) for note in notes if note.shares_targets]
    warnings = [*dict.fromkeys(each for note in notes for each in note.list_warnings(language))]
    if sharing:
        warnings.insert(0, language.say("pages.targets.shared", tables=language.join(sharing)))
    return form_values(visit, class_form(visit)) | {
        "tables": tables,
        "has_class": any(note.in_class for note in notes),
        "waiting": waiting,
        "classes": roster.class_values(visit),
        "warnings": warnings,
        "lessons": lesson.earlier_classes(open_tables)[:RECENT_LESSONS],
    }


def _card(visit: Visit, live: LiveTable) -> str:
    values = {"home": visit.home, "app": visit.app, "table": live, "progress": live.view().progress}
    values |= {"report": Report.of(live.game)(live.game, live.view(), live.note, visit.language)}
    mask = live.conversation.captions.mask
    return render(Page("classroom/table_card", visit.language, "", values, mask=mask), whole=False)


def close(visit: Visit) -> Go:
    tables = visit.app.tables
    for live in list(tables.values()):
        tables.put_away(live)
    tables.table_being_replaced = None
    return Go(f"{visit.home}/classroom")


_CLASSROOM, _LESSON = f"{HOST}/classroom", HOST + "/lessons/{number:int}"
ROUTES = [
    *page(_CLASSROOM, classroom_page, new_class.preview, new_class.start, close, *roster.ACTIONS),
    *page(_LESSON, lesson.lesson_page, missed_words.keep_missed, missed_words.play_missed),
    action(f"{_LESSON}/sheet", lesson.sheet, "GET"),
]
