"""The tables that are open, by their games' numbers."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from itertools import count
from time import monotonic, time
from typing import Any

from moderator.dialogue.setup.starting import converse
from moderator.problem import Problem
from moderator.settings import Settings
from moderator.table.store import Store
from moderator.table.table import Table
from moderator.web.live.links import JOIN, Links, new_code
from moderator.web.live.live_table import LiveTable
from moderator.web.live.table_notes import TableNote, TableNotes
from moderator.web.microphones.stations import Stations
from moderator.web.server.changes import Changes

MOST_TABLES = 12
# Tables with phones open again by themselves after a restart, but not on another day.
REOPEN_HOURS = 6
# A phone that was asleep when its table closed can still learn so for this long.
CLOSING_MINUTES = 15


def is_recent(note: TableNote) -> bool:
    return time() - note.started <= REOPEN_HOURS * 3600


def seats_any(live: LiveTable, names: Collection[str]) -> bool:
    return any(live.view().seating.seat_of(name) is not None for name in names)


def choose_pupil_host(live: LiveTable) -> None:
    """One teacher cannot confirm for every table, so each has a pupil who hosts."""
    view, links = live.view(), live.links
    if links.hosts.isdisjoint(seats := view.seating.present):
        seat = min(seats, key=lambda seat: (seat in view.helped, seat not in links.phones))
        links.set_hosting(seat, True)
        live.changed()


def _replace_absent_host(live: LiveTable) -> None:
    if live.links.hosts:
        with suppress(Problem):
            choose_pupil_host(live)


class OpenTables(dict[int, LiveTable]):
    def __init__(
        self,
        settings: Settings,
        stations: Stations,
        changed: Callable[[], None],
        listen_again: Callable[[], None],
    ) -> None:
        self._settings, self._stations = settings, stations
        self._changed, self._listen_again = changed, listen_again
        self._store: Store | None = None
        self._serves_until = 0.0
        self.notes = TableNotes()
        # Announces a change at any table.
        self.moves = Changes()
        # The game that took each closed one's place, by their numbers.
        self.successors: dict[int, int] = {}
        # The game whose host has gone to start another.
        self.table_being_replaced: LiveTable | None = None

    @property
    def store(self) -> Store:
        """Opened late, so that a page can say what is wrong with it."""
        self._store = self._store or Store()
        return self._store

    @property
    def phones_on(self) -> bool:
        return any(live.links.code for live in self.values())

    @property
    def serves_phones(self) -> bool:
        return self.phones_on or monotonic() < self._serves_until

    @property
    def lessons(self) -> list[int]:
        """Those with an open table, oldest first."""
        return sorted({live.note.lesson for live in self.values()})

    def title_of(self, live: LiveTable) -> str:
        """Empty for a table that plays alone, even with an earlier game of its own left open."""
        has_company = any(not seats_any(other, live.names) for other in self.values())
        has_title = live.note.in_class or live.note.name or has_company
        return live.note.title(live.language) if has_title else ""

    def require_room(self, tables: int, closing: Collection[int] = ()) -> None:
        staying = (live for live in self.values() if live.number not in closing)
        if sum(live.view().phase != "over" for live in staying) + tables > MOST_TABLES:
            raise Problem("pages.problems.tables", most=MOST_TABLES)

    def make_room(self, tables: int = 1, closing: Collection[int] = ()) -> None:
        """Finished games give way. `closing` numbers games that are about to be put away."""
        self.require_room(tables, closing)
        staying = [live for live in self.values() if live.number not in closing]
        finished = [live for live in staying if live.view().phase == "over"]
        for live in finished[: max(0, len(staying) + tables - MOST_TABLES)]:
            self.put_away(live)

    def next_note(
        self, number: int, closing: Collection[int] = (), players: Collection[str] = ()
    ) -> TableNote:
        """For a game outside a class. Other people's tables of the day make a lesson with it."""
        others = [live for live in self.values() if live.number not in closing]
        place = next(each for each in count(1) if all(e.note.place != each for e in others))
        for live in reversed(others):
            if is_recent(live.note) and not (live.note.in_class or seats_any(live, players)):
                return TableNote(live.note.lesson, place, started=live.note.started)
        return TableNote(number, place, started=time())

    def open(
        self, table: Table[Any], with_station: bool, note: TableNote | None = None
    ) -> LiveTable:
        try:
            links = Links(self.store, table.number)
        except Problem:
            table.close()
            raise
        note = note or self._note_on_return(table.number)
        self.notes.put(table.number, replace(note, is_open=True))
        conversation = converse(table, self._settings)
        live = LiveTable(conversation, links, note, self.moves.announce)
        self[table.number] = live
        conversation.captions.heard, conversation.script.in_class = False, note.in_class
        conversation.subscribe(lambda _: _replace_absent_host(live))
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
        self.table_being_replaced = None
        live = self.open(Table.claim(self.store, number), with_station=True)
        by_pupil = live.note.in_class and live.links.hosts
        self.allow_phones(live, bool(live.links.phones or by_pupil))
        return live

    def put_away(self, live: LiveTable) -> None:
        """The game stays saved, and its seats keep their links."""
        self._stations.release(live)
        if live.links.code:
            self._serves_until = monotonic() + 60 * CLOSING_MINUTES
        self._note_closed(live.number)
        with suppress(Problem):
            live.links.set_code(None)
        del self[live.number]
        live.conversation.table.close()
        live.changed()
        self._listen_again()
        self._changed()

    def allow_phones(self, live: LiveTable, allowed: bool) -> None:
        if allowed != bool(live.links.code):
            self._serves_until = 0.0
            live.links.set_code(new_code() if allowed else None)
        if not allowed:
            live.seat_requests.clear()
            for seat in live.links.phones:
                live.links.set_phone(seat, None)
        self._listen_again()

    def reopen(self) -> None:
        """After a restart: a class's tables, finished or not, and other games that had phones."""
        played = {saved.number: saved.played for saved in self.store.games()}
        self.notes.keep_only(played)
        self.notes.date_lessons(played)
        had_phones = {game for game, holder, _ in self.store.tokens() if holder == JOIN}
        in_class = {number for number, note in self.notes.items() if note.is_open and note.in_class}
        returning = sorted(had_phones | in_class)
        lessons = [self.notes[each].lesson if each in self.notes else each for each in returning]
        since = time() - REOPEN_HOURS * 3600
        recent = {it for each, it in zip(returning, lessons, strict=True) if played[each] >= since}
        for number, lesson in zip(returning, lessons, strict=True):
            with suppress(Problem):
                if lesson not in recent:
                    self.store.set_token(number, JOIN, None)
                    self._note_closed(number)
                    continue
                self.make_room()
                live = self.open(Table.claim(self.store, number), with_station=False)
                is_alone = lessons.count(lesson) == 1 and number not in in_class
                if live.view().phase == "over" and is_alone:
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

    def _note_closed(self, number: int) -> None:
        if note := self.notes.get(number):
            self.notes.put(number, replace(note, is_open=False))

    def _note_on_return(self, number: int) -> TableNote:
        """A game keeps its table, unless another has taken that since."""
        fresh = self.next_note(number)
        note = self.notes.get(number, fresh)
        is_taken = any(live.note.place == note.place for live in self.values())
        return replace(note, place=fresh.place) if is_taken and not note.in_class else note
