"""Binds a speaker, and one or more sources of sound, to one conversation at a time."""

import asyncio
import math
import time
from collections.abc import Callable, Iterable
from typing import Any

from moderator.dialogue.engine.conversation import Conversation
from moderator.dialogue.engine.dialogue import Dialogue
from moderator.dialogue.engine.step import Afterwards, Update, Work
from moderator.settings import Settings
from moderator.speech.audio.sources import Speaker
from moderator.speech.events import Answered, Event, Hearing, ListenRequest
from moderator.speech.recognisers.sharing import SharedRecognisers
from moderator.speech.sound import Sound

TICK_SECONDS = 0.1
# The listener reports a voice several times in this long, for as long as it goes on.
_STILL_SPEAKING_SECONDS = 0.3
# A player whose name was left out is called after all, when this long has brought no answer.
_CALL_ANYWAY_SECONDS = 1.5


class Station:
    """Make it inside the event loop that owns the game."""

    def __init__(
        self,
        settings: Settings,
        on_event: Callable[[Event], None] | None = None,
        speaker: Speaker | None = None,
        recognisers: SharedRecognisers | None = None,
    ) -> None:
        """With no speaker, it is the laptop's own. Others share its `sound.recognisers`."""
        self._loop = asyncio.get_running_loop()
        self._settings, self._on_event = settings, on_event
        self._release: Callable[[], None] | None = None
        self._request: ListenRequest | None = None
        self._idle = ListenRequest(settings.language)
        self.sound = Sound(settings, self._post, speaker, recognisers)
        self.holder: Dialogue | None = None
        self.muted = False
        # The line that calls a player, if nothing else is being said, and whether it was left out.
        self._call: str | None = None
        self._left_out = False
        self._voice_at = -math.inf

    def give(self, conversation: Dialogue | None) -> None:
        if conversation is self.holder:
            return
        if self._release:
            self._release()
        self.sound.hush()
        self.holder, self._call = conversation, None
        self._release = conversation.subscribe(self._narrate) if conversation else None
        if isinstance(conversation, Conversation):
            conversation.runs_work = self._run
        self._attend()

    def _run(self, work: Work, then: Callable[[Afterwards], None]) -> None:
        self._loop.run_in_executor(None, work).add_done_callback(lambda done: then(done.result()))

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
            if self._call and self._left_out and self._quiet_seconds > _CALL_ANYWAY_SECONDS:
                self._say(self._call)

    def close(self) -> None:
        self.give(None)
        self.sound.close()

    def _post(self, event: Event) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._deliver, event)

    def _deliver(self, event: Event) -> None:
        if self._on_event:
            self._on_event(event)
        if isinstance(event, Answered):
            self._voice_at, self._call = -math.inf, None
        elif isinstance(event, Hearing):
            self._voice_at = time.monotonic()
            if self._call and self.sound.speaking:
                self.sound.hush()
                self._left_out = True
        if self.holder:
            self.holder.hear(event)

    @property
    def _quiet_seconds(self) -> float:
        return time.monotonic() - self._voice_at

    def _narrate(self, update: Update) -> None:
        if self.holder is None:
            return
        step = self.holder.step
        texts = [
            each.text for each in update.lines if each.aloud and not self._settings.captions_only
        ]
        if update.interrupts:
            self.sound.hush()
        if update.interrupts or texts or not step.overlaps:
            is_alone = len(texts) == 1 and not (self.sound.speaking and not update.interrupts)
            is_call = step.overlaps and is_alone and texts[0] == self.holder.captions.prompt(step)
            self._call = texts[0] if is_call else None
        if texts and self._call and self._quiet_seconds < _STILL_SPEAKING_SECONDS:
            self._left_out = True
        else:
            cue, place = update.cue or (None, 0)
            first = sum(each.aloud for each in update.lines[:place])
            self._say(*texts[:first])
            if cue and not self._settings.captions_only:
                self.sound.chime(cue)
            self._say(*texts[first:])
        self._attend()
        for text in step.upcoming:
            self.sound.prepare(self.holder.spoken(text), self.holder.language.code)

    def _say(self, *texts: str) -> None:
        for text in texts:
            if self.holder:
                self._left_out = False
                self.sound.say(self.holder.spoken(text), self.holder.language.code)

    def _attend(self) -> None:
        request = self.holder.request if self.holder else self._idle
        if request != self._request:
            self._request = request
            self.sound.attend(request)
