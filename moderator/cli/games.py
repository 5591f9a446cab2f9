"""`moderator games`."""

import click

from moderator.language import language
from moderator.settings import load_settings
from moderator.table.listing import listing
from moderator.table.store import Store


@click.command()
@click.option("--delete", type=int, metavar="NUMBER", help="Delete this game for good.")
def games(delete: int | None) -> None:
    """List the saved games, or delete one."""
    tongue, store = language(load_settings().language), Store()
    if delete is not None:
        store.delete(delete)
        click.echo(tongue.say("terminal.deleted", number=delete))
        return
    rows = [
        tongue.say(
            "terminal.game_row",
            number=game.number,
            game=tongue.say(f"{game.game}.name"),
            when=game.when,
            players=tongue.join(game.players),
        )
        for game in listing(store)
    ]
    click.echo("\n".join(rows) or tongue.say("store.no_games"))
