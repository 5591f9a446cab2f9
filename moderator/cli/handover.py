"""Decides who gets the laptop in duplicate-clue cancellation, and takes it back in time."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from moderator.cli.by_ear import SeatByEar
from moderator.cli.keyboard import Keyboard
from moderator.cli.screen import Screen
from moderator.cli.seats import SeatOnScreen
from moderator.dialogue.conversation import Conversation
from moderator.dialogue.station import Station
from moderator.dialogue.step import Kind, Line
from moderator.games.duplicates.view import Playing, View
from moderator.settings import Settings
from moderator.speech.audio.earphones import Earphones, earphone_devices
from moderator.speech.events import Event, Notice

_WRITERS_STEPS = ("clues", "typed_slips", "comparing")


class Handover:
    def __init__(
        self,
        conversation: Conversation[View],
        station: Station,
        keyboard: Keyboard,
        screen: Screen,
        settings: Settings,
    ) -> None:
        self._conversation, self._language = conversation, conversation.language
        self._station, self._keyboard, self._screen = station, keyboard, screen
        self._settings = settings
        self._turn: asyncio.Task[None] | None = None

    def invitation(self) -> Line | None:
        """What Enter would do now. It is spoken where it concerns somebody who is read to."""
        view, step = self._conversation.table.view(), self._step
        playing, helped, names = view.playing, view.options.helped, view.seating.names
        if playing is None or not self._screen.is_terminal:
            return None
        if step == "guess" and playing.guesser in helped:
            return Line(self._say("open_guesser", name=names[playing.guesser]))
        if step == "comparing":
            return Line(self._say("open_comparison"), any(s in helped for s in playing.writers))
        if step not in _WRITERS_STEPS:
            return None
        seat = self._next_writer(view, playing)
        if seat in helped:
            return Line(self._say("open_by_ear", name=names[seat]))
        key = "open_slips" if step == "typed_slips" else "open_next"
        return Line(self._say(key, name=names[seat]), aloud=False)

    async def take(self, line: str) -> bool:
        """Whether this line asked for a seat. If so, returns when that turn is over."""
        view, step = self._conversation.table.view(), self._step
        named = self._conversation.book.typed(line, replies=["card"])
        seat = named.seat if named and named.name == "card" and not named.fitting else None
        if view.playing is None or (line and seat is None):
            return False
        if step == "guess" and not line and self.invitation():
            await self._covered(self._read_in_room(view.playing.guesser))
        elif step not in (*_WRITERS_STEPS, "paper_clues"):
            return False
        elif not self._screen.is_terminal:
            self._tell(self._say("needs_terminal"))
        elif seat is not None and seat not in view.playing.writers:
            self._tell(self._language.say("refusals.not_a_writer"))
        elif line or step != "paper_clues":
            await self._covered(self._writers_turn(view, view.playing, seat))
        else:
            return False
        return True

    @property
    def is_busy(self) -> bool:
        return self._turn is not None

    @property
    def _step(self) -> Kind:
        return self._conversation.step.kind

    def _next_writer(self, view: View, playing: Playing) -> int:
        helped = view.options.helped
        if view.phase == "comparing":
            here = (seat for seat in playing.writers if seat in view.seating.present)
            return min(here, key=lambda seat: (seat in playing.absent, seat in helped))
        # On paper, whoever is read to needs the target before the others' slips are typed.
        first = helped if view.options.printed_set else ()
        return min(playing.awaited, key=lambda seat: seat not in first)

    async def _writers_turn(self, view: View, playing: Playing, named: int | None) -> None:
        seat = self._next_writer(view, playing) if named is None else named
        on_screen = SeatOnScreen(self._conversation, seat, self._keyboard, self._screen)
        if seat in view.options.helped:
            await self._read_in_ear(seat)
        elif view.phase == "comparing":
            await on_screen.compare()
        elif self._step == "typed_slips" and named is None:
            await on_screen.type_slips([s for s in playing.awaited if s not in view.options.helped])
        else:
            await on_screen.write()

    async def _read_in_room(self, seat: int) -> None:
        by_ear = SeatByEar(self._conversation, seat, self._keyboard, self._screen)
        await by_ear.listen(self._tell, self._settings)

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
        by_ear = SeatByEar(self._conversation, seat, self._keyboard, self._screen)
        try:
            if await by_ear.check_route(in_ear, self._tell):
                await by_ear.listen(in_ear, settings)
        finally:
            earphones.close()

    async def _covered(self, turn: Coroutine[Any, Any, None]) -> None:
        table = self._conversation.table

        def roles() -> tuple[int, bool, bool]:
            view = table.view()
            return view.dealt, view.phase in ("screening", "guessing"), view.playing is None

        self._station.sound.hush()
        # A voice command can move the game on while somebody is behind the cover.
        before = roles()
        release = self._conversation.subscribe(
            lambda _: None if roles() == before else self._abandon()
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
