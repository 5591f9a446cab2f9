"""Starts games that are asked for by voice, by filling in the start page's own form."""

import asyncio
from collections.abc import Callable
from functools import partial

from moderator.decks.classes.class_list import read_players
from moderator.dialogue.setup.setting_up import Plan, SettingUp
from moderator.dialogue.setup.starting import game_after
from moderator.dialogue.understanding.commands import Command
from moderator.games.catalogue import GAMES
from moderator.games.refusal import Refusal
from moderator.language import language_named
from moderator.problem import Problem
from moderator.web.host.earlier_games import saved_games
from moderator.web.live import playing_again
from moderator.web.live.live_table import LiveTable
from moderator.web.server.state import AppState
from moderator.web.server.visit import Submission
from moderator.web.setup.last_form import USUAL, last_form, remember_game, start_form, with_players
from moderator.web.setup.new_game import Choices
from moderator.web.setup.start import RECENT_GAMES, start_table


class VoiceStart:
    def __init__(self, app: AppState) -> None:
        self._app = app
        # The start page's form, as it was when the listening began.
        self._form: dict[str, str] = {}

    async def run(self) -> None:
        """Whenever no table has the laptop's microphone, it listens for a new game."""
        app, changed = self._app, asyncio.Event()
        with app.changes.watched_by(changed):
            while True:
                changed.clear()
                for live in app.tables.values():
                    live.conversation.on_leaving = partial(self._leave, live)
                app.practice.tidy_up()
                holder, talk = app.stations.laptop.holder, app.setting_up
                if holder is not None and holder is not talk:
                    app.setting_up = None
                elif not (holder and talk and (talk.plan or self._form == start_form(app))):
                    self._listen()
                await changed.wait()

    def _listen(self) -> SettingUp:
        app = self._app
        self._form = form = start_form(app)
        language = language_named(form["language"])
        talk = SettingUp(language, app.settings, _plan(form), self._start, self._resume)
        talk.subscribe(lambda _: self._show(talk))
        app.setting_up, talk.on_hello = talk, self._note_hello
        app.stations.laptop.give(talk)
        if app.practice.unsaid:
            talk.tell(app.practice.unsaid)
            app.practice.unsaid = ""
        return talk

    def _note_hello(self) -> Callable[[], None] | None:
        app = self._app
        app.greeting.note_hello()
        return self._practise if app.is_welcoming and not app.practice.result else None

    def _practise(self) -> None:
        self._app.practice.begin()
        self._app.send_host_to(f"{self._app.home}/practice")

    def _leave(self, live: LiveTable, command: str) -> None:
        app = self._app
        if command != "new game":
            self._play_on(live, game_after(live.game, command))
        elif app.stations.has_laptop(live):
            live.conversation.paused = live.conversation.timer is not None
            live.conversation.captions.heard = False
            app.tables.table_being_replaced = live
            self._listen().command(command)
            app.send_host_to(app.home)
        else:
            raise Problem("finish.set_up_at_laptop")

    def _play_on(self, live: LiveTable, game: str) -> None:
        """At once, with the same players and phones. Printed cards are spent, so it deals."""
        app, way = self._app, f"{game}_way"
        form = last_form(app) | playing_again.form_of(live)
        form |= {"game": game, way: "phones" if live.links.code else USUAL[way]}
        choices = Choices.of(Submission(app, form))
        start_table(choices, again=live)
        remember_game(choices, live)

    def _show(self, talk: SettingUp) -> None:
        app, left = self._app, self._app.tables.table_being_replaced
        if talk.is_cancelled and left and left.number in app.tables:
            app.tables.table_being_replaced = None
            self._go_back_to(left.number)
        app.changes.announce()

    def _start(self, plan: Plan) -> None:
        ways = (f"{game}_way" for game in GAMES)
        form = with_players(self._form, plan.players) | {"game": plan.game}
        form |= {way: "phones" if plan.phones else USUAL[way] for way in ways}
        choices = Choices.of(Submission(self._app, form))
        remember_game(choices, self._app.tables.table_being_replaced)
        self._app.send_host_to(self._app.url_of(start_table(choices)))

    def _resume(self) -> None:
        games, _ = saved_games(Submission(self._app), 0, RECENT_GAMES)
        if not (game := next((each for each in games if each.state == "unfinished"), None)):
            raise Refusal("nothing_to_resume")
        self._go_back_to(game.number)

    def _go_back_to(self, number: int) -> None:
        was_open, live = number in self._app.tables, self._app.tables.resume(number)
        self._app.send_host_to(self._app.url_of(live))
        if was_open:
            live.conversation.command(Command("resume"))


def _plan(form: dict[str, str]) -> Plan:
    try:
        players = read_players(form["names"]).names
    except Problem:
        players = ()
    game = form["game"] if form["game"] in GAMES else ""
    return Plan(game, players, form.get(f"{game}_way") == "phones")
