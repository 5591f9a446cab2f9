"""Model downloads behind the pages, and how far each has come."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from moderator.speech.models.first_run import fetch_missing, to_fetch
from moderator.speech.models.install import Progress


class Downloads:
    def __init__(self, changed: Callable[[], None], installed: Callable[[], None]) -> None:
        self.progress: dict[str, Progress] = {}
        self._changed, self._installed = changed, installed
        self._loop = asyncio.get_running_loop()
        self._waiting: list[tuple[str, bool]] = []

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    @property
    def under_way(self) -> list[Progress]:
        return [p for p in self.progress.values() if p.stage in ("downloading", "installing")]

    def fetch(self, language: str, retry: bool = False) -> None:
        if (language, retry) not in self._waiting and to_fetch(language, retry):
            self._waiting.append((language, retry))
            if len(self._waiting) == 1:
                self._start()

    def _start(self) -> None:
        Thread(target=self._work, args=self._waiting[0], daemon=True).start()

    def _work(self, language: str, retry: bool) -> None:
        try:
            fetch_missing(language, lambda progress: self._post(self._note, progress), retry)
        finally:
            self._post(self._finish)

    def _post(self, act: Callable[..., None], *arguments: object) -> None:
        # The program may be closing.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(act, *arguments)

    def _note(self, progress: Progress) -> None:
        before, self.progress[progress.name] = self.progress.get(progress.name), progress
        if progress.stage == "installed":
            self._installed()
        if not before or (before.stage, percent(before)) != (progress.stage, percent(progress)):
            self._changed()

    def _finish(self) -> None:
        del self._waiting[0]
        if self._waiting:
            self._start()
        self._changed()


def percent(progress: Progress) -> int:
    return min(100, 100 * progress.done_bytes // max(1, progress.total_bytes))
