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
        self._lock, self._one_at_a_time = threading.Lock(), threading.Lock()
        self._loaded: dict[str, Loaded | None] = {}
        self._loading: list[str] = []
        self._failures: list[float] = []
        self._closed = False

    def get(self, code: str) -> Loaded | None:
        """None until that language has been loaded, which the first call sets going."""
        with self._lock:
            if code not in self._loaded:
                self._start_loading(code)
            return self._loaded.setdefault(code, None)

    def is_loading(self, code: str) -> bool:
        return code not in self._loaded or code in self._loading

    def reload(self) -> None:
        """After a change to the installed models. Those that kept failing get another chance."""
        with self._lock:
            self._failures.clear()
            for code in self._loaded:
                self._start_loading(code)

    def report_failure(self, code: str, loaded: Loaded) -> None:
        with self._lock:
            if loaded.has_failed:
                return
            loaded.has_failed, now = True, time.monotonic()
            self._failures = [at for at in self._failures if now < at + RESTART_SECONDS] + [now]
            if len(self._failures) <= RESTARTS:
                self._start_loading(code)
                return
        later = threading.Timer(RESTART_SECONDS, self._start_loading, [code])
        later.daemon = True
        later.start()

    def close(self) -> None:
        self._closed = True

    def _start_loading(self, code: str) -> None:
        self._loading.append(code)
        threading.Thread(target=self._run, args=[code], name="loading", daemon=True).start()

    def _run(self, code: str) -> None:
        with self._one_at_a_time:
            loaded = None if self._closed else self._load(code)
            with self._lock:
                self._loaded[code] = loaded
                self._loading.remove(code)

    def _load(self, code: str) -> Loaded | None:
        with self._lock:
            before = self._loaded[code]
            working = [each for each in self._loaded.values() if each and not each.has_failed]
        models = [each for each in installed() if each.engine != "piper" and each.serves(code)]
        is_current = before and before in working and before.models == models
        if before and is_current and (before.recognisers or not models):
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
