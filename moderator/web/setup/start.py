"""The start page."""

from dataclasses import replace
from time import time

from starlette.responses import Response

from moderator.decks.dealing.deck import Deck
from moderator.decks.dealing.sets import PrintedSet, load_set, saved_sets
from moderator.dialogue.setup.starting import game_with_targets, seats_of
from moderator.games.catalogue import GAMES
from moderator.games.seating import MOST_SEATS
from moderator.language import language_named
from moderator.problem import Problem
from moderator.table.listing import Listed
from moderator.web.host.earlier_games import saved_games
from moderator.web.kit.kit import group_title
from moderator.web.live import playing_again
from moderator.web.live.live_table import LiveTable
from moderator.web.live.open_tables import REOPEN_HOURS, choose_pupil_host, is_recent
from moderator.web.live.room_targets import share_out
from moderator.web.server.page import Page
from moderator.web.server.routing import HOST, Go, action, page
from moderator.web.server.state import AppState
from moderator.web.server.visit import Visit
from moderator.web.setup.form_preview import FormPreview, noted_in
from moderator.web.setup.last_form import form_values, remember_game, start_form, with_players
from moderator.web.setup.new_game import Choices
from moderator.web.setup.sound import download_news
from moderator.web.setup.welcome import welcome_pulse

RECENT_GAMES = 3


def start_page(visit: Visit) -> Page:
    visit.follow_voice()
    app, sets, game = visit.app, saved_sets(), game_with_targets()
    form, left = start_form(app) | {"set": ""}, app.tables.table_being_replaced
    for printed in sets:
        if printed.code == visit.query.get("set"):
            form |= {"game": game, f"{game}_way": "paper", "set": printed.code}
            form = with_players(form, printed.players) if printed.players else form
    games, problem = saved_games(visit, 0, RECENT_GAMES)
    at_class = left.note if left and left.note.in_class else None
    is_new = not (app.settings.welcomed or app.settings.last_game.get("names") or games)
    is_welcoming = is_new or "welcome" in visit.query
    if visit.is_arrival:
        app.is_welcoming, app.greeting.heard = is_welcoming, ""
        app.practice.leave()
    shown = visit.host_page(
        "setup/start",
        visit.language.say("pages.start.title"),
        **form_values(visit, form),
        **({"lacking": app.downloads.missing(visit.language.code)} if is_welcoming else {}),
        is_welcoming=is_welcoming,
        sets=sets,
        games=games,
        problem=problem,
        at_class=at_class,
        unfinished=games[0] if games and not at_class and _waits(app, games[0]) else None,
    )
    said = [line.text for _, line in app.setting_up.captions.recent] if app.setting_up else []
    shown.news = said[-1] if said and not app.is_voiced else download_news(app)
    shown.pulse = (lambda: welcome_pulse(app)) if is_welcoming else None
    return shown


def _waits(app: AppState, game: Listed) -> bool:
    is_today = time() - game.played < REOPEN_HOURS * 3600
    return game.state == "unfinished" and (is_today or game.number in app.tables)


async def remember(visit: Visit) -> Go:
    choices = await _remembered(visit)
    visit.app.downloads.fetch(choices.language)
    # A printed set holds for one game, so only the address keeps it.
    is_set = choices.is_printed and visit.text("set") in (each.code for each in saved_sets())
    return Go(f"{visit.home}?set={visit.text('set')}" if is_set else visit.home)


async def _remembered(visit: Visit) -> Choices:
    """The form is kept even if its word list is refused."""
    choices = Choices.of(visit)
    try:
        choices = await choices.with_upload_kept()
    finally:
        remember_game(choices, visit.app.tables.table_being_replaced)
    return choices


async def preview(visit: Visit) -> Response:
    choices, understood = Choices.of(visit), FormPreview(visit)
    players: tuple[str, ...] = ()
    with noted_in(understood.name_warnings):
        read = choices.players
        players, understood.questions = read.names, read.questions
        understood.groups.append(("", players[:MOST_SEATS]))
        understood.name_warnings += read.warnings
    with noted_in(understood.deck_warnings):
        own = await choices.own_list()
        understood.deal_from(choices.decks(own, [own.language if own else choices.language]), own)
        for deck in understood.decks:
            earlier = playing_again.earlier_table(visit.app.tables, players)
            if _unshared(visit.app, deck, choices.rounds(), earlier) is None:
                raise Problem("pages.targets.shared_with_open")
    return understood.response()


async def start(visit: Visit) -> Go:
    return Go(visit.app.url_of(start_table(await _remembered(visit))))


def start_table(choices: Choices, again: LiveTable | None = None) -> LiveTable:
    """`again` is a table that plays on by itself, and so takes the laptop from no other."""
    app, tables = choices.visit.app, choices.visit.app.tables
    printed, own = _printed_set(choices), choices.kept_list()
    choices = replace(choices, language=own.language) if own else choices
    players = choices.players.names or (printed.players if printed else ())
    # A misspelt name is refused here, and not found out in the first round.
    seats_of(choices.helped, players)
    earlier, phones = again or playing_again.earlier_table(tables, players), choices.way == "phones"
    closing = [earlier.number] if earlier else []
    tables.make_room(1, closing)
    deck = choices.decks(own, [choices.language]).get(choices.language)
    rounds = printed.rounds if printed else choices.rounds()
    unshared = _unshared(app, deck, rounds, earlier) if deck else None
    table = choices.table(players, phones, printed or unshared or deck, rounds)

    note, by_pupil = tables.next_note(table.number, closing, players), False
    if earlier and earlier.note.in_class and playing_again.moving_seats(earlier, players):
        note, by_pupil = earlier.note, phones
        # With the program left running, another day's game is another lesson.
        if not is_recent(note):
            note = replace(note, lesson=table.number, started=time())
    if printed and printed.group and not note.in_class:
        note = replace(note, name=group_title(language_named(printed.language), printed.group))
    note = choices.noted(note, own, shares_targets=bool(deck and not unshared))
    had_laptop = earlier is not None and app.stations.has_laptop(earlier)
    live = tables.open(table, with_station=had_laptop or not (again or by_pupil), note=note)
    if tables.table_being_replaced is earlier or not again:
        tables.table_being_replaced, app.is_welcoming = None, False
    app.practice.hand_on(live)
    if earlier:
        playing_again.hand_on(tables, earlier, live, phones)
    tables.allow_phones(live, phones)
    if by_pupil:
        choose_pupil_host(live)
    return live


def _printed_set(choices: Choices) -> PrintedSet | None:
    if not choices.is_printed:
        return None
    if not choices.visit.text("set"):
        raise Problem("pages.problems.no_set")
    return load_set(choices.visit.text("set"))


def _unshared(app: AppState, deck: Deck, rounds: int, earlier: LiveTable | None) -> Deck | None:
    hands = share_out(deck, [rounds], app.tables, [earlier.number] if earlier else [])
    return hands[0] if hands else None


def styles(visit: Visit) -> Response:
    """They hide the fields of the games that are not chosen."""
    hidden = (f'.choices:not(:has([name="game"][value="{n}"]:checked)) .if-{n}' for n in GAMES)
    return Response(f"{', '.join(hidden)} {{ display: none; }}", media_type="text/css")


ROUTES = [
    action(HOST + "/games.css", styles, "GET"),
    *page(HOST, start_page, remember, preview, start),
]
