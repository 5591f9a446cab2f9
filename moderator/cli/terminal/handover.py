"""Hands the laptop to a player in the terminal, and takes it back in time."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from moderator.cli.terminal.by_ear import SeatByEar
from moderator.cli.terminal.on_screen import SeatOnScreen
from moderator.cli.terminal.seats import Laptop
from moderator.dialogue.engine.step import Kind, Line
from moderator.dialogue.private.laptop_turns import Holders, View, helped, holders, stretch
from moderator.games.cluesome.view import View as CluesomeView
from moderator.games.duplicates.view import View as DuplicatesView
from moderator.settings import Settings
from moderator.speech.audio.earphones import Earphones, earphone_devices
from moderator.speech.events import Event, Notice

_WRITERS_STEPS = ("clues", "typed_slips", "comparing", "paper_clues")


class Handover:
    def __init__(self, laptop: Laptop, settings: Settings) -> None:
        self._laptop, self._station, self._settings = laptop, laptop.station, settings
        self._conversation, self._language = laptop.conversation, laptop.conversation.language
        self._keyboard, self._screen = laptop.keyboard, laptop.screen
        self._turn: asyncio.Task[None] | None = None

    def invitation(self) -> Line | None:
        """What Enter would do now. It is spoken where it concerns somebody who is read to."""
        view, step, found = self._view, self._step, self._holders
        read_to, names = helped(view), view.seating.names
        if not (found.all and self._screen.is_terminal):
            return None
        if not found.due:
            others = self._language.join(names[seat] for seat in found.others)
            return Line(self._say("open_others", names=others), aloud=False)
        seat = found.due[0]
        if step == "comparing":
            return Line(self._say("open_comparison"), any(each in read_to for each in found.due))
        if seat in read_to:
            key = "open_guesser" if step == "guess" else "open_by_ear"
            return Line(self._say(key, name=names[seat]))
        keys = {"cards": "open_cards", "choosing": "open_hand"}
        key = "open_slips" if step == "typed_slips" else keys.get(view.phase, "open_next")
        return Line(self._say(key, name=names[seat]), aloud=False)

    async def take(self, line: str) -> bool:
        """Whether this line asked for a seat. If so, returns when that turn is over."""
        view, due = self._view, self._holders.due
        seat = self._named(line) if line else due[0] if due else None
        if seat is None:
            return False
        if not self._screen.is_terminal:
            # Lines that were written for a pipe use Enter to stop the voice.
            if self._step not in _WRITERS_STEPS:
                return False
            self._tell(self._say("needs_terminal"))
        elif isinstance(view, CluesomeView):
            await self._covered(self._cluesome_turn(view, seat))
        elif view.phase == "guessing":
            await self._covered(SeatByEar(self._laptop, seat, self._tell).listen(self._settings))
        elif view.playing and seat in view.playing.writers:
            await self._covered(self._writers_turn(view, seat, is_named=bool(line)))
        else:
            self._tell(self._language.say("refusals.not_a_writer"))
        return True

    @property
    def is_busy(self) -> bool:
        return self._turn is not None

    @property
    def _view(self) -> View:
        view: View = self._conversation.table.view()
        return view

    @property
    def _step(self) -> Kind:
        return self._conversation.step.kind

    @property
    def _holders(self) -> Holders:
        return holders(self._view, self._step, helped(self._view))

    def _named(self, line: str) -> int | None:
        """Where a name answers the moderator's own question, it asks for no seat."""
        named = self._conversation.book.typed(line, replies=["card"])
        seat = named.seat if named and named.name == "card" and not named.fitting else None
        may_ask = self._step == "ready" and seat in self._holders.all
        return seat if may_ask or self._step in _WRITERS_STEPS else None

    async def _cluesome_turn(self, view: CluesomeView, seat: int) -> None:
        if seat in view.setup.helped:
            await self._read_in_ear(seat)
        elif view.phase == "cards":
            await SeatOnScreen(self._laptop, seat).write_cards()
        else:
            await SeatOnScreen(self._laptop, seat).look_at_cards()

    async def _writers_turn(self, view: DuplicatesView, seat: int, is_named: bool) -> None:
        on_screen = SeatOnScreen(self._laptop, seat)
        if seat in view.options.helped:
            await self._read_in_ear(seat)
        elif view.phase == "comparing":
            await on_screen.compare(view.options.table_strikes)
        elif self._step == "typed_slips" and not is_named:
            writers = [each for each in self._holders.due if each not in view.options.helped]
            await on_screen.type_slips(view.dealt, writers)
        else:
            await on_screen.write()

    async def _read_in_ear(self, seat: int) -> None:
        settings, loop = self._settings, asyncio.get_running_loop()
        if not settings.earphones:
            names = ", ".join(earphone_devices()) or self._say("none_found")
            return self._tell(self._say("no_earphones", names=names))

        def on_event(event: Event) -> None:
            if isinstance(event, Notice):
                loop.call_soon_threadsafe(self._abandon, event.problem.told_in(self._language))

        def in_ear(text: str) -> None:
            self._station.sound.hush()
            earphones.say(text, self._language.code, settings.speed)

        earphones = Earphones(settings.earphones, settings.speaker, on_event)
        by_ear = SeatByEar(self._laptop, seat, in_ear)
        try:
            if await by_ear.check_earphones(self._tell):
                await by_ear.listen(settings)
        finally:
            earphones.close()

    async def _covered(self, turn: Coroutine[Any, Any, None]) -> None:
        self._station.sound.hush()
        # A voice command can move the game on while somebody is behind the cover.
        before = stretch(self._view)
        release = self._conversation.subscribe(
            lambda _: None if stretch(self._view) == before else self._abandon()
        )
        with self._screen.covered(), self._keyboard.unechoed():
            self._turn = task = asyncio.create_task(turn)
            try:
                await asyncio.wait([task])
            finally:
                task.cancel()
                self._turn = None
                release()
        if not task.cancelled():
            task.result()

    def _abandon(self, why: str = "") -> None:
        if self._turn:
            self._turn.cancel()
        if why:
            self._tell(why)

    def _tell(self, text: str) -> None:
        self._screen.caption(text)
        self._station.sound.hush()
        self._station.sound.say(text, self._language.code)

    def _say(self, key: str, /, **values: object) -> str:
        return self._language.say(f"terminal.seats.{key}", **values)
