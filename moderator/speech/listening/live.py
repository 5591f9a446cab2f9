"""One station's listening thread, which feeds each of its sources to a listener of its own."""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from moderator.problem import Problem
from moderator.settings import Settings
from moderator.speech.audio.sampling import RATE
from moderator.speech.audio.sources import Captured, Source
from moderator.speech.events import Event, ListenRequest, Notice, Speech
from moderator.speech.recognisers.sharing import Loaded, SharedRecognisers

if TYPE_CHECKING:
    from moderator.speech.listening.listener import Listener

_POLL_SECONDS = 0.015
_SOURCE_GONE_SECONDS = 1.0
_BEHIND_SECONDS = 2.0
# People let go of the key as they finish the word.
_MUTE_DELAY_SECONDS = 0.25


class LiveListening:
    """The methods are for the event loop. They leave word for the thread, which owns the rest."""

    def __init__(
        self, settings: Settings, shared: SharedRecognisers, emit: Callable[[Event], None]
    ) -> None:
        # Replaced whole, so that the thread can read it.
        self.sources: tuple[Source, ...] = ()
        self.is_ready = False
        self._shared, self._emit = shared, emit
        # When each was made, so that sound which has had to wait is heard under its own.
        self._requests = deque([(0.0, ListenRequest(settings.language))], maxlen=16)
        self._muted_from = float("inf")
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="listening", daemon=True)

        self._loaded: Loaded | None = None
        self._code = settings.language
        self._listeners: dict[Source, Listener] = {}
        self._fed_at: dict[Source, float] = {}
        self._has_failed = self._has_given_up = False

    @property
    def loading(self) -> bool:
        code = self._requests[-1][1].language
        return self._thread.is_alive() and (
            self._shared.is_loading(code) or self._shared.get(code) is not self._loaded
        )

    def start(self) -> None:
        self._thread.start()

    def attend(self, request: ListenRequest) -> None:
        self._requests.append((time.monotonic(), request))

    def mute(self, muted: bool) -> None:
        soon = time.monotonic() + _MUTE_DELAY_SECONDS
        self._muted_from = min(self._muted_from, soon) if muted else float("inf")

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join(timeout=2)

    def _run(self) -> None:
        while not self._closing.wait(_POLL_SECONDS):
            try:
                self._take_up_models()
                for source in self._listeners.keys() - self.sources:
                    self._retire(source)
                for source in self.sources:
                    self._feed(source, source.read())
            # The error's text is not passed on: it could quote what somebody said.
            except Exception:
                self._listeners.clear()
                if self.is_ready:
                    self._emit(Notice(Problem("sound.listening_failed")))
                    self._fail(deaf=True)

    def _take_up_models(self) -> None:
        code = self._requests[-1][1].language
        if (loaded := self._shared.get(code)) is self._loaded:
            return
        for source in list(self._listeners):
            self._retire(source)
        self._code = code
        self.is_ready, self._loaded = bool(loaded and loaded.recognisers), loaded
        for problem in loaded.problems if loaded else ():
            self._emit(Notice(problem))
        if self._has_failed and self.is_ready:
            self._emit(Notice(Problem("sound.listening_back"), aloud=self._has_given_up))
            self._has_failed = self._has_given_up = False
        elif self._has_failed and loaded:
            self._give_up()

    def _feed(self, source: Source, arrived: list[Captured]) -> None:
        if not (self.is_ready and self._loaded and self._loaded.recognisers):
            return
        if source not in self._listeners:
            from moderator.speech.listening.listener import Listener

            emit, queue = partial(self._pass_on, source), self._shared.queue
            self._listeners[source] = Listener(self._loaded.recognisers, emit, queue)
        listener, now = self._listeners[source], time.monotonic()
        captured_at = now - sum(len(each.samples) for each in arrived) / RATE
        for samples, narrating in arrived:
            captured_at += len(samples) / RATE
            if captured_at < self._muted_from:
                listener.request = self._request_at(captured_at)
                listener.is_behind = time.monotonic() - captured_at > _BEHIND_SECONDS
                listener.feed(samples, narrating)
                self._fed_at[source] = now
        if now >= self._muted_from or now > self._fed_at.get(source, now) + _SOURCE_GONE_SECONDS:
            listener.end_speech()
        listener.recognition.send_decoded()
        if listener.recognition.has_failed:
            self._fail(deaf=not listener.recognition.working)

    def _request_at(self, moment: float) -> ListenRequest:
        requests = self._requests.copy()
        return next((each for at, each in reversed(requests) if at <= moment), requests[0][1])

    def _pass_on(self, source: Source, event: Event) -> None:
        self._emit(replace(event, seat=source.seat) if isinstance(event, Speech) else event)

    def _retire(self, source: Source) -> None:
        listener = self._listeners.pop(source)
        self._fed_at.pop(source, None)
        listener.end_speech()
        listener.recognition.send_decoded(wait=True)

    def _fail(self, deaf: bool) -> None:
        self._has_failed, self.is_ready = True, not deaf
        if self._loaded:
            self._shared.report_failure(self._code, self._loaded)
        if deaf:
            for source in list(self._listeners):
                self._retire(source)
            if (
                not self._shared.is_loading(self._code)
                and self._shared.get(self._code) is self._loaded
            ):
                self._give_up()

    def _give_up(self) -> None:
        self._has_given_up = True
        self._emit(Notice(Problem("sound.listening_stopped"), aloud=True))
