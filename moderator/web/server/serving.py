"""Serves the pages: on loopback always, and on the local network only while phones are on."""

import asyncio
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import uvicorn

from moderator.problem import Problem
from moderator.settings import Settings
from moderator.web.server import limits, rendering
from moderator.web.server.app import make_app
from moderator.web.server.certificate import certificate_for
from moderator.web.server.guard import LOOPBACK
from moderator.web.server.network import listening_socket, local_addresses
from moderator.web.server.state import AppState
from moderator.web.setup.voice_start import VoiceStart

SPARE_PORTS = 20
# The laptop may join a network, or wake up on another.
LOOK_AGAIN_SECONDS = 5.0


def take_port(port: int, or_another: bool, address: str = LOOPBACK) -> socket.socket:
    cause = ""
    for each in range(port, min(2**16, port + (SPARE_PORTS if or_another else 1))):
        try:
            return listening_socket(address, each)
        except OSError as error:
            cause = error.strerror or ""
    raise Problem("pages.problems.port", port=port, cause=cause)


class _Listener(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        # There are several of these, and Ctrl+C is for the whole program.
        yield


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
        self._port: int = listener.getsockname()[1]
        # By address: for plain HTTP, and on the local network for HTTPS too.
        self._listeners: dict[str, list[_Listener]] = {}
        self._ports: dict[str, int] = {}
        self._secure_ports: dict[str, int] = self._routes.state.secure_ports
        self._tasks: set[asyncio.Task[None]] = set()
        self._listen(LOOPBACK, listener)

    async def run(self) -> None:
        """Until it is cancelled."""
        app = self.app
        if task := asyncio.current_task():
            app.stop = task.cancel
        clock = asyncio.create_task(app.stations.keep_time(app.tables.values))
        by_voice = asyncio.create_task(VoiceStart(self._routes).run())
        try:
            app.begin()
            await asyncio.to_thread(rendering.warm_up)
            while not clock.done():
                self._listen_again()
                await asyncio.wait([clock], timeout=LOOK_AGAIN_SECONDS)
            clock.result()
        finally:
            clock.cancel()
            by_voice.cancel()
            for address in list(self._listeners):
                self._stop(address)
            await asyncio.gather(*self._tasks, return_exceptions=True)
            app.close()

    def _listen_again(self) -> None:
        tables, live_tables = self.app.tables, self.app.live_tables
        is_needed = tables.serves_phones or any(live.links.microphone for live in live_tables)
        wanted = self._find_addresses() if is_needed else []
        for address in self._listeners.keys() - {LOOPBACK, *wanted}:
            self._stop(address)
        for address in set(wanted) - self._listeners.keys():
            with suppress(Problem):
                # Another program may hold the laptop's own port on this network.
                listener = take_port(self._port, or_another=True, address=address)
                self._ports[address] = listener.getsockname()[1]
                self._listen(address, listener)
        for address in self._listeners.keys() - {LOOPBACK, *self._secure_ports}:
            # Typing works without it, and the page that leads there says that it is missing.
            with suppress(OSError, Problem):
                self._listen_securely(address)
        addresses = [f"{each}:{self._ports[each]}" for each in wanted if each in self._listeners]
        if addresses != self.app.addresses:
            self.app.addresses = addresses
            self.app.changed()

    def _listen_securely(self, address: str) -> None:
        """The port is the same each time, since a browser may warn again for another."""
        certificate = certificate_for(address)
        beyond = SPARE_PORTS if self._port + 2 * SPARE_PORTS <= 2**16 else -SPARE_PORTS
        listener = take_port(self._port + beyond, or_another=True, address=address)
        self._secure_ports[address] = listener.getsockname()[1]
        self._listen(address, listener, certificate)

    def _listen(
        self, address: str, listener: socket.socket, certificate: Path | None = None
    ) -> None:
        config = uvicorn.Config(
            self._routes,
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
        server = _Listener(config)
        task = asyncio.create_task(server.serve([listener]))
        self._listeners.setdefault(address, []).append(server)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _stop(self, address: str) -> None:
        self._secure_ports.pop(address, None)
        for server in self._listeners.pop(address):
            server.should_exit = True
            # At once, since the next game may want the port before the server has wound down.
            for accepting in server.servers if server.started else ():
                accepting.close()
