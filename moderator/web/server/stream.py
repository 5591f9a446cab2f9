"""Keeps one open page up to date. It sends only what has changed for that page's own audience."""

import asyncio
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from starlette.websockets import WebSocket, WebSocketDisconnect

from moderator.language import Language
from moderator.problem import Problem
from moderator.web.live.live_table import LiveTable
from moderator.web.server.guard import LOOPBACK
from moderator.web.server.rendering import render
from moderator.web.server.visit import Gone, Page, Visit, whole_number

PULSE_SECONDS = 0.12
# A page that hears nothing for longer than twice this connects again.
HEARTBEAT_SECONDS = 5.0
MOST_MISSED_LINES = 5


@dataclass(frozen=True)
class PagePart:
    # It is drawn again only when this has changed.
    version: object
    draw: Callable[[], str]


@dataclass
class PageInParts(Page):
    """While its version stays the same, only the parts that changed are drawn and sent."""

    version: object = None
    # What is inside each element, by its id.
    parts: Mapping[str, PagePart] = field(default_factory=dict)


class Stream:
    def __init__(self, socket: WebSocket, build: Callable[[Visit], Page]) -> None:
        self._socket, self._build = socket, build
        self._wake = asyncio.Event()
        self._sent: dict[str, object] = {}
        self._sent_at = 0.0
        self._drawn: Page | None = None
        self._last_line: int | None = None

    async def run(self) -> None:
        await self._socket.accept()
        # A page sends nothing, so whatever comes from it means that it has gone.
        tasks = [asyncio.create_task(each) for each in (self._follow(), self._until_closed())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            with suppress(WebSocketDisconnect, OSError):
                done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _until_closed(self) -> None:
        await self._socket.receive()

    async def _follow(self) -> None:
        try:
            page = first = self._build(Visit(self._socket))
            with self._attending(page):
                while page.live is first.live and page.template == first.template:
                    await self._send_changes(page)
                    self._wake.clear()
                    page = self._build(Visit(self._socket))
            await self._socket.send_json({"go": ""})
        except Gone as gone:
            await self._leave(gone)
        except Problem:
            await self._socket.send_json({"go": ""})
        await self._socket.close()

    async def _leave(self, gone: Gone) -> None:
        page, tables = self._drawn, Visit(self._socket).app.tables
        is_closed = page and page.live and page.live.number not in tables
        # A phone that is cut off would get the browser's error page if it reloaded.
        if page and not gone.instead and (is_closed or self._is_cut_off()):
            await self._wait_while_closed(page)
        if not self._is_cut_off():
            await self._socket.send_json({"go": gone.instead})

    async def _wait_while_closed(self, page: Page) -> None:
        """Says so in the table's language, and stays until the link opens something again."""
        language = page.language
        values = {"text": language.say("pages.gone.link"), "waits": True}
        closed = Page("frame/message", language, language.say("pages.gone.closed"), values)
        with Visit(self._socket).app.changes.watched_by(self._wake):
            while True:
                self._wake.clear()
                await self._send_changes(closed)
                with suppress(Gone, Problem):
                    self._build(Visit(self._socket))
                    return

    def _is_cut_off(self) -> bool:
        address, _ = self._socket.scope["server"]
        return address != LOOPBACK and not Visit(self._socket).app.tables.serves_phones

    async def _send_changes(self, page: Page) -> None:
        """The page, and then its pulse until it is out of date."""
        if Visit(self._socket).app.has_quit:
            page = _after_quitting(page.language, is_host="host" in self._socket.path_params)
        update = {"title": page.title, "news": page.news} | _pulse(page)
        events = self._new_lines(page.live) if page.live else {}
        before, self._drawn = self._drawn, page
        if (parts := _changed_parts(before, page)) is None:
            update["html"] = render(page, whole=False)
        elif parts:
            events["parts"] = parts
            # The page no longer shows the HTML that was last sent whole.
            self._sent.pop("html", None)
        await self._send(update, events)
        while not self._wake.is_set():
            with suppress(TimeoutError):
                async with asyncio.timeout(PULSE_SECONDS if page.pulse else HEARTBEAT_SECONDS):
                    await self._wake.wait()
                    return
            await self._send(_pulse(page), {})

    async def _send(self, state: dict[str, object], events: dict[str, object]) -> None:
        changed = {key: value for key, value in state.items() if self._sent.get(key) != value}
        if changed or events or time.monotonic() - self._sent_at >= HEARTBEAT_SECONDS:
            self._sent |= changed
            self._sent_at = time.monotonic()
            await self._socket.send_json(changed | events)

    def _new_lines(self, live: LiveTable) -> dict[str, object]:
        captions = live.conversation.captions
        if self._last_line is None:
            opening, _, number = self._socket.query_params.get("after", "").rpartition(".")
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

    @contextmanager
    def _attending(self, page: Page) -> Iterator[None]:
        def count(step: int) -> None:
            if page.live and page.seat is not None:
                page.live.online[page.seat] += step
                page.live.changed()

        count(+1)
        try:
            changes = page.changes or Visit(self._socket).app.changes
            # Pages are drawn one after another, and the players' own come first.
            with changes.watched_by(self._wake, can_wait=page.seat is None):
                yield
        finally:
            count(-1)


def _after_quitting(language: Language, is_host: bool) -> Page:
    title, text = (
        language.say(f"pages.quit.{key}") for key in ("title", "host" if is_host else "others")
    )
    values = {"text": text, "waits": True, "has_quit": True}
    return Page("frame/message", language, title, values, news=text)


def _changed_parts(before: Page | None, page: Page) -> dict[str, str] | None:
    """None if the whole page has to be drawn."""
    if not (isinstance(before, PageInParts) and isinstance(page, PageInParts)):
        return None
    if (before.version, before.parts.keys()) != (page.version, page.parts.keys()):
        return None
    parts = page.parts.items()
    return {name: part.draw() for name, part in parts if part.version != before.parts[name].version}


def _pulse(page: Page) -> dict[str, object]:
    pulse = page.pulse() if page.pulse else {}
    if page.live and (timer := page.live.conversation.timer):
        running = not page.live.conversation.paused
        pulse["timer"] = [round(timer.left_seconds, 1), timer.total_seconds, running]
    else:
        pulse["timer"] = []
    return pulse
