"""The start page."""

from dataclasses import replace
from time import time

from starlette.responses import Response

from moderator.decks.classes.class_list import read_players
from moderator.decks.dealing.deck import Deck
from moderator.decks.dealing.sets import PrintedSet, load_set, saved_sets
from moderator.dialogue.setup.starting import game_with_targets, seats_of
from moderator.games.catalogue import GAMES
from moderator.games.seating import MOST_SEATS, Seating
from moderator.language import language_named
from moderator.problem import Problem
from moderator.table.listing import Listed
from moderator.web.host.earlier_games import saved_games
from moderator.web.kit.kit import group_title
from moderator.web.live import playing_again
from moderator.web.live.live_table import LiveTable
from moderator.web.live.open_tables import REOPEN_HOURS, choose_pupil_host, is_recent
from moderator.web.live.room_targets import share_out
from moderator.web.server.routing import Go, action, page
from moderator.web.server.state import AppState
from moderator.web.server.visit import Page, Visit
from moderator.web.setup.form_preview import FormPreview, noted_in
from moderator.web.setup.last_form import form_values, last_form, remember_sayings, sent_form
from moderator.web.setup.models import MissingModels
from moderator.web.setup.new_game import Choices
from moderator.web.setup.sound import download_news
from moderator.web.setup.welcome import welcome_pulse

RECENT_GAMES = 3


def start_page(visit: Visit) -> Page:
    visit.follow_voice()
    app, sets = visit.as_host(), saved_sets()
    form, left = last_form(visit) | {"set": ""}, app.tables.table_being_replaced
    if left:
        form |= app.drafts.next_game.get(left.moment) or playing_again.form_of(app.tables, left)
    for printed in sets:
        if printed.code == visit.connection.query_params.get("set"):
            form = _with_set(form, printed)
    games, problem = saved_games(visit, 0, RECENT_GAMES)
    at_class = app.tables.notes[left.number] if left and _in_class(app, left) else None
    is_new = not (app.settings.welcomed or app.settings.last_game.get("names") or games)
    is_welcoming = is_new or "welcome" in visit.connection.query_params
    if visit.is_arrival:
        app.is_welcoming, app.greeting.heard = is_welcoming, ""
        app.practice.leave()
    shown = visit.host_page(
        "setup/start",
        visit.language.say("pages.start.title"),
        **form_values(visit, form),
        **({"lacking": MissingModels.of(app)} if is_welcoming else {}),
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


def _with_set(form: dict[str, str], printed: PrintedSet) -> dict[str, str]:
    game = game_with_targets()
    form = form | {"game": game, f"{game}_way": "paper", "set": printed.code}
    if not printed.players:
        return form
    here, helped = Seating(printed.players), read_players(form["helped"]).names
    staying = (name for name in helped if here.seat_of(name) is not None)
    return form | {"names": "\n".join(printed.players), "helped": ", ".join(staying)}


def _waits(app: AppState, game: Listed) -> bool:
    is_today = time() - game.played < REOPEN_HOURS * 3600
    return game.state == "unfinished" and (is_today or game.number in app.tables)


def _in_class(app: AppState, live: LiveTable) -> bool:
    return app.tables.notes[live.number].in_class


async def remember(visit: Visit) -> Go:
    visit.app.downloads.fetch((await _remembered(visit)).language)
    # A printed set holds for one game, so only the address keeps it.
    chosen = [each.code for each in saved_sets() if each.code == visit.text("set")]
    return Go(
        f"{visit.home}?set={chosen[0]}" if chosen and Choices.of(visit).is_printed else visit.home
    )


async def _remembered(visit: Visit) -> Choices:
    """The form is kept even if its word list is refused."""
    app, choices = visit.as_host(), Choices.of(visit)
    try:
        choices = await choices.with_upload_kept()
    finally:
        form, left = sent_form(choices), app.tables.table_being_replaced
        if left:
            app.drafts.next_game = {left.moment: form | {"language": choices.language}}
        # One table of a class says nothing about the teacher's own language or next game.
        if not (left and _in_class(app, left)):
            app.settings.last_game, app.settings.language = form, choices.language
        remember_sayings(visit)
        app.save_settings()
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
            rounds, words = choices.rounds(), len(deck.dealable())
            if words < rounds:
                raise Problem("pages.targets.too_few", has=words, rounds=rounds)
            if _unshared(visit.app, deck, rounds, earlier) is None:
                raise Problem("pages.targets.shared_with_open")
    return understood.response()


async def start(visit: Visit, takes_laptop: bool = True) -> Go:
    choices, tables = await _remembered(visit), visit.app.tables
    printed, own = _printed_set(choices), await choices.own_list()
    choices = replace(choices, language=own.language) if own else choices
    players = choices.players.names or (printed.players if printed else ())
    # A misspelt name is refused here, and not found out in the first round.
    seats_of(choices.helped, players)
    earlier, phones = playing_again.earlier_table(tables, players), choices.way == "phones"
    closing = [earlier.number] if earlier else []
    tables.make_room(1, closing)
    deck = choices.decks(own, [choices.language]).get(choices.language)
    rounds = printed.rounds if printed else choices.rounds()
    unshared = _unshared(visit.app, deck, rounds, earlier) if deck else None
    table = choices.table(players, phones, printed or unshared or deck, rounds)

    note, by_pupil = tables.next_note(table.number, closing, players), False
    if earlier and playing_again.moving_seats(earlier, players) and _in_class(visit.app, earlier):
        note, by_pupil = tables.notes[earlier.number], phones
        # With the program left running, another day's game is another lesson.
        if not is_recent(note):
            note = replace(note, lesson=table.number, started=time())
    if printed and printed.group and not note.in_class:
        note = replace(note, name=group_title(language_named(printed.language), printed.group))
    note = choices.noted(note, own, shares_targets=bool(deck and not unshared))
    had_laptop = earlier is not None and visit.app.stations.has_laptop(earlier)
    live = tables.open(table, with_station=had_laptop or (takes_laptop and not by_pupil), note=note)
    tables.table_being_replaced, visit.app.is_welcoming = None, False
    visit.app.practice.hand_on(live)
    if earlier:
        playing_again.hand_on(tables, earlier, live, phones)
    tables.allow_phones(live, phones)
    if by_pupil:
        choose_pupil_host(live)
    return Go(visit.table_url(live))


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
    action("/host/{host}/games.css", styles, "GET"),
    *page("/host/{host}", start_page),
    action("/host/{host}/remember", remember),
    action("/host/{host}/preview", preview),
    action("/host/{host}/start", start),
]
