"""The tables that are open, by their games' numbers."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from time import time
from typing import Any

from moderator.dialogue.starting import converse
from moderator.problem import Problem
from moderator.settings import Settings
from moderator.table.store import Store
from moderator.table.table import Table
from moderator.web.changes import Changes
from moderator.web.links import JOIN, Links, new_code
from moderator.web.live_table import LiveTable
from moderator.web.stations import Stations

MOST_TABLES = 12
# Tables with phones open again by themselves after a restart, but not on another day.
REOPEN_HOURS = 6


class OpenTables(Mapping[int, LiveTable]):
    def __init__(
        self,
        settings: Settings,
        stations: Stations,
        changed: Callable[[], None],
        listen_again: Callable[[], None],
    ) -> None:
        self._settings, self._stations = settings, stations
        self._changed, self._listen_again = changed, listen_again
        self._open: dict[int, LiveTable] = {}
        self._store: Store | None = None
        # Announces a change at any table.
        self.moves = Changes()
        # The game whose host has gone to start another.
        self.making_way: LiveTable | None = None

    def __getitem__(self, number: int) -> LiveTable:
        return self._open[number]

    def __iter__(self) -> Iterator[int]:
        return iter(self._open)

    def __len__(self) -> int:
        return len(self._open)

    @property
    def store(self) -> Store:
        """Opened late, so that a page can say what is wrong with it."""
        self._store = self._store or Store()
        return self._store

    @property
    def phones_on(self) -> bool:
        return any(live.links.code for live in self.values())

    def make_room(self, tables: int = 1) -> None:
        for live in list(self.values()):
            if len(self) + tables > MOST_TABLES and live.view().phase == "over":
                self.put_away(live)
        if len(self) + tables > MOST_TABLES:
            raise Problem("pages.problems.tables", most=MOST_TABLES)

    def open(self, table: Table[Any], with_station: bool) -> LiveTable:
        try:
            links = Links(self.store, table.number)
        except Problem:
            table.close()
            raise
        places = set(range(1, MOST_TABLES + 2)) - {live.place for live in self.values()}
        conversation = converse(table, self._settings)
        live = LiveTable(conversation, links, min(places), self.moves.announce)
        self._open[table.number] = live
        conversation.captions.heard = False
        if with_station:
            self._stations.give_laptop(live)
        conversation.begin()
        self._changed()
        return live

    def resume(self, number: int) -> LiveTable:
        if live := self.get(number):
            self._stations.give_laptop(live)
            return live
        self.make_room()
        self.making_way = None
        live = self.open(Table.claim(self.store, number), with_station=True)
        self.allow_phones(live, bool(live.links.phones))
        return live

    def put_away(self, live: LiveTable) -> None:
        """The game stays saved, and its seats keep their links."""
        self._stations.release(live)
        with suppress(Problem):
            live.links.set_code(None)
        del self._open[live.number]
        live.conversation.table.close()
        live.changed()
        self._listen_again()
        self._changed()

    def allow_phones(self, live: LiveTable, allowed: bool) -> None:
        if allowed != bool(live.links.code):
            live.links.set_code(new_code() if allowed else None)
        if not allowed:
            live.seat_requests.clear()
            for seat in live.links.phones:
                live.links.set_phone(seat, None)
        self._listen_again()

    def reopen(self) -> None:
        had_phones = {game for game, holder, _ in self.store.tokens() if holder == JOIN}
        for saved in sorted(self.store.games(), key=lambda each: each.number):
            if saved.number not in had_phones:
                continue
            with suppress(Problem):
                if time() - saved.played > REOPEN_HOURS * 3600:
                    self.store.set_token(saved.number, JOIN, None)
                    continue
                self.make_room()
                live = self.open(Table.claim(self.store, saved.number), with_station=False)
                if live.view().phase == "over":
                    self.put_away(live)
                # Nobody may be back yet, so no timer runs out.
                live.conversation.paused = live.conversation.timer is not None
        if len(self) == 1:
            self._stations.give_laptop(*self.values())

    def close(self) -> None:
        for live in self.values():
            live.conversation.table.close()
        if self._store:
            self._store.close()
