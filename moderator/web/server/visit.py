"""One request: whose link it came by, and what its form says."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from starlette.datastructures import FormData, UploadFile
from starlette.requests import HTTPConnection, Request

from moderator.games.refusal import require
from moderator.language import Language
from moderator.web.live.links import same
from moderator.web.live.live_table import LiveTable
from moderator.web.server.changes import Changes
from moderator.web.server.state import AppState


class Gone(Exception):
    """The link opens nothing. `key` says why, or else the visitor is sent to `instead`."""

    def __init__(self, key: str = "link", instead: str = "") -> None:
        self.key, self.instead = key, instead


@dataclass
class Page:
    template: str
    language: Language
    title: str
    values: Mapping[str, object] = field(default_factory=dict)
    # What makes it out of date.
    changes: Changes | None = None
    # The table whose captions and timer it follows, and the seat whose phone it is.
    live: LiveTable | None = None
    seat: int | None = None
    # For the live region, whenever it changes.
    news: str = ""
    # What changes too often to redraw the page for: the microphone's level, say.
    pulse: Callable[[], dict[str, object]] | None = None

    @property
    def name(self) -> str:
        return self.template.rpartition("/")[2]


class Visit:
    def __init__(self, connection: HTTPConnection, form: FormData | None = None) -> None:
        self.connection, self.form = connection, form or FormData()
        self.app: AppState = connection.app.state.app
        self.path: Mapping[str, str] = connection.path_params
        # A visitor is answered in their table's language, once that is known.
        self.language = self.app.language
        self.home = f"/host/{self.app.token}"

    @property
    def is_arrival(self) -> bool:
        """A page load, and not an open page that is being brought up to date."""
        return isinstance(self.connection, Request)

    def as_host(self) -> AppState:
        if not same(self.app.token, self.path["host"]):
            raise Gone("host")
        return self.app

    def follow_voice(self) -> None:
        """An open start page or host's page goes where a spoken command has led."""
        app = self.as_host()
        if self.is_arrival or self.connection.url.path == app.host_goes_to:
            app.host_goes_to = ""
        elif app.host_goes_to:
            raise Gone(instead=app.host_goes_to)

    def hosted_table(self) -> LiveTable:
        live = self.as_host().tables.get(int(self.path["number"]))
        if live is None:
            raise Gone(instead=self.home)
        return self.at(live)

    def table_where(self, matches: Callable[[LiveTable], bool]) -> LiveTable:
        for live in self.app.live_tables:
            if matches(live):
                return self.at(live)
        raise Gone

    def at(self, live: LiveTable) -> LiveTable:
        self.language = live.language
        return live

    def table_url(self, live: LiveTable) -> str:
        return f"{self.home}/table/{live.number}"

    def host_page(self, template: str, title: str, /, **values: object) -> Page:
        app = self.as_host()
        values |= {"home": self.home, "app": app}
        return Page(template, self.language, title, values, app.changes)

    def text(self, name: str) -> str:
        value = self.form.get(name, "")
        return value if isinstance(value, str) else ""

    def texts(self, name: str) -> list[str]:
        return [each for each in self.form.getlist(name) if isinstance(each, str)]

    def fields(self, group: str) -> dict[str, str]:
        """Those that are named GROUP:KEY, by their keys."""
        names = (name for name in self.form if name.startswith(f"{group}:"))
        return {name.removeprefix(f"{group}:"): self.text(name) for name in names}

    def number(self, name: str) -> int | None:
        return whole_number(self.text(name))

    def seat_in(self, live: LiveTable) -> int:
        seat = self.number("seat")
        require(seat in live.view().seating.present, "not_here")
        return seat or 0

    def require_moment(self, live: LiveTable) -> None:
        require(self.text("moment") == live.moment, "too_late")

    def require_question(self, live: LiveTable) -> None:
        require(self.text("question") == live.question, "too_late")

    async def upload(self, name: str) -> tuple[str, bytes] | None:
        file = self.form.get(name)
        if isinstance(file, UploadFile) and file.filename:
            return file.filename, await file.read()
        return None


def whole_number(text: str) -> int | None:
    text = text.strip()
    return int(text) if text.isdecimal() and len(text) < 10 else None
