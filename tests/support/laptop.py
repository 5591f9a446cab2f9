"""The real server, as a process, or in a thread with 127.0.0.2 as the local network."""

import asyncio
import os
import socket
import subprocess
import sys
import threading
import weakref
from contextlib import contextmanager, suppress
from itertools import count

from moderator.problem import Problem
from moderator.settings import load_settings
from moderator.speech.events import Answered, Heard, Transcript
from moderator.web.server.serving import SPARE_PORTS, Server, take_port
from tests.support.sound_card import wait_until
from tests.support.terminal import NO_DEVICES

COMMAND = [sys.executable, "-m", "moderator"]
NETWORK = "127.0.0.2"
TOKEN = "host-token-of-24-letters"
_RUNS = count(os.getpid())


@contextmanager
def serving(command, devices=NO_DEVICES, **env):
    """Gives the host's link."""
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | devices | env
    ) as process:
        try:
            yield next(line.strip() for line in process.stdout if line.startswith("http://"))
        finally:
            process.terminate()
    assert process.returncode == 0


def _reserve_ports():
    """The first of a run of ports that no other test takes, and the socket that keeps it so.

    They lie below those that the system hands out, so none is lost while a laptop restarts.
    """
    run = 2 * SPARE_PORTS + 1
    for _ in range(250):
        first, claim = 20000 + run * (next(_RUNS) % 250), socket.socket()
        try:
            claim.bind(("127.0.0.1", first + run - 1))
            take_port(first, or_another=False).close()
            return first, claim
        except (OSError, Problem):
            claim.close()
    raise AssertionError("no ports are free")


class Laptop:
    def __init__(self, addresses=(NETWORK,)):
        self.addresses = list(addresses)
        self.port, claim = _reserve_ports()
        weakref.finalize(self, claim.close)

    def __enter__(self):
        listener, ready = take_port(self.port, or_another=False), threading.Event()

        async def serve():
            self._loop, self._task = asyncio.get_running_loop(), asyncio.current_task()
            self.server = Server(load_settings(), TOKEN, listener, lambda: self.addresses)
            self._loop.call_soon(ready.set)
            with suppress(asyncio.CancelledError):
                await self.server.run()

        self._thread = threading.Thread(target=lambda: asyncio.run(serve()))
        self._thread.start()
        assert ready.wait(30)
        # Or the notice that there is no sound would move a page's buttons, and add a caption.
        wait_until(lambda: not self.app.stations.laptop.sound.loading)
        return self

    def __exit__(self, *_):
        if self.is_running:
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join()

    @property
    def is_running(self):
        return self._thread.is_alive()

    @contextmanager
    def switched_off(self):
        self.__exit__()
        try:
            yield
        finally:
            self.__enter__()

    @property
    def origin(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def network(self):
        return f"http://{NETWORK}:{self.port}"

    @property
    def home(self):
        return f"{self.origin}/host/{TOKEN}"

    @property
    def app(self):
        return self.server.app

    @property
    def live(self):
        """The table that was opened last."""
        return list(self.app.tables.values())[-1]

    def do(self, act, *arguments):
        """In the loop that owns the games."""

        async def call():
            return act(*arguments)

        return asyncio.run_coroutine_threadsafe(call(), self._loop).result()

    def hears(self, text, *alternatives):
        """What the microphone would report."""
        conversation = self.live.conversation
        ticket = conversation.listening.ticket
        for event in (Answered(ticket), Heard(ticket, Transcript(text, alternatives))):
            self.do(conversation.hear, event)

    def target(self, live=None):
        live = live or self.live
        return self.do(lambda: live.view(live.view().playing.writers[0]).own.target)
