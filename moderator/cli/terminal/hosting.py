"""Hosts a game, and any that follow it, in a plain terminal, line by line."""

import asyncio
import signal
from contextlib import closing, suppress
from threading import Thread
from typing import Any

from moderator.cli.commands.models import ProgressLines
from moderator.cli.remedies import remedy
from moderator.cli.terminal.front_end import FrontEnd
from moderator.cli.terminal.handover import Handover, require_earphones
from moderator.cli.terminal.keyboard import Keyboard
from moderator.cli.terminal.pipe import Pipe
from moderator.cli.terminal.screen import Screen
from moderator.decks.dealing.deck import Deck
from moderator.dialogue.engine.station import Station
from moderator.dialogue.engine.step import Update
from moderator.dialogue.setup.starting import NewGame
from moderator.dialogue.understanding.commands import Command
from moderator.games.refusal import require
from moderator.settings import Settings
from moderator.speech.events import Event, Notice
from moderator.speech.models.first_run import fetch_missing, to_fetch
from moderator.speech.models.install import Progress
from moderator.table.table import Table


def host(table: Table[Any], settings: Settings, as_json: bool, deck: Deck | None = None) -> None:
    async def in_terminal() -> None:
        # Its station must be made inside the event loop.
        await _Terminal(table, settings, deck).run()

    with closing(table), suppress(KeyboardInterrupt, asyncio.CancelledError):
        if as_json:
            Pipe(table, settings).run()
        else:
            asyncio.run(in_terminal())


def _leave_tidily_when_terminated() -> None:
    """A target may be on the screen."""
    if task := asyncio.current_task():
        signal.signal(signal.SIGTERM, lambda *_: task.get_loop().call_soon_threadsafe(task.cancel))


class _Terminal(FrontEnd):
    def __init__(self, table: Table[Any], settings: Settings, deck: Deck | None) -> None:
        self._keyboard, self._screen = Keyboard(), Screen()
        self._station = Station(settings, self._offer_remedy)
        super().__init__(table, settings, deck)
        if any(map(self._turns.settings.is_by_ear, table.view().seating.present)):
            require_earphones(settings)

    async def run(self) -> None:
        _leave_tidily_when_terminated()
        self._caption("keys")
        self._station.sound.start()
        self._fetch_models()
        self._begin()
        clock = asyncio.create_task(self._station.keep_time(lambda: [self._conversation]))
        try:
            with suppress(EOFError):
                while True:
                    await self._take(await self._keyboard.line())
            await self._hands_free()
        finally:
            clock.cancel()
            self._station.close()
            self._table.close()
            self._caption("goodbye")

    def _take_table(self, table: Table[Any]) -> None:
        super()._take_table(table)
        self._handover = Handover(
            self._turns, self._station, self._keyboard, self._screen, self._settings
        )
        self._station.give(self._conversation)

    def _begin(self) -> None:
        self._caption("saved_as")
        super()._begin()

    def _start(self, wanted: NewGame) -> Table[Any]:
        # The private turn belongs to this game, and has the screen and the keyboard.
        require(not self._handover.task, "not_now")
        return super()._start(wanted)

    async def _take(self, line: str) -> None:
        if not self._turns.host.is_asking and await self._handover.take(line):
            self._handover.invite(again=True)
        elif not line:
            self._conversation.command(Command("stop"))
        elif question := self._turns.host.type(line):
            self._screen.caption("\n".join(question.lines(self._language, aloud=False)))

    async def _hands_free(self) -> None:
        """With no keyboard, the game goes on for as long as the microphone can carry it."""
        sound = self._station.sound
        while self._table.view().phase != "over" and (sound.loading or sound.can_hear):
            await asyncio.sleep(0.1)
        while sound.speaking and sound.can_hear:
            await asyncio.sleep(0.1)

    def _show(self, update: Update) -> None:
        for line in update.lines:
            self._screen.caption(line.text)
        self._handover.invite()

    def _offer_remedy(self, event: Event) -> None:
        if isinstance(event, Notice) and (text := remedy(event.problem, self._language)):
            # After the conversation's own caption of the problem.
            asyncio.get_running_loop().call_soon(self._screen.caption, text)

    def _fetch_models(self) -> None:
        code, bars = self._language.code, ProgressLines(self._language, self._screen.caption)
        if not to_fetch(code):
            return

        def report(progress: Progress) -> None:
            bars(progress)
            if progress.stage in ("installed", "failed"):
                self._station.sound.reload()

        self._caption("fetching")
        Thread(target=fetch_missing, args=[code, report], daemon=True).start()

    def _caption(self, key: str) -> None:
        self._screen.caption(self._language.say(f"terminal.{key}", number=self._table.number))
