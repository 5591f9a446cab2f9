"""The `moderator` command."""

import atexit
import importlib
import io
import os
import sys
import threading
from contextlib import suppress

import click

from moderator.cli.remedies import with_remedy
from moderator.language import Language, language_named
from moderator.problem import Problem
from moderator.program import program
from moderator.settings import load_settings

# Each is the function of that name in the module of that name, imported only when it is run.
_COMMANDS = (
    "play",
    "resume",
    "games",
    "export",
    "score",
    "kit",
    "deck",
    "doctor",
    "models",
    "transcribe",
    "demo",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = importlib.import_module(f"moderator.cli.commands.{cmd_name}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Problem as error:
            click.echo(with_remedy(error, _language()), err=True)
            ctx.exit(1)


def _language() -> Language:
    try:
        return language_named(load_settings().language)
    except Problem:
        return language_named()


@click.group(cls=_Commands, invoke_without_command=True)
@click.option("--port", type=click.IntRange(0, 65535), help="Serve the pages on this port.")
@click.option("--no-browser", is_flag=True, help="Only print the host's link.")
@click.pass_context
def moderator(context: click.Context, port: int | None, no_browser: bool) -> None:
    """An offline voice moderator for Cluesome and duplicate-clue cancellation.

    Without a command, it opens its pages in your browser.
    """
    if context.invoked_subcommand is None:
        from moderator.cli.commands.pages import serve

        serve(port, browser=not no_browser)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Names and guesses are in any script, whatever the console's code page.
            stream.reconfigure(encoding="utf-8", errors="replace")
    status = 1
    # Registered first, so that it runs after the devices and voices have been closed.
    atexit.register(lambda: abandon_threads(status))
    try:
        moderator(prog_name=program())
    except SystemExit as leaving:
        status = leaving.code if isinstance(leaving.code, int) else int(bool(leaving.code))
        raise


def abandon_threads(status: int) -> None:
    """Python's own exit aborts under a model that is loading, and to wait would take seconds."""
    if threading.active_count() > 1:
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(status)
