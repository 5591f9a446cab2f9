"""Starts the microphones and speakers, keeps time, and notes what is wrong with them."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Any

from moderator.dialogue.engine.conversation import Conversation
from moderator.problem import Problem
from moderator.settings import Settings
from moderator.speech.events import Event, Notice
from moderator.web.live.live_table import LiveTable
from moderator.web.microphones.in_use import Microphones
from moderator.web.setup.downloads import Downloads


class Stations(Microphones):
    def __init__(
        self, settings: Settings, downloads: Downloads, changed: Callable[[], None]
    ) -> None:
        super().__init__(settings, downloads, changed)
        self.notices: dict[str, Problem] = {}

    def start(self) -> None:
        self.laptop.mute(self._settings.push_to_talk)
        self.laptop.sound.start()
        self._downloads.fetch(self._settings.language)

    async def keep_time(self, tables: Callable[[], Iterable[LiveTable]]) -> None:
        """For every table but those whose tablets keep their own."""

        def conversations() -> list[Conversation[Any]]:
            return [live.conversation for live in tables() if not self.own_station(live)]

        async with asyncio.TaskGroup() as clocks:
            clocks.create_task(self.laptop.keep_time(conversations))
            clocks.create_task(self.keep_watch())

    def is_voiced(self, live: LiveTable) -> bool:
        """Whether the laptop or a tablet reads this table's captions aloud."""
        station = self.serving(live)
        return bool(station and station.sound.can_speak) and not self._settings.captions_only

    def use_new_models(self) -> None:
        self._drop(lambda known: "models" in known or "voice" in known)
        self.laptop.sound.reload()

    def note(self, holder: object, event: Event) -> None:
        super().note(holder, event)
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
