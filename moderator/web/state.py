"""What one run of the pages holds."""

from collections.abc import Callable
from contextlib import suppress

from moderator.dialogue.setting_up import SettingUp
from moderator.language import Language, language
from moderator.problem import Problem
from moderator.settings import Settings
from moderator.web.changes import Changes
from moderator.web.downloads import Downloads
from moderator.web.drafts import Drafts
from moderator.web.open_tables import OpenTables
from moderator.web.stations import Stations


class AppState:
    """Make it inside the event loop that owns the games."""

    def __init__(self, settings: Settings, token: str) -> None:
        self.settings, self.token = settings, token
        self.changes = Changes()
        # Where phones reach the laptop, best first, and the way to make the server look again.
        self.addresses: list[str] = []
        self.listen_again: Callable[[], None] = lambda: None
        self.downloads = Downloads(self.changed, lambda: self.stations.use_new_models())
        self.stations: Stations = Stations(settings, self.downloads, self.changed)
        self.tables = OpenTables(settings, self.stations, self.changed, lambda: self.listen_again())
        self.drafts = Drafts()
        # It has the laptop's microphone while no table has.
        self.setting_up: SettingUp | None = None
        # The page that a spoken command has led to, until the host's browser gets there.
        self.host_goes_to = ""

    @property
    def language(self) -> Language:
        return language(self.settings.language)

    def begin(self) -> None:
        self.stations.start()
        with suppress(Problem):
            self.tables.reopen()

    def changed(self) -> None:
        """Every open page may be out of date."""
        self.changes.announce()
        self.tables.moves.announce()
        for live in self.tables.values():
            live.changes.announce()

    def save_settings(self) -> None:
        """They hold for this run even if they cannot be saved."""
        try:
            self.settings.save()
        except Problem as problem:
            self.stations.notices[problem.key] = problem

    def close(self) -> None:
        self.stations.close()
        self.tables.close()
