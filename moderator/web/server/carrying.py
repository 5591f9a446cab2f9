"""Carries an open page's updates: by a socket or, where that fails, one request after another."""

import asyncio
import time
from collections.abc import Callable

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.websockets import WebSocket

from moderator.problem import Problem
from moderator.web.server import limits
from moderator.web.server.page import Page
from moderator.web.server.stream import HEARTBEAT_SECONDS, Message, Stream
from moderator.web.server.visit import Visit


async def by_socket(socket: WebSocket, build: Callable[[Visit], Page]) -> None:
    await socket.accept()
    stream = asyncio.create_task(Stream(socket, build, socket.send_json).run())
    # A page sends nothing, so whatever comes from it means that it has gone.
    gone = asyncio.create_task(socket.receive())
    try:
        done, _ = await asyncio.wait((stream, gone), return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        stream.cancel()
        gone.cancel()
        await asyncio.gather(stream, gone, return_exceptions=True)


async def by_polling(request: HTTPConnection, build: Callable[[Visit], Page]) -> JSONResponse:
    pages: dict[tuple[str, str, str], _PolledPage] = request.app.state.polled
    device = request.scope["client"][0]
    key = device, request.url.path, request.query_params["poll"]

    def forget(stream: asyncio.Task[None]) -> None:
        # Not at once, since its last message may not have been asked for yet.
        asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, pages.pop, key)
        # Or asyncio would print its message, which may quote a card.
        if not stream.cancelled():
            stream.exception()

    if key not in pages:
        if sum(each[0] == device for each in pages) >= limits.OPEN_PAGES:
            raise Problem("pages.problems.too_fast")
        pages[key] = _PolledPage(request, build)
        pages[key].stream.add_done_callback(forget)
    return JSONResponse(await pages[key].news())


class _PolledPage:
    """Keeps a page's messages until they are asked for."""

    def __init__(self, request: HTTPConnection, build: Callable[[Visit], Page]) -> None:
        self._unsent: list[Message] = []
        self._has_news, self._asked_at = asyncio.Event(), time.monotonic()
        self.stream = asyncio.create_task(Stream(request, build, self._keep).run())
        self.stream.add_done_callback(lambda _: self._has_news.set())

    async def news(self) -> list[Message]:
        """The stream's heartbeat keeps the wait short."""
        self._asked_at = time.monotonic()
        await self._has_news.wait()
        if self.stream.done():
            self.stream.result()
        else:
            self._has_news.clear()
        news, self._unsent = self._unsent, []
        return news

    async def _keep(self, message: Message) -> None:
        if time.monotonic() > self._asked_at + 2 * HEARTBEAT_SECONDS:
            raise ConnectionError
        self._unsent.append(message)
        self._has_news.set()
