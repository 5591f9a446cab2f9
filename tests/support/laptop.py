"""The real server, as a process, or in a thread with 127.0.0.2 as the local network."""

import asyncio
import os
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

from moderator.settings import load_settings
from moderator.speech.events import Answered, Heard, Transcript
from moderator.web.server.serving import Server, take_port
from tests.support.terminal import NO_DEVICES

COMMAND = [sys.executable, "-m", "moderator"]
NETWORK = "127.0.0.2"
TOKEN = "host-token-of-24-letters"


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


class Laptop:
    def __init__(self, addresses=(NETWORK,)):
        self.port, self.addresses = 0, list(addresses)

    def __enter__(self):
        listener, ready = take_port(self.port, or_another=False), threading.Event()
        self.port = listener.getsockname()[1]

        async def serve():
            self._loop, self._task = asyncio.get_running_loop(), asyncio.current_task()
            self.server = Server(load_settings(), TOKEN, listener, lambda: self.addresses)
            self._loop.call_soon(ready.set)
            with suppress(asyncio.CancelledError):
                await self.server.run()

        self._thread = threading.Thread(target=lambda: asyncio.run(serve()))
        self._thread.start()
        assert ready.wait(30)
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
