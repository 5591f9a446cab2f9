"""The page after a lesson, to print or to save as a spreadsheet."""

from dataclasses import dataclass
from typing import Any

from starlette.responses import Response

from moderator.problem import Problem
from moderator.table.listing import Listed, listing
from moderator.table.table import Table
from moderator.web.classroom.lesson_report import Section, lesson_report
from moderator.web.classroom.spreadsheet import MEDIA_TYPE, spreadsheet
from moderator.web.live.open_tables import OpenTables
from moderator.web.server.routing import action, page
from moderator.web.server.visit import Gone, Page, Visit


@dataclass(frozen=True)
class Lesson:
    number: int
    # The last played first.
    games: list[Listed]
    tables: int
    in_class: bool

    @property
    def when(self) -> str:
        return self.games[0].when


def lessons(tables: OpenTables) -> list[Lesson]:
    """The last played first."""
    games: dict[int, list[Listed]] = {}
    for game in listing(tables.store):
        if note := tables.notes.get(game.number):
            games.setdefault(note.lesson, []).append(game)
    found = []
    for number, played in games.items():
        notes = [tables.notes[game.number] for game in played]
        places = {note.place for note in notes}
        found.append(Lesson(number, played, len(places), any(note.in_class for note in notes)))
    return found


def earlier_classes(tables: OpenTables) -> list[Lesson]:
    try:
        closed = [each for each in lessons(tables) if each.number not in tables.lessons]
    except Problem:
        # Starting a class, or the list of games, says what is wrong with the store.
        return []
    return [each for each in closed if each.in_class or each.tables > 1]


def lesson_page(visit: Visit) -> Page:
    title, sections, problems = _report(visit)
    tables, number = visit.app.tables, int(visit.path["number"])
    playing = any(
        tables.notes[live.number].lesson == number and live.view().phase != "over"
        for live in tables.values()
    )
    values = {"number": number, "sections": sections, "problems": problems, "playing": playing}
    return visit.host_page("classroom/lesson", title, **values)


def sheet(visit: Visit) -> Response:
    title, sections, problems = _report(visit)
    sections += [Section(problem, (), (), ()) for problem in problems]
    content = spreadsheet(visit.language.say("pages.lesson.results_sheet"), title, sections)
    name = f'attachment; filename="lesson-{visit.path["number"]}.xlsx"'
    return Response(content, 200, {"Content-Disposition": name}, MEDIA_TYPE)


def _report(visit: Visit) -> tuple[str, list[Section], list[str]]:
    """Its title and sections, and why any game is missing from it."""
    tables, language = visit.as_host().tables, visit.language
    lesson = next((e for e in lessons(tables) if e.number == int(visit.path["number"])), None)
    if lesson is None:
        raise Gone(instead=f"{visit.home}/classroom")
    games, problems = [], []
    for _, number in sorted(
        (tables.notes[each.number].place, each.number) for each in lesson.games
    ):
        try:
            table = tables.get(number) or Table[Any](tables.store, tables.store.game(number))
            games.append((tables.notes[number], table.view()))
        except Problem as problem:
            problems.append(problem.told_in(language))
    title = language.say("pages.lesson.title", when=lesson.when[:10])
    return title, lesson_report(games, language), problems


_LESSON = "/host/{host}/lessons/{number:int}"
ROUTES = [*page(_LESSON, lesson_page), action(f"{_LESSON}/sheet", sheet, "GET")]
