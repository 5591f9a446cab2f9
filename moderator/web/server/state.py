"""What one run of the pages holds."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from moderator.dialogue.setup.setting_up import SettingUp
from moderator.language import Language, language_named
from moderator.problem import Problem
from moderator.settings import Settings
from moderator.web.live.live_table import LiveTable
from moderator.web.live.open_tables import OpenTables
from moderator.web.microphones.stations import Stations
from moderator.web.server import limits
from moderator.web.server.changes import Changes
from moderator.web.setup.downloads import Downloads
from moderator.web.setup.greeting import Greeting
from moderator.web.setup.practice import Practice

# Long enough for every open page to be told.
QUIT_SECONDS = 0.7


@dataclass
class Drafts:
    """What the host has pasted, uploaded or made between games."""

    # The name under which the last uploaded word list was kept.
    uploaded_list: str = ""
    # The fields of the class's form as they were last sent, by the day and the laptop's language.
    class_form: dict[tuple[date, str], list[tuple[str, str]]] = field(default_factory=dict)
    # The start page's form for a table that plays again, by the moment at which it left off.
    next_game: dict[str, dict[str, str]] = field(default_factory=dict)
    # The latest kits' pages, by the token in their address.
    kits: dict[str, str] = field(default_factory=dict)


class AppState:
    """Make it inside the event loop that owns the games."""

    def __init__(self, settings: Settings, token: str) -> None:
        self.settings, self.token, self.home = settings, token, f"/host/{token}"
        self.changes = Changes()
        # The server fills these in: where phones reach the laptop, best first, each address's
        # port for HTTPS, the way to make it look again, and the way to stop it.
        self.addresses: list[str] = []
        self.secure_ports: dict[str, int] = {}
        self.listen_again: Callable[[], None] = lambda: None
        self.stop: Callable[[], object] = lambda: None
        self.wrong_codes = limits.Allowance(*limits.WRONG_CODES)
        self.downloads = Downloads(self.changed, lambda: self.stations.use_new_models())
        self.stations: Stations = Stations(settings, self.downloads, self.changed, self.live_tables)
        self.tables = OpenTables(settings, self.stations, self.changed, lambda: self.listen_again())
        self.drafts = Drafts()
        # It has the laptop's microphone while no table has.
        self.setting_up: SettingUp | None = None
        # The page that a spoken command has led to, until the host's browser gets there.
        self.host_goes_to = ""
        # Whether the start page showed its welcome when it was last opened.
        self.is_welcoming = False
        self.greeting = Greeting()
        self.practice = Practice(settings, self.stations, self.changed)
        self.has_quit = False

    @property
    def language(self) -> Language:
        return language_named(self.settings.language)

    @property
    def is_voiced(self) -> bool:
        return self.stations.laptop.sound.can_speak and not self.settings.captions_only

    def live_tables(self) -> list[LiveTable]:
        """The open tables, and the practice turn's."""
        return [*self.tables.values(), *filter(None, [self.practice.live])]

    def url_of(self, live: LiveTable) -> str:
        return f"{self.home}/table/{live.number}"

    def send_host_to(self, url: str) -> None:
        self.host_goes_to = url
        self.changed()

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

    def quit(self) -> None:
        self.has_quit = True
        self.stations.laptop.sound.hush()
        asyncio.get_running_loop().call_later(QUIT_SECONDS, self.stop)

    def close(self) -> None:
        self.practice.close()
        self.stations.close()
        self.tables.close()
