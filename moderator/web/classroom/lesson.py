"""A lesson's games, and the page after it, to print or to save as a spreadsheet."""

from contextlib import suppress
from typing import Any

from starlette.responses import Response

from moderator.games.catalogue import GAMES
from moderator.problem import Problem
from moderator.table.listing import time_of
from moderator.table.store import SavedGame
from moderator.table.table import Table
from moderator.web.classroom.lesson_report import Section, lesson_report
from moderator.web.classroom.report import AnyReport, Report
from moderator.web.classroom.spreadsheet import MEDIA_TYPE, spreadsheet
from moderator.web.live.open_tables import OpenTables
from moderator.web.server.page import Page
from moderator.web.server.visit import Gone, Visit


class Lesson:
    def __init__(self, tables: OpenTables, games: list[SavedGame]) -> None:
        self._games = sorted(games, key=lambda each: (tables.notes[each.number].place, each.number))
        notes = [tables.notes[game.number] for game in games]
        self.number, self.name = notes[-1].lesson, notes[-1].class_name
        self.when, self.tables = time_of(notes[-1].started), len({note.place for note in notes})
        self.is_class = self.tables > 1 or any(note.in_class for note in notes)

    @staticmethod
    def of(visit: Visit) -> "Lesson":
        if (lesson := _lessons(visit.app.tables).get(int(visit.path["number"]))) is None:
            raise Gone(instead=f"{visit.home}/classroom")
        return lesson

    def title(self, visit: Visit) -> str:
        key = "classes.lesson_title" if self.name else "pages.lesson.title"
        return visit.language.say(key, name=self.name, when=self.when[:10])

    def reports(self, visit: Visit) -> tuple[dict[int, AnyReport], list[str]]:
        """By their games' numbers, in the order of their tables, and why any is missing."""
        tables, reports, problems = visit.app.tables, {}, []
        for saved in self._games:
            try:
                view = (tables.get(saved.number) or Table[Any](tables.store, saved)).view()
            except Problem as problem:
                problems.append(problem.told_in(visit.language))
                continue
            note = tables.notes[saved.number]
            reports[saved.number] = Report.of(saved.game)(saved.game, view, note, visit.language)
        return reports, problems


def _lessons(tables: OpenTables) -> dict[int, Lesson]:
    """The last started first."""
    games: dict[int, list[SavedGame]] = {}
    for saved in tables.store.games():
        if saved.number in tables.notes and saved.game in GAMES:
            games.setdefault(tables.notes[saved.number].lesson, []).append(saved)
    return {number: Lesson(tables, games[number]) for number in sorted(games, reverse=True)}


def earlier_classes(tables: OpenTables) -> list[Lesson]:
    # Starting a class, or the list of games, says what is wrong with the store.
    with suppress(Problem):
        return [
            e for e in _lessons(tables).values() if e.is_class and e.number not in tables.lessons
        ]
    return []


def lesson_page(visit: Visit) -> Page:
    games, problems = (lesson := Lesson.of(visit)).reports(visit)
    return visit.host_page(
        "classroom/lesson",
        lesson.title(visit),
        number=lesson.number,
        sections=lesson_report([*games.values()], visit.language),
        problems=problems,
        playing=any(
            n in visit.app.tables and not e.view.progress.finished for n, e in games.items()
        ),
        missed_in=sorted({each.view.language for each in games.values() if each.missed()}),
    )


def sheet(visit: Visit) -> Response:
    games, problems = (lesson := Lesson.of(visit)).reports(visit)
    sections = [*lesson_report([*games.values()], visit.language), *map(Section, problems)]
    name, title = visit.language.say("pages.lesson.results_sheet"), lesson.title(visit)
    headers = {"Content-Disposition": f'attachment; filename="lesson-{lesson.number}.xlsx"'}
    return Response(spreadsheet(name, title, sections), 200, headers, MEDIA_TYPE)
