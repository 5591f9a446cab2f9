"""Models being fetched or added behind the pages, one at a time, and how far they have come."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Thread

from moderator.problem import Problem
from moderator.speech.models import history, install
from moderator.speech.models.catalogue import Offer
from moderator.speech.models.first_run import lacking, to_fetch
from moderator.speech.models.install import Progress
from moderator.speech.models.store import installed


@dataclass(frozen=True)
class MissingModels:
    """The usual models that a language has yet to get."""

    megabytes: int
    problems: list[Problem]
    is_paused: bool


class Downloads:
    def __init__(self, changed: Callable[[], None], installed: Callable[[], None]) -> None:
        self._changed, self._installed = changed, installed
        self._loop = asyncio.get_running_loop()
        self._jobs: list[Callable[[], object]] = []
        # Of all that were asked for since it was last idle.
        self._progress: dict[str, Progress] = {}
        self.is_pausing = False
        # How the last model ended.
        self.outcome: Problem | None = None
        self.has_failed = False
        self._next_language = ""

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    @property
    def current(self) -> Progress | None:
        unfinished = (p for p in self._progress.values() if p.stage not in ("installed", "failed"))
        return next(unfinished, None)

    @property
    def megabytes(self) -> tuple[int, int]:
        """How many have arrived, and how many there are in all."""
        coming = [each for each in self._progress.values() if each.stage != "failed"]
        return megabytes(p.done_bytes for p in coming), megabytes(p.total_bytes for p in coming)

    @property
    def percent(self) -> int:
        done, total = self.megabytes
        return 100 * done // max(1, total)

    def missing(self, language: str) -> MissingModels | None:
        offers, failures = lacking(language), history.failures()
        problems = [failures[offer.name] for offer in offers if offer.name in failures]
        faults = [each for each in problems if each.key != "models.paused"]
        size = megabytes(offer.size for offer in offers)
        return MissingModels(size, faults, faults != problems) if offers else None

    def has_recogniser(self, language: str) -> bool:
        return any(each.engine != "piper" and each.serves(language) for each in installed())

    def fetch(self, language: str, retry: bool = False) -> None:
        for offer in to_fetch(language, retry):
            self.get(offer, is_usual=True)

    def get(self, offer: Offer, is_usual: bool = False) -> None:
        def job() -> None:
            if is_usual:
                history.note_automatic()
            install.get_each([offer], self._report)

        known = self._progress.get(offer.name)
        if not known or known.stage == "failed":
            self._queue(Progress(offer.name, "downloading", 0, offer.size), job)

    def add(self, source: Path) -> None:
        def job() -> None:
            try:
                outcome = Progress(install.add(source).name, "installed", 0, 0)
            except Problem as problem:
                outcome = Progress(source.name, "failed", 0, 0, problem)
            self._post(self._progress.pop, source.name, None)
            self._post(self._note, outcome)

        self._queue(Progress(source.name, "installing", 0, 0), job)

    def change_language(self, language: str) -> None:
        """Its small model should not wait behind a large one, or behind another language's."""
        if self.busy:
            self.is_pausing, self._next_language = True, language
        else:
            self.fetch(language)

    def pause(self) -> None:
        self.is_pausing = self.busy

    def _queue(self, progress: Progress, job: Callable[[], None]) -> None:
        # One that is tried again goes to the end.
        self._progress.pop(progress.name, None)
        self._progress[progress.name] = progress
        self.outcome, self.has_failed = None, False
        self._jobs.append(job)
        if len(self._jobs) == 1:
            self._start()

    def _start(self) -> None:
        Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        try:
            self._jobs[0]()
        finally:
            self._post(self._finish)

    def _report(self, progress: Progress) -> None:
        if self.is_pausing and progress.stage == "downloading":
            raise Problem("models.paused", name=progress.name)
        self._post(self._note, progress)

    def _post(self, act: Callable[..., object], *arguments: object) -> None:
        # The program may be closing.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(act, *arguments)

    def _note(self, progress: Progress) -> None:
        before, percent = self._progress.get(progress.name), self.percent
        self._progress[progress.name] = progress
        if progress.stage in ("installed", "failed"):
            self.outcome = progress.problem or Problem("models.installed", name=progress.name)
            self.has_failed |= (
                bool(progress.problem and progress.total_bytes) and not self.is_pausing
            )
            self._installed()
        if not before or (before.stage, percent) != (progress.stage, self.percent):
            self._changed()

    def _finish(self) -> None:
        del self._jobs[0]
        if self._jobs:
            self._start()
        else:
            self._progress, self.is_pausing = {}, False
            if language := self._next_language:
                self._next_language, self.outcome = "", None
                self.fetch(language, retry=True)
        self._changed()


def megabytes(sizes: Iterable[int]) -> int:
    return round(sum(sizes) / 10**6)
