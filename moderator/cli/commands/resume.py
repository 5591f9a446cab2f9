"""`moderator resume`."""

from typing import Any

import click

from moderator.cli.commands.options import hosting_options, settings_with
from moderator.cli.terminal.hosting import host
from moderator.table.store import Store
from moderator.table.table import Table


@click.command()
@click.argument("number", type=int, required=False)
@hosting_options
def resume(number: int | None, say_as: tuple[str, ...], as_json: bool, **devices: Any) -> None:
    """Continue the last game, or the game with this NUMBER."""
    settings, store = settings_with(devices, say_as), Store()
    host(Table.claim(store, store.game(number).number), settings, as_json)
