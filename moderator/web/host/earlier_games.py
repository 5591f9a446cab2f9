"""Earlier games: resume, review, export and delete."""

from typing import Any

from starlette.responses import Response

from moderator.dialogue.setup.deleting import delete_game
from moderator.dialogue.setup.starting import script_for
from moderator.problem import Problem
from moderator.sheets.files import export
from moderator.table.listing import Listed, listing, with_progress
from moderator.table.memory import Memory
from moderator.table.table import Table
from moderator.web.live.stage import Stage
from moderator.web.live.table_notes import TableNote
from moderator.web.server.page import Page
from moderator.web.server.rendering import stage_values
from moderator.web.server.routing import HOST, Go, action, page
from moderator.web.server.visit import Gone, Submission, Visit, whole_number
from moderator.words.family import masked

GAMES_A_PAGE = 20


def saved_games(visit: Submission, first: int, count: int) -> tuple[list[Listed], str]:
    """Some of the games, since each may have to be replayed, or else why they cannot be read."""
    tables = visit.app.tables
    try:
        games = listing(tables.store)[first : first + count]
        now = {number: live.view().progress for number, live in tables.items()}
        games = [game.having(now.get(game.number)) for game in games]
        return with_progress(tables.store, games), ""
    except Problem as problem:
        return [], problem.told_in(visit.language)


def games_page(visit: Visit) -> Page:
    first = whole_number(visit.query.get("from", "")) or 0
    games, problem = saved_games(visit, first, GAMES_A_PAGE + 1)
    return visit.host_page(
        "host/games",
        visit.language.say("pages.games.title"),
        games=games[:GAMES_A_PAGE],
        problem=problem,
        newer=max(0, first - GAMES_A_PAGE) if first else None,
        older=first + GAMES_A_PAGE if len(games) > GAMES_A_PAGE else None,
    )


def review_page(visit: Visit) -> Page:
    table = _saved_table(visit)
    script, view = script_for(table), table.view()
    visit.language, script.recall = script.language, lambda _: Memory.of(table)
    note = visit.app.tables.notes.get(table.number, TableNote(table.number, 1))
    values = stage_values(script, view, part=Stage.of(script.game)(view), note=note)
    shown = visit.host_page("host/review", script.say("name"), number=table.number, **values)
    if visit.app.settings.family:
        shown.mask = lambda text: masked(text, script.language, script.never_masked(view))
    return shown


def sheet(visit: Visit) -> Response:
    table = _saved_table(visit)
    name = f'attachment; filename="{table.game.name}-{table.number}.json"'
    return Response(export(table), 200, {"Content-Disposition": name}, "application/json")


def resume(visit: Visit) -> Go:
    return Go(visit.app.url_of(visit.app.tables.resume(int(visit.path["number"]))))


def delete(visit: Visit) -> Go:
    app, number = visit.app, int(visit.path["number"])
    if live := app.tables.get(number):
        app.tables.put_away(live)
    if delete_game(app.tables.store, number, app.settings):
        app.save_settings()
    app.tables.notes.keep_only(set(app.tables.notes) - {number})
    app.tables.table_being_replaced = None
    return Go(f"{visit.home}/games")


def _saved_table(visit: Visit) -> Table[Any]:
    store = visit.app.tables.store
    for saved in store.games(int(visit.path["number"])):
        return Table(store, saved)
    raise Gone(instead=f"{visit.home}/games")


ROUTES = [
    *page(HOST + "/games", games_page),
    *page(HOST + "/games/{number:int}", review_page, resume, delete),
    action(HOST + "/games/{number:int}/sheet", sheet, "GET"),
]
