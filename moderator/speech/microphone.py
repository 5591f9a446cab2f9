"""Feeds the microphone to a listener, and loads that listener's recognisers behind the game."""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from moderator.language import language
from moderator.problem import Problem
from moderator.settings import Settings
from moderator.speech.audio.intake import Intake
from moderator.speech.audio.streams import Block
from moderator.speech.events import Event, ListenRequest, Notice
from moderator.speech.models.first_run import to_fetch
from moderator.speech.models.store import InstalledModel, installed

if TYPE_CHECKING:
    from moderator.speech.listening.listener import Listener

# About twenty seconds. A listener that falls further behind loses the oldest sound.
_MOST_BLOCKS = 2000
_MICROPHONE_GONE_SECONDS = 1.0
# People let go of the key as they finish the word.
_MUTE_DELAY_SECONDS = 0.25
_RESTARTS = 2


class Listening:
    def __init__(self, settings: Settings, emit: Callable[[Event], None]) -> None:
        self.loading = False
        self.intake = Intake(self._notify)
        self._settings, self._emit = settings, emit
        self._attention = ListenRequest(settings.language)
        self._listener: Listener | None = None
        # Listeners that have been replaced. The feeding thread lets them finish.
        self._retired: deque[Listener] = deque()
        self._blocks: deque[Block] = deque(maxlen=_MOST_BLOCKS)
        self._arrived = threading.Event()
        self._changed = threading.Condition()
        self._muted_from = float("inf")
        self._loaded: tuple[str, list[InstalledModel], bool] | None = None
        self._failures = 0
        self._stale = self._closed = self._gave_up = False
        self._feeder = threading.Thread(target=self._feed, name="microphone", daemon=True)

    @property
    def is_ready(self) -> bool:
        return self._listener is not None

    def start(self) -> None:
        self.reload()
        threading.Thread(target=self._load_on_demand, name="recognisers", daemon=True).start()
        self._feeder.start()

    def hand_over(self, block: Block) -> None:
        self._blocks.append(block)
        if block.direction == "input":
            self._arrived.set()

    def attend(self, attention: ListenRequest) -> None:
        with self._changed:
            before, self._attention = self._attention, attention
            if attention.language != before.language:
                self._replace(None)
                self.reload()
            elif self._listener:
                self._listener.attend(attention)

    def mute(self, muted: bool) -> None:
        soon = time.monotonic() + _MUTE_DELAY_SECONDS
        self._muted_from = min(self._muted_from, soon) if muted else float("inf")

    def reload(self) -> None:
        with self._changed:
            self._stale = self.loading = True
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._replace(None)
            self._changed.notify_all()
        self._arrived.set()
        if self._feeder.is_alive():
            self._feeder.join(timeout=2)

    def _notify(self, problem: Problem) -> None:
        self._emit(Notice(problem))

    def _pass_on(self, event: Event) -> None:
        """A listener's notices are of a recogniser that it has had to drop."""
        self._emit(event)
        if isinstance(event, Notice):
            self._start_again()

    def _replace(self, listener: "Listener | None") -> None:
        if self._listener:
            self._retired.append(self._listener)
        self._listener, self._loaded = listener, None

    def _load_on_demand(self) -> None:
        while True:
            with self._changed:
                self.loading = self._stale
                self._changed.wait_for(lambda: self._stale or self._closed)
                if self._closed:
                    return
                self._stale, code = False, self._attention.language
            models = [each for each in installed() if each.engine != "piper" and each.serves(code)]
            wanted = code, models, self._settings.family
            # With no model yet and some on their way, there is nothing to load or to say.
            if wanted == self._loaded or (not models and to_fetch(code)):
                continue
            listener = self._load(code) if models else None
            if not models:
                self._notify(
                    Problem("sound.no_models", language=language(code).say("language.name"))
                )
            with self._changed:
                if code == self._attention.language and not self._closed:
                    self._replace(listener)
                    self._loaded = wanted
                    if listener:
                        listener.attend(self._attention)
                    if listener and self._failures:
                        self._notify(Problem("sound.listening_back"))
                elif listener:
                    listener.close()

    def _load(self, code: str) -> "Listener | None":
        try:
            from moderator.speech.listening.listener import Listener
            from moderator.speech.recognisers.loading import load_recognisers

            recognisers = load_recognisers(code)
            for problem in recognisers.problems:
                self._notify(problem)
            return (
                Listener(recognisers, self._pass_on, self._settings.family) if recognisers else None
            )
        # Whatever a native library does wrong, the game goes on by typing.
        except Exception:
            self._notify(Problem("sound.listening_stopped"))
            return None

    def _feed(self) -> None:
        fed = False
        while not self._closed:
            alive = self._arrived.wait(_MICROPHONE_GONE_SECONDS)
            self._arrived.clear()
            self._retire()
            muted = time.monotonic() >= self._muted_from
            listener = self._listener
            try:
                while self._blocks and not self._closed:
                    taken = self.intake.take(self._blocks.popleft())
                    if taken and len(taken[0]) and listener and not muted:
                        listener.feed(*taken)
                        fed = True
                if listener and fed and (muted or not alive):
                    fed = False
                    listener.drain()
            except Exception:
                self._recover()
            if not alive:
                self.intake.level = 0.0
        self._retire()

    def _retire(self) -> None:
        while self._retired:
            listener = self._retired.popleft()
            with suppress(Exception):
                if not self._closed:
                    listener.drain()
            listener.close()

    def _recover(self) -> None:
        # The error's text is not passed on: it could quote what somebody said.
        with self._changed:
            self._replace(None)
        if self._start_again():
            self._notify(Problem("sound.listening_failed"))
        elif not self._gave_up:
            self._gave_up = True
            self._emit(Notice(Problem("sound.listening_stopped"), aloud=True))

    def _start_again(self) -> bool:
        with self._changed:
            self._failures += 1
            if self._failures > _RESTARTS:
                return False
            self._loaded = None
            self.reload()
            return True
