"""Tells open pages that they may be out of date."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager


class Changes:
    def __init__(self) -> None:
        self._watchers: set[asyncio.Event] = set()
        self.count = 0

    def announce(self) -> None:
        self.count += 1
        for watcher in self._watchers:
            watcher.set()

    @contextmanager
    def watched_by(self, watcher: asyncio.Event) -> Iterator[None]:
        self._watchers.add(watcher)
        try:
            yield
        finally:
            self._watchers.discard(watcher)
