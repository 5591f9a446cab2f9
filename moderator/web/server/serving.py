"""Serves the pages: on loopback always, and on the local network only while phones are on."""

import asyncio
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from moderator.problem import Problem
from moderator.settings import Settings
from moderator.web.server import limits, rendering
from moderator.web.server.app import make_app
from moderator.web.server.certificate import certificate_for
from moderator.web.server.guard import LOOPBACK
from moderator.web.server.network import local_addresses
from moderator.web.server.state import AppState
from moderator.web.setup.voice_start import VoiceStart

SPARE_PORTS = 20
# The laptop may join a network, or wake up on another.
LOOK_AGAIN_SECONDS = 5.0


def take_port(port: int, or_another: bool, address: str = LOOPBACK) -> socket.socket:
    cause = ""
    for each in range(port, min(2**16, port + (SPARE_PORTS if or_another else 1))):
        try:
            bound = socket.create_server((address, each), backlog=256)
        except OSError as error:
            cause = (error.strerror or "").partition(" (while")[0]
        else:
            # Its connections inherit this. Without it, a small reply can wait 40 ms.
            bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return bound
    raise Problem("pages.problems.port", port=port, cause=cause)


class _Listener(uvicorn.Server):
    """Serves one port of one address."""

    def __init__(self, routes: ASGIApp, bound: socket.socket, certificate: Path | None) -> None:
        config = uvicorn.Config(
            routes,
            ssl_certfile=certificate,
            ws="wsproto",
            ws_max_size=1024,
            ws_per_message_deflate=False,
            lifespan="off",
            # A log would hold the links' tokens.
            log_level="critical",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=limits.CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)
        self.port: int = bound.getsockname()[1]
        self.task = asyncio.create_task(self.serve([bound]))

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        # There are several of these, and Ctrl+C is for the whole program.
        yield

    def stop(self) -> None:
        self.should_exit = True
        # At once, since the next game may want the port before the server has wound down.
        for accepting in self.servers if self.started else ():
            accepting.close()

    def close(self) -> None:
        """At the program's end, when no page has anything more to learn."""
        self.stop()
        self.task.cancel()
        for connection in list(self.server_state.connections):
            connection.transport.abort()


class Server:
    """Make it inside the event loop."""

    def __init__(
        self,
        settings: Settings,
        token: str,
        listener: socket.socket,
        find_addresses: Callable[[], list[str]] = local_addresses,
    ) -> None:
        self.app = AppState(settings, token)
        self.app.listen_again = self._listen_again
        self._routes, self._find_addresses = make_app(self.app), find_addresses
        self._own = _Listener(self._routes, listener, None)
        # On the local network, by address.
        self._plain: dict[str, _Listener] = {}
        self._secure: dict[str, _Listener] = {}

    async def run(self) -> None:
        """Until it is cancelled."""
        app = self.app
        if task := asyncio.current_task():
            app.stop = task.cancel
        clock = asyncio.create_task(app.stations.keep_time(app.tables.values))
        by_voice = asyncio.create_task(VoiceStart(app).run())
        try:
            app.begin()
            self._listen_again()
            await asyncio.to_thread(rendering.warm_up)
            while not clock.done():
                await asyncio.wait([clock], timeout=LOOK_AGAIN_SECONDS)
                self._listen_again()
            clock.result()
        finally:
            clock.cancel()
            by_voice.cancel()
            for each in (self._own, *self._plain.values(), *self._secure.values()):
                each.close()
            app.close()

    def _listen_again(self) -> None:
        app, port = self.app, self._own.port
        is_needed = app.tables.serves_phones or any(e.links.microphone for e in app.live_tables())
        wanted = self._find_addresses() if is_needed else []
        # The same port each time, since a browser may warn again for another.
        secure_port = port + (SPARE_PORTS if port + 2 * SPARE_PORTS <= 2**16 else -SPARE_PORTS)
        for listeners, first in ((self._plain, port), (self._secure, secure_port)):
            for address in listeners.keys() - wanted:
                listeners.pop(address).stop()
            for address in wanted - listeners.keys():
                # Typing works without HTTPS, and the page that leads there says that it is missing.
                with suppress(OSError, Problem):
                    certificate = certificate_for(address) if listeners is self._secure else None
                    bound = take_port(first, or_another=True, address=address)
                    listeners[address] = _Listener(self._routes, bound, certificate)
        app.secure_ports = {address: each.port for address, each in self._secure.items()}
        addresses = [f"{each}:{self._plain[each].port}" for each in wanted if each in self._plain]
        if addresses != app.addresses:
            app.addresses = addresses
            app.changed()
