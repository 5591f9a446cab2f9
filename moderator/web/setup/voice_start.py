"""Starts games that are set up by voice, by sending the start page's own form."""

import asyncio
from collections.abc import Callable
from functools import partial

from starlette.applications import Starlette
from starlette.datastructures import FormData
from starlette.requests import HTTPConnection

from moderator.decks.classes.class_list import read_players
from moderator.dialogue.engine.step import Update
from moderator.dialogue.setup.setting_up import Plan, SettingUp
from moderator.dialogue.setup.starting import game_after
from moderator.dialogue.understanding.commands import Command
from moderator.games.catalogue import GAMES
from moderator.games.refusal import Refusal
from moderator.language import language_named
from moderator.problem import Problem, explain
from moderator.web.host.earlier_games import saved_games
from moderator.web.live import playing_again
from moderator.web.live.live_table import LiveTable
from moderator.web.server.state import AppState
from moderator.web.server.visit import Visit
from moderator.web.setup import start, welcome
from moderator.web.setup.last_form import USUAL, last_form


class VoiceStart:
    def __init__(self, site: Starlette) -> None:
        self._site = site
        self._app: AppState = site.state.app
        self._last: tuple[str, Plan] | None = None
        self._starting: asyncio.Task[None] | None = None
        self._playing_on: dict[int, asyncio.Task[None]] = {}

    async def run(self) -> None:
        """Whenever no table has the laptop's microphone, it listens for a new game."""
        app, changed = self._app, asyncio.Event()
        with app.changes.watched_by(changed):
            while True:
                changed.clear()
                for live in app.tables.values():
                    live.conversation.on_leaving = partial(self._leave, live)
                app.practice.tidy_up()
                self._keep_listening()
                await changed.wait()

    def _keep_listening(self) -> None:
        app, holder = self._app, self._app.stations.laptop.holder
        if holder is not None and holder is not app.setting_up:
            app.setting_up = None
            return
        form = self._form()
        is_idle = not (app.setting_up and app.setting_up.plan)
        if holder is None or (is_idle and self._last != (form["language"], _plan(form))):
            self._listen(form)

    def _listen(self, form: dict[str, str]) -> SettingUp:
        app, self._last = self._app, (form["language"], _plan(form))
        begin = partial(self._start, form)
        talk = SettingUp(
            language_named(form["language"]), app.settings, _plan(form), begin, self._resume
        )
        talk.subscribe(partial(self._show, talk))
        app.setting_up = talk
        talk.on_hello = self._note_hello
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
        self._app.host_goes_to = welcome.begin_practice(self._visit({})).url
        self._app.changed()

    def _form(self) -> dict[str, str]:
        tables = self._app.tables
        left = (
            playing_again.form_of(tables, tables.table_being_replaced)
            if tables.table_being_replaced
            else {}
        )
        return last_form(self._visit({})) | left

    def _leave(self, live: LiveTable, command: str) -> None:
        if command != "new game":
            return self._play_on(live, game_after(live.game, command))
        if not self._app.stations.has_laptop(live):
            raise Problem("finish.set_up_at_laptop")
        live.conversation.paused = live.conversation.timer is not None
        live.conversation.captions.heard = False
        self._app.tables.table_being_replaced = live
        self._app.host_goes_to = self._visit({}).home
        self._listen(self._form()).command(command)
        return self._app.changed()

    def _play_on(self, live: LiveTable, game: str) -> None:
        """At once, with the same players and phones. Printed cards are spent, so it deals."""
        form = last_form(self._visit({})) | playing_again.form_of(self._app.tables, live)
        way = f"{game}_way"
        form |= {"game": game, way: "phones" if live.links.code else USUAL[way]}

        async def send() -> None:
            tables, has_laptop = self._app.tables, self._app.stations.has_laptop(live)
            other, tables.table_being_replaced = tables.table_being_replaced, live
            try:
                going = await start.start(self._visit(form), takes_laptop=has_laptop)
                if has_laptop:
                    self._app.host_goes_to = going.url
            except (Refusal, Problem) as error:
                live.conversation.tell(explain(error, live.language))
            tables.table_being_replaced = None if other is live else other
            self._app.changed()

        if live.number not in self._playing_on or self._playing_on[live.number].done():
            self._playing_on[live.number] = asyncio.create_task(send())

    def _show(self, talk: SettingUp, update: Update) -> None:
        left = self._app.tables.table_being_replaced
        if talk.is_cancelled and left and left.number in self._app.tables:
            self._go_to(self._app.tables.resume(left.number))
            self._app.tables.table_being_replaced = None
            left.conversation.command(Command("resume"))
        self._app.changes.announce()

    def _start(self, form: dict[str, str], plan: Plan) -> None:
        fields = (f"{game}_way" for game in GAMES)
        ways = {field: "phones" if plan.phones else USUAL[field] for field in fields}
        helped = (name for name in read_players(form["helped"]).names if name in plan.players)
        names = {"names": "\n".join(plan.players), "helped": "\n".join(helped)}
        if not self._starting or self._starting.done():
            self._starting = asyncio.create_task(
                self._send(form | ways | names | {"game": plan.game})
            )

    async def _send(self, form: dict[str, str]) -> None:
        talk = self._app.setting_up
        try:
            self._app.host_goes_to = (await start.start(self._visit(form))).url
            self._app.changed()
        except (Refusal, Problem) as error:
            if talk:
                talk.tell(explain(error, talk.language))

    def _resume(self) -> None:
        games, _ = saved_games(self._visit({}), 0, start.RECENT_GAMES)
        if not (game := next((each for each in games if each.state == "unfinished"), None)):
            raise Refusal("nothing_to_resume")
        was_open = game.number in self._app.tables
        self._go_to(live := self._app.tables.resume(game.number))
        if was_open:
            live.conversation.command(Command("resume"))

    def _go_to(self, live: LiveTable) -> None:
        self._app.host_goes_to = self._visit({}).table_url(live)
        self._app.changed()

    def _visit(self, form: dict[str, str]) -> Visit:
        path = {"host": self._app.token}
        scope = {"type": "http", "app": self._site, "path_params": path, "query_string": b""}
        return Visit(HTTPConnection(scope), FormData(list(form.items())))


def _plan(form: dict[str, str]) -> Plan:
    try:
        players = read_players(form["names"]).names
    except Problem:
        players = ()
    game = form["game"] if form["game"] in GAMES else ""
    return Plan(game, players, form.get(f"{game}_way") == "phones")
