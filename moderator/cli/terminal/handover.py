"""Hands the laptop to a player in the terminal, and takes it back in time."""

import asyncio
from collections.abc import Coroutine
from dataclasses import dataclass, replace
from typing import Any

from moderator.cli.terminal.keyboard import ENTER, ESCAPE, Keyboard
from moderator.cli.terminal.screen import Screen
from moderator.cli.terminal.turn import TerminalTurn, opens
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
    _is_cut_short: bool = False
    _invited: Line | None = None

    def invite(self, again: bool = False) -> None:
        """Says what Enter would do now, if that is news."""
        if self.task:
            return
        invitation = self._invitation()
        if invitation and (again or invitation != self._invited):
            self.screen.caption(invitation.text)
            if invitation.aloud:
                self._speak(invitation.text)
        self._invited = invitation

    def _invitation(self) -> Line | None:
        """It is spoken where it concerns somebody who can't read it."""
        found, seats, settings = self.turns.holders(), self.turns.seats(), self.turns.settings
        if seats.step.kind == "question" or not self.screen.is_terminal:
            return None
        if seats.held():
            return Line(self._say("open.held"), aloud=False)
        if not found.due:
            names = "" if self._is_asked else seats.language.join(map(seats.name, found.others))
            return Line(self._say("open.others", names=names), aloud=False) if names else None
        name = seats.name(found.due[0])
        if settings.is_read_to(found.due[0]) and not found.together:
            return Line(self._say("open.aloud", name=name))
        aloud = found.together and any(map(settings.is_by_ear, found.due))
        return Line(seats.say(f"invitations.{found.purpose}", name=name), aloud)

    async def take(self, line: str) -> bool:
        """Whether this line asked for the laptop. If so, returns when that turn is over."""
        if not line and self.turns.seats().held() and self.screen.is_terminal:
            await self._covered(self._look_at_held())
            return True
        found = self.turns.holders()
        seat = self._named(line) if line else next(iter(found.due), None)
        if seat is None:
            return False
        turn = TerminalTurn(self.turns[seat], self.station, self.keyboard, self.screen)
        name, forms = self.turns.seats().name(seat), turn.turn.forms
        if not (seat in (*found.due, *found.others) or forms):
            self._tell(self._say("nothing_for", name=name))
        elif not self.screen.is_terminal:
            self._tell(self._say("needs_terminal"))
        elif not self.turns.settings.is_by_ear(seat):
            whose = "child" if self.turns.settings.is_read_to(seat) else "player"
            cover = self._say(f"cover.{'together' if found.together else whose}", name=name)
            await self._covered(turn.look(cover))
        elif turn.turn.reads_secrets or not any(form.is_public for form in forms):
            await self._covered(self._in_earphones(turn, name), may_outlast_the_moment=True)
        else:
            await self._covered(replace(turn, speak=self._tell).listen(self.settings))
        return True

    async def _look_at_held(self) -> None:
        if not await opens(self._say("cover.host"), self.keyboard, self.screen):
            return
        while held := self.turns.seats().held():
            numbered = {str(number): text for number, text in enumerate(held, 1)}
            lines = (self._say("held", number=n, text=text) for n, text in numbered.items())
            self.screen.show(*lines, self._say("close"))
            if (key := await self.keyboard.key()) in (ENTER, ESCAPE):
                return
            try:
                for move in held[numbered[key]] if key in numbered else ():
                    self.turns.conversation.submit(move)
            except Problem as problem:
                self._tell(problem.told_in(self.turns.conversation.language))
                return

    @property
    def _is_asked(self) -> bool:
        """Where a name or a number may answer the moderator's question, it asks for no seat."""
        step = self.turns.conversation.step
        return bool(step.on_words or step.replies or step.options or "card" in step.commands)

    def _named(self, line: str) -> int | None:
        named = None if self._is_asked else self.turns.conversation.book.typed(line, ["card"])
        return named.seat if named and named.name == "card" and not named.fitting else None

    async def _in_earphones(self, turn: TerminalTurn, name: str) -> None:
        settings, language, loop = self.settings, turn.turn.language, asyncio.get_running_loop()

        def on_event(event: Event) -> None:
            if isinstance(event, Notice):
                loop.call_soon_threadsafe(self._abandon, event.problem.told_in(language))

        def in_ear(text: str) -> None:
            self.station.sound.hush()
            earphones.say(text, language.code, settings.speed)

        earphones = Earphones(settings.earphones, settings.speaker, on_event)
        turn.speak, question = in_ear, self._say("check", name=name)
        try:
            self._speak(question)
            if await turn.check_earphones(question):
                await turn.listen(settings)
        finally:
            earphones.close()

    async def _covered(
        self, turn: Coroutine[Any, Any, None], may_outlast_the_moment: bool = False
    ) -> None:
        """A voice command can move the game on, and the next secret must not show or be heard."""
        conversation = self.turns.conversation
        before, self._is_cut_short = conversation.script.moment(conversation.table.view()), False

        def watch(_: object) -> None:
            now = conversation.script.moment(conversation.table.view())
            if now != before and not may_outlast_the_moment:
                self._abandon()

        release = conversation.subscribe(watch)
        self.station.sound.hush()
        with self.screen.covered(), self.keyboard.unechoed():
            self.task = task = asyncio.create_task(turn)
            try:
                await asyncio.wait([task])
            finally:
                release()
                if task.cancel() or self._is_cut_short:
                    pause = _TYPING_PAUSE_SECONDS if task.done() else _PAUSE_ON_LEAVING_SECONDS
                    self.screen.show()
                    await asyncio.wait([task])
                    await self.keyboard.drop_keys(pause)
                self.task = None
        if not task.cancelled():
            task.result()

    def _abandon(self, why: str = "") -> None:
        if self.task:
            # Where the player's own move ends the turn, no word is half typed.
            self._is_cut_short = asyncio.current_task() is not self.task
            self.task.cancel()
        if why:
            self._tell(why)

    def _tell(self, text: str) -> None:
        text = self.turns.conversation.captions.mask(text)
        self.screen.caption(text)
        self.station.sound.hush()
        self._speak(text)

    def _speak(self, text: str) -> None:
        conversation = self.turns.conversation
        self.station.sound.say(conversation.spoken(text), conversation.language.code)

    def _say(self, key: str, /, **values: object) -> str:
        return self.turns.conversation.language.say(f"terminal.seats.{key}", **values)
