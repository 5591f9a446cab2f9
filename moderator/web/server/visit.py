"""One request: whose link it came by, and what its form says."""

from collections.abc import Mapping

from starlette.datastructures import FormData, UploadFile
from starlette.requests import HTTPConnection

from moderator.games.refusal import require
from moderator.web.live.links import same
from moderator.web.live.live_table import LiveTable
from moderator.web.server.page import Page
from moderator.web.server.state import AppState


class Gone(Exception):
    """The link opens nothing. `key` says why, or else the visitor is sent to `instead`."""

    def __init__(self, key: str = "link", instead: str = "") -> None:
        self.key, self.instead = key, instead


class Submission:
    """A form, whether a browser has posted it or a spoken command has filled it in."""

    def __init__(self, app: AppState, form: Mapping[str, str] | None = None) -> None:
        self.app, self.home, self.form = app, app.home, FormData(list((form or {}).items()))
        # A visitor is answered in their table's language, once that is known.
        self.language = app.language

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

    async def upload(self, name: str) -> tuple[str, bytes] | None:
        file = self.form.get(name)
        if isinstance(file, UploadFile) and file.filename:
            return file.filename, await file.read()
        return None


class Visit(Submission):
    def __init__(self, connection: HTTPConnection, is_arrival: bool = False) -> None:
        """An arrival is a page load, and not an open page that is being brought up to date."""
        super().__init__(connection.app.state.app)
        self.connection, self.is_arrival = connection, is_arrival
        self.path: Mapping[str, str] = connection.path_params
        self.query = connection.query_params
        # Tells the pages that this visit's action may have changed.
        self.changed = self.app.changed

    def check_host(self) -> None:
        """Every route does this first, so no page under /host/ can forget to."""
        if "host" in self.path and not same(self.app.token, self.path["host"]):
            raise Gone("host")

    def follow_voice(self) -> None:
        """An open start page or host's page goes where a spoken command has led."""
        app = self.app
        if self.is_arrival or self.connection.url.path == app.host_goes_to:
            app.host_goes_to = ""
        elif app.host_goes_to:
            raise Gone(instead=app.host_goes_to)

    def table(self) -> LiveTable:
        """The one that this link opens. It is looked up each time, since it may have closed."""
        app, path = self.app, self.path
        if "table" in path:
            live, following = app.tables.get(int(path["table"])), app.tables.successors
            if not live and (next_game := app.tables.get(following.get(int(path["table"]), 0))):
                raise Gone(instead=app.url_of(next_game))
        elif "host" in path:
            live = app.practice.live
        else:
            live = next((each for each in app.live_tables() if each.links.opens(path)), None)
        if live is None:
            raise Gone(instead=self.home if "host" in path else "")
        return self.at(live)

    def at(self, live: LiveTable) -> LiveTable:
        self.language, self.changed = live.language, live.changed
        return live

    def table_at_this_moment(self) -> LiveTable:
        """For a form that is about one clue or round."""
        require(self.text("moment") == self.table().moment, "too_late")
        return self.table()

    def table_at_this_question(self) -> LiveTable:
        require(self.text("question") == self.table().question, "too_late")
        return self.table()

    def seat_in(self, live: LiveTable) -> int:
        seat = self.number("seat")
        require(seat in live.view().seating.present, "not_here")
        return seat or 0

    def host_page(self, template: str, title: str, /, **values: object) -> Page:
        return Page(template, self.language, title, values | {"home": self.home, "app": self.app})


def whole_number(text: str) -> int | None:
    text = text.strip()
    return int(text) if text.isdecimal() and len(text) < 10 else None
