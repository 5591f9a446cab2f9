"""Earlier games: resume, review, export and delete."""

from typing import Any

from starlette.responses import Response

from moderator.dialogue.starting import script_for
from moderator.problem import Problem
from moderator.table.listing import Listed, listing
from moderator.table.sheets.files import export
from moderator.table.table import Table
from moderator.web.pages.story import story
from moderator.web.routing import Go, action, page
from moderator.web.visit import Gone, Page, Visit


def saved_games(visit: Visit) -> tuple[list[Listed], str]:
    """The games, or else why they cannot be read."""
    try:
        return listing(visit.as_host().tables.store), ""
    except Problem as problem:
        return [], problem.told_in(visit.language)


def games_page(visit: Visit) -> Page:
    games, problem = saved_games(visit)
    title = visit.language.say("pages.games.title")
    return visit.host_page("games", title, games=games, problem=problem)


def review_page(visit: Visit) -> Page:
    table = _saved_table(visit)
    script = script_for(table)
    visit.language = script.language
    return visit.host_page(
        "review",
        script.say("name"),
        number=table.number,
        game=script.game,
        view=table.view(),
        script=script,
        story=story(table.view()),
    )


def sheet(visit: Visit) -> Response:
    table = _saved_table(visit)
    name = f'attachment; filename="{table.game.name}-{table.number}.json"'
    return Response(export(table), 200, {"Content-Disposition": name}, "application/json")


def resume(visit: Visit) -> Go:
    return Go(visit.table_url(visit.as_host().tables.resume(int(visit.path["number"]))))


def delete(visit: Visit) -> Go:
    app, number = visit.as_host(), int(visit.path["number"])
    if live := app.tables.get(number):
        app.tables.put_away(live)
    app.tables.store.delete(number)
    app.tables.making_way = None
    app.changed()
    return Go(f"{visit.home}/games")


def _saved_table(visit: Visit) -> Table[Any]:
    store, number = visit.as_host().tables.store, int(visit.path["number"])
    for saved in store.games():
        if saved.number == number:
            return Table(store, saved)
    raise Gone(instead=f"{visit.home}/games")


_GAME = "/host/{host}/games/{number:int}"
ROUTES = [
    *page("/host/{host}/games", games_page),
    *page(_GAME, review_page),
    action(f"{_GAME}/sheet", sheet, "GET"),
    action(f"{_GAME}/resume", resume),
    action(f"{_GAME}/delete", delete),
]
