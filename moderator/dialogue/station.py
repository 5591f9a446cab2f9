"""Gives the laptop's speaker and microphone to one conversation at a time."""

import asyncio
import time
from collections.abc import Callable, Iterable
from typing import Any

from moderator.dialogue.conversation import Conversation, Update
from moderator.settings import Settings
from moderator.speech.events import Event, ListenRequest
from moderator.speech.sound import Sound

TICK_SECONDS = 0.1


class Station:
    """Make it inside the event loop that owns the game."""

    def __init__(self, settings: Settings, on_event: Callable[[Event], None] | None = None) -> None:
        self._loop = asyncio.get_running_loop()
        self._settings, self._on_event = settings, on_event
        self._release: Callable[[], None] | None = None
        self._attention: ListenRequest | None = None
        self._idle = ListenRequest(settings.language)
        self.sound = Sound(settings, self._post)
        self.holder: Conversation[Any] | None = None
        self.muted = False

    def give(self, conversation: Conversation[Any] | None) -> None:
        if conversation is self.holder:
            return
        if self._release:
            self._release()
        self.sound.hush()
        self.holder = conversation
        self._release = conversation.subscribe(self._narrate) if conversation else None
        self._attend()

    def mute(self, muted: bool) -> None:
        self.muted = muted
        self.sound.mute(muted)

    @property
    def listening(self) -> bool:
        return self.sound.can_hear and not self.sound.speaking and not self.muted

    async def keep_time(self, conversations: Callable[[], Iterable[Conversation[Any]]]) -> None:
        # The wall clock, because on Linux and macOS the monotonic one hides a laptop's sleep.
        before = time.time()
        while True:
            await asyncio.sleep(TICK_SECONDS)
            now = time.time()
            seconds, before = max(0.0, now - before), now
            for conversation in list(conversations()):
                conversation.tick(seconds, self.listening and conversation is self.holder)
            self._attend()

    def close(self) -> None:
        self.give(None)
        self.sound.close()

    def _post(self, event: Event) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._deliver, event)

    def _deliver(self, event: Event) -> None:
        if self._on_event:
            self._on_event(event)
        if self.holder:
            self.holder.hear(event)

    def _narrate(self, update: Update) -> None:
        if self.holder is None:
            return
        language = self.holder.language.code
        if update.interrupts:
            self.sound.hush()
        for line in update.lines:
            if line.aloud and not self._settings.captions_only:
                self.sound.say(line.text, language)
        self._attend()
        for text in self.holder.step.upcoming:
            self.sound.prepare(text, language)

    def _attend(self) -> None:
        attention = self.holder.attention if self.holder else self._idle
        if attention != self._attention:
            self._attention = attention
            self.sound.attend(attention)
