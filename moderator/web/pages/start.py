"""The start page."""

from time import time

from moderator.decks.deck import Deck
from moderator.decks.sets import PrintedSet, load_set, saved_sets
from moderator.dialogue.starting import seats_of, split_names
from moderator.games.seating import Seating
from moderator.games.text import written_form
from moderator.problem import Problem
from moderator.table.table import Table
from moderator.web.live_table import LiveTable, View
from moderator.web.open_tables import REOPEN_HOURS
from moderator.web.pages.games import saved_games
from moderator.web.pages.new_game import USUAL, Choices
from moderator.web.pages.sound import download_news
from moderator.web.routing import Go, action, page
from moderator.web.state import AppState
from moderator.web.visit import Page, Visit

RECENT_GAMES = 3
LONGEST_REMEMBERED = 4000


def start_page(visit: Visit) -> Page:
    app, sets = visit.as_host(), saved_sets()
    form = USUAL | app.settings.last_game | {"set": ""}
    wanted = visit.connection.query_params.get("set")
    for printed in (each for each in sets if each.code == wanted):
        form |= {"game": "duplicates", "duplicates_way": "paper", "set": printed.code}
        form["names"] = "\n".join(printed.players) or form["names"]
        here = Seating(split_names(form["names"]))
        helped = (name for name in split_names(form["helped"]) if here.seat_of(name) is not None)
        form["helped"] = ", ".join(helped)
    games, problem = saved_games(visit)
    shown = visit.host_page(
        "start",
        visit.language.say("pages.start.title"),
        form=form,
        sets=sets,
        games=games[:RECENT_GAMES],
        problem=problem,
        unfinished=games[0] if games and _is_unfinished(app, games[0].number) else None,
    )
    shown.news = download_news(app)
    return shown


def _is_unfinished(app: AppState, number: int) -> bool:
    if live := app.tables.get(number):
        return live.view().phase != "over"
    try:
        saved = app.tables.store.game(number)
        is_recent = time() - saved.played < REOPEN_HOURS * 3600
        return is_recent and Table[View](app.tables.store, saved).view().phase != "over"
    except Problem:
        return False


def remember(visit: Visit) -> Go:
    app = visit.as_host()
    app.settings.last_game = {name: visit.text(name)[:LONGEST_REMEMBERED] for name in USUAL}
    app.settings.language = Choices.of(visit).language
    app.save_settings()
    return Go(visit.home)


async def start(visit: Visit) -> Go:
    app, choices = visit.as_host(), Choices.of(visit)
    remember(visit)
    way, players = visit.text(f"{choices.game}_way"), split_names(visit.text("names"))
    source: Deck | PrintedSet | None
    if choices.game == "duplicates" and way == "paper":
        if not visit.text("set"):
            raise Problem("pages.problems.no_set")
        source = load_set(visit.text("set"))
        players = players or source.players
    else:
        source = await choices.own_deck()
    # A misspelt name is refused here, and not found out in the first round.
    seats_of(choices.helped, players)
    app.tables.make_room()
    live = app.tables.open(choices.table(players, way == "phones", source), with_station=True)
    _follow_on(app, live, way == "phones")
    app.tables.allow_phones(live, way == "phones")
    return Go(visit.table_url(live))


def _follow_on(app: AppState, live: LiveTable, phones: bool) -> None:
    """When a table plays again, its phones and the room's screen come along."""
    seats = {written_form(name): seat for seat, name in enumerate(live.view().seating.names)}
    left, app.tables.making_way = app.tables.making_way, None
    finished = (each for each in app.tables.values() if each.view().phase == "over")
    for earlier in [left] if left else list(finished):
        seating, is_open = earlier.view().seating, earlier.number in app.tables
        names = {seat: written_form(seating.names[seat]) for seat in seating.present}
        moving = {seat: seats[name] for seat, name in names.items() if name in seats}
        if moving or (earlier is left and is_open):
            earlier.links.hand_on(live.links, moving if phones else {})
            if is_open:
                app.tables.put_away(earlier)
            return


ROUTES = [
    *page("/host/{host}", start_page),
    action("/host/{host}/remember", remember),
    action("/host/{host}/start", start),
]
