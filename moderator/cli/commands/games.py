"""`moderator games`."""

import click

from moderator.language import Language, language
from moderator.settings import load_settings
from moderator.table.listing import GameProgress, Listed, listing, progress_of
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
    listed = listing(store)
    progress = progress_of(store, {game.number for game in listed})
    rows = [_row(game, progress.get(game.number), tongue) for game in listed]
    click.echo("\n".join(rows) or tongue.say("store.no_games"))


def _row(game: Listed, progress: GameProgress | None, tongue: Language) -> str:
    row = tongue.say(
        "terminal.game_row",
        number=game.number,
        game=tongue.say(f"{game.game}.name"),
        when=game.when,
        players=tongue.join(game.players),
    )
    if progress is None:
        return f"{row} · {tongue.say('pages.games.damaged')}"
    state = tongue.say(f"pages.games.{'finished' if progress.finished else 'unfinished'}")
    return f"{row} · {state} · {progress.told_in(tongue)}"
