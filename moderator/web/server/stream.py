"""Keeps one open page up to date. It sends only what has changed for that page's own audience."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.requests import HTTPConnection
from starlette.websockets import WebSocketDisconnect

from moderator.problem import Problem
from moderator.web.live.live_table import LiveTable
from moderator.web.server.page import Page, message_page
from moderator.web.server.rendering import render
from moderator.web.server.visit import Gone, Visit, whole_number

PULSE_SECONDS = 0.12
# A page that hears nothing for longer than twice this connects again.
HEARTBEAT_SECONDS = 5.0
MOST_MISSED_LINES = 5
Message = dict[str, object]


class Stream:
    def __init__(
        self,
        connection: HTTPConnection,
        build: Callable[[Visit], Page],
        send: Callable[[Message], Awaitable[None]],
    ) -> None:
        self._connection, self._build, self._deliver = connection, build, send
        self._app = Visit(connection).app
        self._wake = asyncio.Event()
        self._sent: Message = {}
        self._sent_at = 0.0
        self._drawn: Page | None = None
        self._last_line: int | None = None

    async def run(self) -> None:
        """Until the page has gone, or has been given its last message."""
        with suppress(WebSocketDisconnect, OSError):
            last: Message = {"go": ""}
            try:
                await self._follow()
            except Gone as gone:
                last["go"] = gone.instead
                # A phone would get the browser's error page if it reloaded after phones went off.
                if self._drawn and not gone.instead:
                    last = self._closed("gone.closed", f"gone.{gone.key}", gone.key == "link")
            except Problem:
                # The reloaded page says what is wrong.
                pass
            if self._app.has_quit:
                whom = "host" if "host" in self._connection.path_params else "others"
                last = self._closed("quit.title", f"quit.{whom}", waits=True)
            await self._deliver(last)

    def _closed(self, title: str, key: str, waits: bool) -> Message:
        """In the language that the page had."""
        language = self._drawn.language if self._drawn else self._app.language
        text = language.say(f"pages.{key}")
        page = message_page(language, title, text, waits, may_join=not self._app.has_quit)
        return {"title": page.title, "html": render(page, whole=False), "news": text, "ends": True}

    def _page(self) -> Page:
        self._wake.clear()
        visit = Visit(self._connection)
        visit.check_host()
        return self._build(visit)

    async def _follow(self) -> None:
        page = first = self._page()
        live, seat, changes = page.live, page.seat, page.changes or self._app.changes
        if live and seat is not None:
            live.count_online(seat, +1)
        try:
            # Pages are drawn one after another, and the players' own come first.
            with changes.watched_by(self._wake, can_wait=seat is None):
                while page.live is live and page.template == first.template:
                    if self._app.has_quit:
                        return
                    await self._show(page)
                    page = self._page()
        finally:
            if live and seat is not None:
                live.count_online(seat, -1)

    async def _show(self, page: Page) -> None:
        """The page, and then its pulse until it is out of date."""
        state = {"title": page.title, "news": page.news} | _pulse(page)
        events = self._new_lines(page.live) if page.live else {}
        before, self._drawn = self._drawn, page
        if not (before and page.version and page.version == before.version):
            state["html"] = render(page, whole=False)
        elif ids := [id for id, it in page.parts.items() if it.version != before.parts[id].version]:
            events["parts"] = {id: page.parts[id].draw() for id in ids}
            # The page no longer shows the HTML that was last sent whole.
            self._sent.pop("html", None)
        await self._send(state, events)
        while not self._wake.is_set():
            try:
                async with asyncio.timeout(PULSE_SECONDS if page.pulse else HEARTBEAT_SECONDS):
                    await self._wake.wait()
            except TimeoutError:
                await self._send(_pulse(page), {})

    async def _send(self, state: Message, events: Message) -> None:
        changed = {key: value for key, value in state.items() if self._sent.get(key) != value}
        if changed or events or time.monotonic() - self._sent_at >= HEARTBEAT_SECONDS:
            self._sent |= changed
            self._sent_at = time.monotonic()
            await self._deliver(changed | events)

    def _new_lines(self, live: LiveTable) -> Message:
        captions = live.conversation.captions
        if self._last_line is None:
            opening, _, number = self._connection.query_params.get("after", "").rpartition(".")
            seen = (whole_number(number) or 0) if opening == live.opening else 0
            self._last_line = max(seen, captions.count - MOST_MISSED_LINES)
            self._sent["from"] = live.current_from
        lines = [(n, line.text, line.aloud) for n, line in captions.recent if n > self._last_line]
        self._last_line = captions.count
        if not lines and self._sent["from"] == live.current_from:
            return {}
        self._sent["from"] = live.current_from
        after = f"{live.opening}.{self._last_line}"
        return {"lines": lines, "from": live.current_from, "after": after}


def _pulse(page: Page) -> Message:
    time_left = []
    if page.live and (timer := page.live.conversation.timer):
        is_running = not page.live.conversation.paused
        time_left = [round(timer.left_seconds, 1), timer.total_seconds, is_running]
    return (page.pulse() if page.pulse else {}) | {"timer": time_left}
