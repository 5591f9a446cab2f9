"""Hosts a game, and any that follow it, in a plain terminal, line by line."""

import asyncio
import signal
from contextlib import suppress
from threading import Thread
from typing import Any

from moderator.cli.commands.models import ProgressLines
from moderator.cli.remedies import remedy
from moderator.cli.terminal.handover import Handover, require_earphones
from moderator.cli.terminal.keyboard import Keyboard
from moderator.cli.terminal.pipe import host_through_pipe
from moderator.cli.terminal.screen import Screen
from moderator.dialogue.engine.station import Station
from moderator.dialogue.engine.step import Line, Update
from moderator.dialogue.private.turn import PrivateTurns
from moderator.dialogue.setup.next_game import NextGame, Source
from moderator.dialogue.setup.starting import converse
from moderator.dialogue.understanding.commands import Command
from moderator.games.refusal import require
from moderator.settings import Settings
from moderator.speech.events import Event, Notice
from moderator.speech.models.first_run import fetch_missing, to_fetch
from moderator.speech.models.install import Progress
from moderator.table.store import Store
from moderator.table.table import Table
from moderator.web.live.links import Links


def host(
    table: Table[Any], settings: Settings, as_json: bool = False, source: Source = None
) -> None:
    """`source` is the word list for the games that follow this one."""
    try:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            if as_json:
                host_through_pipe(table, settings, NextGame(source, on_paper=True))
            else:
                asyncio.run(_host_in_terminal(table, settings, NextGame(source)))
    finally:
        table.close()


async def _host_in_terminal(table: Table[Any], settings: Settings, next_game: NextGame) -> None:
    await _Terminal(table, settings, next_game).run()


def _leave_tidily_when_terminated() -> None:
    """A target may be on the screen."""
    if task := asyncio.current_task():
        signal.signal(signal.SIGTERM, lambda *_: task.get_loop().call_soon_threadsafe(task.cancel))


class _Terminal:
    def __init__(self, table: Table[Any], settings: Settings, next_game: NextGame) -> None:
        self._settings, self._next_game = settings, next_game
        self._keyboard, self._screen = Keyboard(), Screen()
        self._station = Station(settings, self._offer_remedy)
        self._sit_down(table)

    def _sit_down(self, table: Table[Any]) -> None:
        settings, station = self._settings, self._station
        self._table, self._conversation = table, converse(table, settings)
        self._conversation.on_leaving = self._play_on
        self._language = self._conversation.language
        self._turns = turns = PrivateTurns(self._conversation, Links(Store(), table.number))
        if any(map(turns.settings.is_by_ear, table.view().seating.present)):
            require_earphones(settings)
        self._handover = Handover(turns, station, self._keyboard, self._screen, settings)
        self._invited: Line | None = None
        self._caption("saved_as")
        station.give(self._conversation)
        self._unsubscribe = self._conversation.subscribe(lambda update: self._show(update, station))

    def _play_on(self, command: str) -> None:
        # The private turn belongs to this game, and has the screen and the keyboard.
        require(not self._handover.task, "not_now")
        table = self._next_game.start(self._table, command)
        self._unsubscribe()
        self._sit_down(table)
        self._conversation.begin()

    async def run(self) -> None:
        _leave_tidily_when_terminated()
        station = self._station
        self._caption("keys")
        station.sound.start()
        self._fetch_models(station)
        self._conversation.begin()
        clock = asyncio.create_task(station.keep_time(lambda: [self._conversation]))
        try:
            with suppress(EOFError):
                while True:
                    await self._take(await self._keyboard.line(), station)
            await self._hands_free(station)
        finally:
            clock.cancel()
            station.close()
            self._table.close()
            self._caption("goodbye")

    async def _take(self, line: str, station: Station) -> None:
        if not self._turns.host.is_asking and await self._handover.take(line):
            self._invited = None
            self._invite(station)
        elif not line:
            self._conversation.command(Command("stop"))
        elif question := self._turns.host.type(line):
            self._screen.caption("\n".join(question.lines(self._language, aloud=False)))

    async def _hands_free(self, station: Station) -> None:
        """With no keyboard, the game goes on for as long as the microphone can carry it."""
        sound = station.sound
        while self._table.view().phase != "over" and (sound.loading or sound.can_hear):
            await asyncio.sleep(0.1)
        while sound.speaking and sound.can_hear:
            await asyncio.sleep(0.1)

    def _show(self, update: Update, station: Station) -> None:
        for line in update.lines:
            self._screen.caption(line.text)
        self._invite(station)

    def _invite(self, station: Station) -> None:
        if self._handover.task:
            return
        invitation = self._handover.invitation()
        if invitation and invitation != self._invited:
            self._screen.caption(invitation.text)
            if invitation.aloud:
                station.sound.say(invitation.text, self._language.code)
        self._invited = invitation

    def _offer_remedy(self, event: Event) -> None:
        if isinstance(event, Notice) and (text := remedy(event.problem, self._language)):
            # After the conversation's own caption of the problem.
            asyncio.get_running_loop().call_soon(self._screen.caption, text)

    def _fetch_models(self, station: Station) -> None:
        code, bars = self._language.code, ProgressLines(self._language, self._screen.caption)
        if not to_fetch(code):
            return

        def report(progress: Progress) -> None:
            bars(progress)
            if progress.stage in ("installed", "failed"):
                station.sound.reload()

        self._caption("fetching")
        Thread(target=fetch_missing, args=[code, report], daemon=True).start()

    def _caption(self, key: str) -> None:
        self._screen.caption(self._language.say(f"terminal.{key}", number=self._table.number))
