"""The page after a lesson, to print or to save as a spreadsheet."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from starlette.responses import Response

from moderator.problem import Problem
from moderator.table.listing import Listed, listing, time_of
from moderator.table.table import Table
from moderator.web.classroom.lesson_report import Played, Section, lesson_report
from moderator.web.classroom.report import Report
from moderator.web.classroom.spreadsheet import MEDIA_TYPE, spreadsheet
from moderator.web.live.open_tables import OpenTables
from moderator.web.server.page import Page
from moderator.web.server.visit import Gone, Visit


@dataclass(frozen=True)
class Lesson:
    number: int
    games: list[Listed]
    tables: int
    in_class: bool
    # Of its start.
    when: str
    # Of its class, if that is a kept one.
    name: str


def lessons(tables: OpenTables) -> list[Lesson]:
    """The last started first."""
    games: dict[int, list[Listed]] = {}
    for game in listing(tables.store):
        if note := tables.notes.get(game.number):
            games.setdefault(note.lesson, []).append(game)
    found = []
    for number, played in sorted(games.items(), reverse=True):
        notes = [tables.notes[game.number] for game in played]
        places, in_class = {note.place for note in notes}, any(note.in_class for note in notes)
        when, name = time_of(notes[-1].started), notes[-1].class_name
        found.append(Lesson(number, played, len(places), in_class, when, name))
    return found


def earlier_classes(tables: OpenTables) -> list[Lesson]:
    # Starting a class, or the list of games, says what is wrong with the store.
    with suppress(Problem):
        closed = (each for each in lessons(tables) if each.number not in tables.lessons)
        return [each for each in closed if each.in_class or each.tables > 1]
    return []


def lesson_page(visit: Visit) -> Page:
    lesson, tables = lesson_of(visit), visit.app.tables
    games, problems = games_of(visit, lesson)
    missed = (game for game in games if any(each.missed for each in game.report.attempts()))
    return visit.host_page(
        "classroom/lesson",
        _title(visit, lesson),
        number=lesson.number,
        sections=lesson_report(games, visit.language),
        problems=problems,
        playing=any(e.number in tables and not e.report.view.progress.finished for e in games),
        missed_in=sorted({game.report.view.language for game in missed}),
    )


def sheet(visit: Visit) -> Response:
    lesson, language = lesson_of(visit), visit.language
    games, problems = games_of(visit, lesson)
    sections = lesson_report(games, language) + [Section(each, (), (), ()) for each in problems]
    name, title = language.say("pages.lesson.results_sheet"), _title(visit, lesson)
    headers = {"Content-Disposition": f'attachment; filename="lesson-{lesson.number}.xlsx"'}
    return Response(spreadsheet(name, title, sections), 200, headers, MEDIA_TYPE)


def lesson_of(visit: Visit) -> Lesson:
    for lesson in lessons(visit.app.tables):
        if lesson.number == int(visit.path["number"]):
            return lesson
    raise Gone(instead=f"{visit.home}/classroom")


def games_of(visit: Visit, lesson: Lesson) -> tuple[list[Played], list[str]]:
    """In the order of their tables, and why any is missing."""
    tables, games, problems = visit.app.tables, [], []
    for each in sorted(lesson.games, key=lambda e: (tables.notes[e.number].place, e.number)):
        note, store = tables.notes[each.number], tables.store
        try:
            view = (tables.get(each.number) or Table[Any](store, store.game(each.number))).view()
        except Problem as problem:
            problems.append(problem.told_in(visit.language))
            continue
        report = Report.of(each.game)(view, visit.language, bool(note.deck and note.deck.pinyin))
        games.append(Played(each.number, each.game, note, report))
    return games, problems


def _title(visit: Visit, lesson: Lesson) -> str:
    key = "classes.lesson_title" if lesson.name else "pages.lesson.title"
    return visit.language.say(key, name=lesson.name, when=lesson.when[:10])
