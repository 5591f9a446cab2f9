"""`moderator resume`."""

from typing import Any

import click

from moderator.cli.options import device_options, settings_with
from moderator.cli.terminal import host
from moderator.table.store import Store
from moderator.table.table import Table


@click.command()
@click.argument("number", type=int, required=False)
@device_options
def resume(number: int | None, **devices: Any) -> None:
    """Continue the last game, or the game with this NUMBER."""
    settings, store = settings_with(devices), Store()
    host(Table.claim(store, store.game(number).number), settings)
