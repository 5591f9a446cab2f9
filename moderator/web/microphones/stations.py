"""The microphones and speakers: which table has which, and what is wrong with them."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Any

from moderator.dialogue.engine.conversation import Conversation
from moderator.dialogue.engine.station import Station
from moderator.problem import Problem
from moderator.settings import Settings
from moderator.speech.events import Event, Notice
from moderator.web.live.live_table import LiveTable
from moderator.web.microphones.in_use import Microphones
from moderator.web.setup.downloads import Downloads


class Stations:
    def __init__(
        self, settings: Settings, downloads: Downloads, changed: Callable[[], None]
    ) -> None:
        self._settings, self._downloads, self._changed = settings, downloads, changed
        self.laptop: Station = Station(settings, lambda event: self.note(self.laptop.holder, event))
        self.microphones = Microphones(settings, self, changed)
        self.notices: dict[str, Problem] = {}

    def start(self) -> None:
        self.laptop.mute(self._settings.push_to_talk)
        self.laptop.sound.start()
        self._downloads.fetch(self._settings.language)

    async def keep_time(self, tables: Callable[[], Iterable[LiveTable]]) -> None:
        """For every table but those whose tablets keep their own."""

        def conversations() -> list[Conversation[Any]]:
            own_station = self.microphones.own_station
            return [live.conversation for live in tables() if not own_station(live)]

        async with asyncio.TaskGroup() as clocks:
            clocks.create_task(self.laptop.keep_time(conversations))
            clocks.create_task(self.microphones.keep_watch())

    def fetch_models(self, code: str) -> None:
        self._downloads.fetch(code)

    def give_laptop(self, live: LiveTable) -> None:
        if self.microphones.own_station(live):
            return
        if self.laptop.holder:
            self.laptop.holder.captions.heard = False
        live.conversation.captions.heard = True
        self.laptop.give(live.conversation)
        self._downloads.fetch(live.language.code)
        self._changed()

    def release(self, live: LiveTable) -> None:
        self.microphones.forget(live)
        if self.has_laptop(live):
            self.laptop.give(None)

    def has_laptop(self, live: LiveTable) -> bool:
        return self.laptop.holder is live.conversation

    @property
    def laptop_is_free(self) -> bool:
        """No table has it, though it may be setting a game up."""
        return not isinstance(self.laptop.holder, Conversation)

    def serving(self, live: LiveTable) -> Station | None:
        return self.laptop if self.has_laptop(live) else self.microphones.own_station(live)

    def is_voiced(self, live: LiveTable) -> bool:
        """Whether the laptop or a tablet reads this table's captions aloud."""
        station = self.serving(live)
        return bool(station and station.sound.can_speak) and not self._settings.captions_only

    def use_new_models(self) -> None:
        self._drop(lambda known: "models" in known or "voice" in known)
        self.laptop.sound.reload()

    def close(self) -> None:
        self.microphones.close()
        self.laptop.close()

    def note(self, holder: object, event: Event) -> None:
        self.microphones.note(holder, event)
        if not isinstance(event, Notice):
            return
        key = event.problem.key
        if key.endswith("_back"):
            mended = key.removeprefix("sound.").removesuffix("_back")
            self._drop(lambda known: mended in known or "devices" in known or mended == "devices")
        else:
            self.notices[key] = event.problem
        self._changed()

    def _drop(self, is_mended: Callable[[str], bool]) -> None:
        self.notices = {key: each for key, each in self.notices.items() if not is_mended(key)}
