"""`moderator export`."""

from pathlib import Path

import click

from moderator.language import language_named
from moderator.problem import Problem
from moderator.sheets import files
from moderator.table.store import Store
from moderator.table.table import Table


@click.command()
@click.argument("number", type=int, required=False)
@click.option("--output", type=click.Path(path_type=Path), help="Write to this file.")
@click.option("--json", is_flag=True, expose_value=False, help="A sheet is always JSON.")
def export(number: int | None, output: Path | None) -> None:
    """Print the score sheet of the last game, or of game NUMBER. It holds no secret."""
    store = Store()
    sheet = files.export(Table(store, store.game(number)))
    if output is None:
        click.echo(sheet, nl=False)
        return
    try:
        output.write_text(sheet, encoding="utf-8")
    except OSError as error:
        cause = language_named().say("sheets.unwritable", cause=error.strerror)
        raise Problem("sheets.bad", file=output, cause=cause) from error
    click.echo(language_named().say("terminal.written", file=output), err=True)
