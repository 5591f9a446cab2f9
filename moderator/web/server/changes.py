"""Tells open pages that they may be out of date."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager


class Changes:
    def __init__(self) -> None:
        # Whether each one is woken after the others.
        self._watchers: dict[asyncio.Event, bool] = {}
        self.count = 0

    def announce(self) -> None:
        self.count += 1
        for watcher in sorted(self._watchers, key=self._watchers.__getitem__):
            watcher.set()

    @contextmanager
    def watched_by(self, watcher: asyncio.Event, can_wait: bool = False) -> Iterator[None]:
        self._watchers[watcher] = can_wait
        try:
            yield
        finally:
            del self._watchers[watcher]
