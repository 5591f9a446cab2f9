"""One set of loaded models for every station, loaded behind the game and again after a failure."""

import threading
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

from moderator.language import language_named
from moderator.problem import Problem
from moderator.speech.models.first_run import to_fetch
from moderator.speech.models.store import InstalledModel, installed
from moderator.speech.recognisers.fair_queue import FairQueue

if TYPE_CHECKING:
    from moderator.speech.recognisers.loading import Recognisers

# Models that fail more often than this are left alone until the time is up.
RESTARTS, RESTART_SECONDS = 2, 300.0


@dataclass(eq=False)
class Loaded:
    """The outcome of loading for one language."""

    models: list[InstalledModel]
    recognisers: "Recognisers | None"
    problems: list[Problem]
    has_failed: bool = False


class SharedRecognisers:
    """For any thread. Nothing here waits for a model."""

    def __init__(self) -> None:
        self.queue = FairQueue()
        self._changed = threading.Condition()
        self._loaded: dict[str, Loaded | None] = {}
        # By language: when it is next to be loaded.
        self._due: dict[str, float] = {}
        self._failures: list[float] = []
        self._busy_with: str | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="loading", daemon=True)

    def get(self, code: str) -> Loaded | None:
        """None until that language has been loaded, which the first call sets going."""
        with self._changed:
            if code not in self._loaded:
                self._loaded[code] = None
                self._load_at(code, time.monotonic())
            return self._loaded[code]

    def is_loading(self, code: str) -> bool:
        with self._changed:
            is_due = self._due.get(code, float("inf")) <= time.monotonic()
            return is_due or self._busy_with == code or code not in self._loaded

    def reload(self) -> None:
        """After a change to the installed models. Those that kept failing get another chance."""
        with self._changed:
            self._failures.clear()
            for code in self._loaded:
                self._load_at(code, time.monotonic())

    def report_failure(self, code: str, loaded: Loaded) -> None:
        with self._changed:
            if not loaded.has_failed:
                loaded.has_failed, now = True, time.monotonic()
                self._failures = [at for at in self._failures if now < at + RESTART_SECONDS] + [now]
                self._load_at(code, now + RESTART_SECONDS * (len(self._failures) > RESTARTS))

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    def _load_at(self, code: str, at: float) -> None:
        self._due[code] = at
        if self._thread.ident is None:
            self._thread.start()
        self._changed.notify()

    def _run(self) -> None:
        while code := self._next_due():
            loaded = self._load(code)
            with self._changed:
                self._loaded[code], self._busy_with = loaded, None

    def _next_due(self) -> str | None:
        with self._changed:
            while not self._closed:
                code = min(self._due, key=self._due.__getitem__, default=None)
                seconds = None if code is None else self._due[code] - time.monotonic()
                if code and seconds is not None and seconds <= 0:
                    del self._due[code]
                    self._busy_with = code
                    return code
                self._changed.wait(seconds)
            return None

    def _load(self, code: str) -> Loaded | None:
        with self._changed:
            before = self._loaded[code]
            working = [each for each in self._loaded.values() if each and not each.has_failed]
        models = [each for each in installed() if each.engine != "piper" and each.serves(code)]
        if (
            before in working
            and before
            and before.models == models
            and (before.recognisers or not models)
        ):
            return before
        if not models:
            # With some on their way, there is nothing to say.
            missing = Problem("sound.no_models", language=language_named(code).say("language.name"))
            return None if to_fetch(code) else Loaded([], None, [missing])
        try:
            # Late, since the libraries take seconds to import.
            from moderator.speech.recognisers.loading import load_recognisers

            others = (each.recognisers for each in working if each.recognisers)
            found = load_recognisers(code, beside=others)
        # Whatever a native library does wrong, the game goes on by typing.
        except Exception:
            return Loaded(models, None, [Problem("sound.listening_stopped")])
        return Loaded(models, found or None, found.problems)
