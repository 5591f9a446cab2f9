"""The slow work of every source, taken in turn so that a noisy table cannot starve the others."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from moderator.speech.recognisers.memory import release_memory

_Result = TypeVar("_Result")
_Job = tuple[Callable[[], Any], Future[Any]]


class FairQueue:
    """Each owner has one job at a time in the workers' line. Its next joins at the back."""

    def __init__(self, workers: int = 2) -> None:
        self._workers = ThreadPoolExecutor(workers, "recognising")
        self._lock = threading.Lock()
        self._jobs: dict[object, deque[_Job]] = {}

    def submit(self, owner: object, work: Callable[[], _Result]) -> Future[_Result]:
        future: Future[_Result] = Future()
        with self._lock:
            jobs = self._jobs.setdefault(owner, deque())
            jobs.append((work, future))
            if len(jobs) == 1:
                self._workers.submit(self._run, owner)
        return future

    def _run(self, owner: object) -> None:
        work, future = self._jobs[owner][0]
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
        release_memory()
        with self._lock:
            self._jobs[owner].popleft()
            if self._jobs[owner]:
                self._workers.submit(self._run, owner)
            else:
                del self._jobs[owner]
