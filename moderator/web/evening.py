"""All that one run of the pages holds: the open tables, and the laptop's own sound."""

from collections.abc import Callable
from contextlib import suppress
from time import time
from typing import Any

from moderator.decks.deck import Deck
from moderator.dialogue.starting import converse
from moderator.dialogue.station import Station
from moderator.language import Language, language
from moderator.problem import Problem
from moderator.settings import Settings
from moderator.speech.events import Event, Notice
from moderator.table.store import Store
from moderator.table.table import Table
from moderator.web.changes import Changes
from moderator.web.downloads import Downloads
from moderator.web.links import JOIN, Links, new_code
from moderator.web.live_table import LiveTable

MOST_TABLES = 12
# Tables with phones open again by themselves after a restart, but not on another day.
REOPEN_HOURS = 6


class Evening:
    """Make it inside the event loop that owns the games."""

    def __init__(self, settings: Settings, token: str) -> None:
        self.settings, self.token = settings, token
        self.changes, self.moves = Changes(), Changes()
        self.station = Station(settings, self._notice)
        self.downloads = Downloads(self.changed, self._installed)
        self.tables: dict[int, LiveTable] = {}
        self.notices: dict[str, Problem] = {}
        # Where phones reach the laptop, best first, and the way to make the server look again.
        self.addresses: list[str] = []
        self.listen_again: Callable[[], None] = lambda: None
        # The game whose host has gone to start another.
        self.making_way: LiveTable | None = None
        self.own_deck: Deck | None = None
        self.pasted_class = ""
        self.kits: dict[str, str] = {}
        self._store: Store | None = None

    @property
    def store(self) -> Store:
        """Opened late, so that a page can say what is wrong with it."""
        self._store = self._store or Store()
        return self._store

    @property
    def language(self) -> Language:
        return language(self.settings.language)

    @property
    def phones_on(self) -> bool:
        return any(live.links.code for live in self.tables.values())

    def begin(self) -> None:
        self.station.mute(self.settings.push_to_talk)
        self.station.sound.start()
        self.downloads.fetch(self.settings.language)
        with suppress(Problem):
            self._reopen()

    def changed(self) -> None:
        self.changes.announce()
        self.moves.announce()
        for live in self.tables.values():
            live.changes.announce()

    def save_settings(self) -> None:
        """They hold for this evening even if they cannot be saved."""
        try:
            self.settings.save()
        except Problem as problem:
            self.notices[problem.key] = problem

    def make_room(self, tables: int = 1) -> None:
        for live in list(self.tables.values()):
            if len(self.tables) + tables > MOST_TABLES and live.view().phase == "over":
                self.put_away(live)
        if len(self.tables) + tables > MOST_TABLES:
            raise Problem("pages.problems.tables", most=MOST_TABLES)

    def open(self, table: Table[Any], with_station: bool) -> LiveTable:
        try:
            links = Links(self.store, table.number)
        except Problem:
            table.close()
            raise
        places = set(range(1, MOST_TABLES + 2)) - {live.place for live in self.tables.values()}
        conversation = converse(table, self.settings)
        live = LiveTable(conversation, links, min(places), self.moves.announce)
        self.tables[table.number] = live
        conversation.captions.heard = False
        if with_station:
            self.give_station(live)
        conversation.begin()
        self.changed()
        return live

    def resume(self, number: int) -> LiveTable:
        if live := self.tables.get(number):
            self.give_station(live)
            return live
        self.make_room()
        self.making_way = None
        live = self.open(Table.claim(self.store, number), with_station=True)
        self.allow_phones(live, bool(live.links.phones))
        return live

    def put_away(self, live: LiveTable) -> None:
        """The game stays saved, and its seats keep their links."""
        if self.station.holder is live.conversation:
            self.station.give(None)
        with suppress(Problem):
            live.links.set_code(None)
        del self.tables[live.number]
        live.conversation.table.close()
        live.changed()
        self.listen_again()
        self.changed()

    def allow_phones(self, live: LiveTable, allowed: bool) -> None:
        if allowed != bool(live.links.code):
            live.links.set_code(new_code() if allowed else None)
        if not allowed:
            live.knocks.clear()
            for seat in live.links.phones:
                live.links.set_phone(seat, None)
        self.listen_again()

    def give_station(self, live: LiveTable) -> None:
        for each in self.tables.values():
            each.conversation.captions.heard = each is live
        self.station.give(live.conversation)
        self.downloads.fetch(live.language.code)
        self.changed()

    def has_station(self, live: LiveTable) -> bool:
        return self.station.holder is live.conversation

    def is_voiced(self, live: LiveTable) -> bool:
        """Whether the laptop reads this table's captions aloud."""
        speaks = self.station.sound.can_speak and not self.settings.captions_only
        return speaks and self.has_station(live)

    def close(self) -> None:
        self.station.close()
        for live in self.tables.values():
            live.conversation.table.close()
        if self._store:
            self._store.close()

    def _reopen(self) -> None:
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
        if len(self.tables) == 1:
            self.give_station(*self.tables.values())

    def _notice(self, event: Event) -> None:
        if not isinstance(event, Notice):
            return
        key = event.problem.key
        if key.endswith("_back"):
            mended = key.removeprefix("sound.").removesuffix("_back")
            self._drop(lambda known: mended in known or "devices" in known or mended == "devices")
        else:
            self.notices[key] = event.problem
        self.changed()

    def _installed(self) -> None:
        self._drop(lambda known: "models" in known or "voice" in known)
        self.station.sound.reload()

    def _drop(self, is_mended: Callable[[str], bool]) -> None:
        self.notices = {key: each for key, each in self.notices.items() if not is_mended(key)}
