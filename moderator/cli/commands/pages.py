"""Bare `moderator`: serves the pages, and opens the host's."""

import asyncio
import signal
import socket
import time
import webbrowser
from contextlib import suppress
from dataclasses import replace
from threading import Thread

import click

from moderator.language import language_named
from moderator.settings import Settings, load_settings
from moderator.web.server.host_link import USUAL_PORT, HostLink, last_link, only_copy
from moderator.web.server.loop import new_loop
from moderator.web.server.serving import Server, take_port


def serve(port: int | None, browser: bool) -> None:
    settings, link = load_settings(), last_link()

    def show(key: str) -> None:
        click.echo(language_named(settings.language).say(f"pages.command.{key}", url=link.url))
        if browser:
            # A browser that was not yet running may not return until it is closed.
            opening = Thread(target=webbrowser.open, args=[link.url], daemon=True)
            opening.start()
            opening.join(2 if key == "running" else 0)

    with only_copy() as alone:
        if not alone:
            # After two double-clicks at once, the other copy has yet to note its link.
            time.sleep(0.3)
            link = last_link()
            show("running")
            return
        listener = take_port(USUAL_PORT if port is None else port, or_another=port is None)
        link = replace(link, port=listener.getsockname()[1])
        link.save()
        show("ready")
        with (
            suppress(KeyboardInterrupt, asyncio.CancelledError),
            asyncio.Runner(loop_factory=new_loop) as runner,
        ):
            runner.run(_run(settings, link, listener))


async def _run(settings: Settings, link: HostLink, listener: socket.socket) -> None:
    serving = asyncio.create_task(Server(settings, link.token, listener).run())
    # Windows has no such handlers.
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
    await serving
