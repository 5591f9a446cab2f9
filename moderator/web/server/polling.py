"""A page's updates by one request after another, for a browser whose socket fails."""

import asyncio
import time
from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Message
from starlette.websockets import WebSocket

from moderator.problem import Problem
from moderator.web.server import limits
from moderator.web.server.stream import HEARTBEAT_SECONDS, Stream
from moderator.web.server.visit import Page, Visit

# A page that has not asked for this long has gone.
GONE_SECONDS = 2 * HEARTBEAT_SECONDS


class _PolledPage:
    """Stands in for the socket, and keeps what is sent until it is asked for."""

    def __init__(self, request: Request, build: Callable[[Visit], Page]) -> None:
        self._unsent: list[str] = []
        self._has_news = asyncio.Event()
        self._asked_at, self._has_connected = time.monotonic(), False
        socket = WebSocket({**request.scope, "type": "websocket"}, self._receive, self._send)
        self.stream = asyncio.create_task(Stream(socket, build).run())
        self.stream.add_done_callback(lambda _: self._has_news.set())

    async def news(self) -> str:
        """A list in JSON. The stream's heartbeat keeps the wait short."""
        self._asked_at = time.monotonic()
        await self._has_news.wait()
        if self.stream.done():
            self.stream.result()
        else:
            self._has_news.clear()
        news, self._unsent = self._unsent, []
        return f"[{','.join(news)}]"

    async def _receive(self) -> Message:
        if not self._has_connected:
            self._has_connected = True
            return {"type": "websocket.connect"}
        while (seconds := self._asked_at + GONE_SECONDS - time.monotonic()) > 0:
            await asyncio.sleep(seconds)
        return {"type": "websocket.disconnect", "code": 1001}

    async def _send(self, message: Message) -> None:
        if message["type"] == "websocket.send":
            self._unsent.append(message["text"])
            self._has_news.set()


class Polling:
    def __init__(self) -> None:
        # By the device, the page's path and the name that the page has given itself.
        self._pages: dict[tuple[str, str, str], _PolledPage] = {}

    async def answer(self, request: Request, build: Callable[[Visit], Page]) -> Response:
        device = request.scope["client"][0]
        key = device, request.url.path, request.query_params["poll"]
        if key not in self._pages:
            if sum(each[0] == device for each in self._pages) >= limits.OPEN_PAGES:
                raise Problem("pages.problems.too_fast")
            page = self._pages[key] = _PolledPage(request, build)
            page.stream.add_done_callback(lambda stream: self._forget(key, stream))
        return Response(await self._pages[key].news(), media_type="application/json")

    def _forget(self, key: tuple[str, str, str], stream: asyncio.Task[None]) -> None:
        # Not at once, since its last message may not have been asked for yet.
        asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self._pages.pop, key)
        # Or asyncio would print its message, which may quote a card.
        if not stream.cancelled():
            stream.exception()
