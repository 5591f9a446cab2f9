"""Hands the laptop to a player in the terminal, and takes it back in time."""

import asyncio
from collections.abc import Coroutine
from dataclasses import dataclass, replace
from typing import Any

from moderator.cli.terminal.keyboard import Keyboard
from moderator.cli.terminal.screen import Screen
from moderator.cli.terminal.turn import TerminalTurn
from moderator.dialogue.engine.station import Station
from moderator.dialogue.engine.step import Line
from moderator.dialogue.private.turn import PrivateTurns
from moderator.problem import Problem
from moderator.settings import Settings
from moderator.speech.audio.earphones import Earphones, earphone_devices
from moderator.speech.events import Event, Notice

# A player whose turn is cut short may type on, and the rest of the word must not show.
_TYPING_PAUSE_SECONDS, _PAUSE_ON_LEAVING_SECONDS = 2.0, 0.5


def require_earphones(settings: Settings) -> None:
    """Before a game in which somebody is read to, so that nobody finds out at their turn."""
    if not settings.earphones:
        names = ", ".join(earphone_devices())
        raise Problem(f"terminal.{'no_earphones' if names else 'no_devices'}", names=names)


@dataclass
class Handover:
    turns: PrivateTurns
    station: Station
    keyboard: Keyboard
    screen: Screen
    settings: Settings
    # The turn that is being taken.
    task: asyncio.Task[None] | None = None

    def invitation(self) -> Line | None:
        """What Enter would do now. It is spoken where it concerns somebody who is read to."""
        found, seats = self.turns.holders(), self.turns.seats()
        is_open = (found.due or found.others) and seats.step.kind != "question"
        if not (is_open and self.screen.is_terminal):
            return None
        if not found.due:
            names = seats.language.join(map(seats.name, found.others))
            return Line(self._say("open.others", names=names), aloud=False)
        called = found.due if found.together else found.due[:1]
        aloud = any(map(self.turns.settings.is_by_ear, called))
        key = "by_ear" if aloud and not found.together else found.purpose
        return Line(self._say(f"open.{key}", name=seats.name(called[0])), aloud)

    async def take(self, line: str) -> bool:
        """Whether this line asked for a seat. If so, returns when that turn is over."""
        found = self.turns.holders()
        seat = self._named(line) if line else next(iter(found.due), None)
        if seat is None:
            return False
        turn = TerminalTurn(self.turns[seat], self.station, self.keyboard, self.screen)
        name = self.turns.seats().name(seat)
        if not (seat in (*found.due, *found.others) or turn.turn.forms):
            self._tell(self._say("nothing_for", name=name))
        elif not self.screen.is_terminal:
            self._tell(self._say("needs_terminal"))
        elif not self.turns.settings.is_by_ear(seat):
            cover = self._say("cover_writers" if found.together else "cover", name=name)
            await self._covered(turn.look(cover))
        elif turn.turn.reads_secrets or not any(form.is_public for form in turn.turn.forms):
            await self._covered(self._in_earphones(turn, name), may_outlast_the_moment=True)
        else:
            await self._covered(replace(turn, speak=self._tell).listen(self.settings))
        return True

    def _named(self, line: str) -> int | None:
        """Where a name or a number may answer the moderator's question, it asks for no seat."""
        conversation = self.turns.conversation
        step, named = conversation.step, conversation.book.typed(line, replies=["card"])
        is_asked = step.on_words or step.replies or step.options or "card" in step.commands
        is_name = named and named.name == "card" and not named.fitting
        return named.seat if named and is_name and not is_asked else None

    async def _in_earphones(self, turn: TerminalTurn, name: str) -> None:
        settings, language, loop = self.settings, turn.turn.language, asyncio.get_running_loop()

        def on_event(event: Event) -> None:
            if isinstance(event, Notice):
                loop.call_soon_threadsafe(self._abandon, event.problem.told_in(language))

        def in_ear(text: str) -> None:
            self.station.sound.hush()
            earphones.say(text, language.code, settings.speed)

        earphones = Earphones(settings.earphones or "", settings.speaker, on_event)
        turn.speak, question = in_ear, self._say("check", name=name)
        try:
            self.station.sound.say(self.turns.conversation.spoken(question), language.code)
            if await turn.check_earphones(question):
                await turn.listen(settings)
        finally:
            earphones.close()

    async def _covered(
        self, turn: Coroutine[Any, Any, None], may_outlast_the_moment: bool = False
    ) -> None:
        """A voice command can move the game on, and the next secret must not show or be heard."""
        conversation = self.turns.conversation

        def moment() -> str:
            return (
                ""
                if may_outlast_the_moment
                else conversation.script.moment(conversation.table.view())
            )

        before = moment()
        release = conversation.subscribe(lambda _: None if moment() == before else self._abandon())
        self.station.sound.hush()
        with self.screen.covered(), self.keyboard.unechoed():
            self.task = task = asyncio.create_task(turn)
            try:
                await asyncio.wait([task])
            finally:
                release()
                if task.cancel() or task.cancelled():
                    pause = _TYPING_PAUSE_SECONDS if task.done() else _PAUSE_ON_LEAVING_SECONDS
                    self.screen.show()
                    await asyncio.wait([task])
                    await self.keyboard.drop_keys(pause)
                self.task = None
        if not task.cancelled():
            task.result()

    def _abandon(self, why: str = "") -> None:
        if self.task:
            self.task.cancel()
        if why:
            self._tell(why)

    def _tell(self, text: str) -> None:
        text = self.turns.conversation.captions.mask(text)
        self.screen.caption(text)
        self.station.sound.hush()
        self.station.sound.say(text, self.turns.conversation.language.code)

    def _say(self, key: str, /, **values: object) -> str:
        return self.turns.conversation.language.say(f"terminal.seats.{key}", **values)
