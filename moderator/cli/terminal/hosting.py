"""Hosts one game in a plain terminal, line by line."""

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
from moderator.dialogue.setup.starting import converse
from moderator.dialogue.understanding.commands import Command
from moderator.settings import Settings
from moderator.speech.events import Event, Notice
from moderator.speech.models.first_run import fetch_missing, to_fetch
from moderator.speech.models.install import Progress
from moderator.table.store import Store
from moderator.table.table import Table
from moderator.web.live.links import Links


def host(table: Table[Any], settings: Settings, as_json: bool = False) -> None:
    try:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            if as_json:
                host_through_pipe(table, settings)
            else:
                asyncio.run(_host_in_terminal(table, settings))
    finally:
        table.close()


async def _host_in_terminal(table: Table[Any], settings: Settings) -> None:
    await _Terminal(table, settings).run()


def _leave_tidily_when_terminated() -> None:
    """A target may be on the screen."""
    if task := asyncio.current_task():
        signal.signal(signal.SIGTERM, lambda *_: task.get_loop().call_soon_threadsafe(task.cancel))


class _Terminal:
    def __init__(self, table: Table[Any], settings: Settings) -> None:
        self._table, self._settings = table, settings
        self._conversation = converse(table, settings)
        self._language = self._conversation.language
        self._turns = turns = PrivateTurns(self._conversation, Links(Store(), table.number))
        if any(map(turns.settings.is_by_ear, table.view().seating.present)):
            require_earphones(settings)
        self._keyboard, self._screen = Keyboard(), Screen()
        self._station = Station(settings, self._offer_remedy)
        self._handover = Handover(turns, self._station, self._keyboard, self._screen, settings)
        self._invited: Line | None = None

    async def run(self) -> None:
        _leave_tidily_when_terminated()
        conversation, station = self._conversation, self._station
        self._caption("saved_as")
        self._caption("keys")
        station.give(conversation)
        conversation.subscribe(lambda update: self._show(update, station))
        station.sound.start()
        self._fetch_models(station)
        conversation.begin()
        clock = asyncio.create_task(station.keep_time(lambda: [conversation]))
        try:
            with suppress(EOFError):
                while True:
                    await self._take(await self._keyboard.line(), station)
            await self._hands_free(station)
        finally:
            clock.cancel()
            station.close()
            self._caption("goodbye")

    async def _take(self, line: str, station: Station) -> None:
        if not self._turns.host.questions.open and await self._handover.take(line):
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
