"""The laptop's microphone and speaker: which table has them, and what is wrong with them."""

from collections.abc import Callable

from moderator.dialogue.station import Station
from moderator.problem import Problem
from moderator.settings import Settings
from moderator.speech.events import Event, Notice
from moderator.web.downloads import Downloads
from moderator.web.live_table import LiveTable


class Stations:
    def __init__(
        self, settings: Settings, downloads: Downloads, changed: Callable[[], None]
    ) -> None:
        self._settings, self._downloads, self._changed = settings, downloads, changed
        self.laptop = Station(settings, self._note)
        self.notices: dict[str, Problem] = {}

    def start(self) -> None:
        self.laptop.mute(self._settings.push_to_talk)
        self.laptop.sound.start()
        self._downloads.fetch(self._settings.language)

    def give_laptop(self, live: LiveTable) -> None:
        if self.laptop.holder:
            self.laptop.holder.captions.heard = False
        live.conversation.captions.heard = True
        self.laptop.give(live.conversation)
        self._downloads.fetch(live.language.code)
        self._changed()

    def release(self, live: LiveTable) -> None:
        if self.has_laptop(live):
            self.laptop.give(None)

    def has_laptop(self, live: LiveTable) -> bool:
        return self.laptop.holder is live.conversation

    def is_voiced(self, live: LiveTable) -> bool:
        """Whether the laptop reads this table's captions aloud."""
        speaks = self.laptop.sound.can_speak and not self._settings.captions_only
        return speaks and self.has_laptop(live)

    def use_new_models(self) -> None:
        self._drop(lambda known: "models" in known or "voice" in known)
        self.laptop.sound.reload()

    def close(self) -> None:
        self.laptop.close()

    def _note(self, event: Event) -> None:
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
