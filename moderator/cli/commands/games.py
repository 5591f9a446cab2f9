"""`moderator games`."""

import click

from moderator.cli.commands.options import chosen_language
from moderator.language import Language
from moderator.table.listing import GameProgress, Listed, listing, progress_of
from moderator.table.store import Store


@click.command()
@click.option("--delete", type=int, metavar="NUMBER", help="Delete this game for good.")
def games(delete: int | None) -> None:
    """List the saved games, or delete one."""
    language, store = chosen_language(), Store()
    if delete is not None:
        store.delete(delete)
        click.echo(language.say("terminal.deleted", number=delete))
        return
    listed = listing(store)
    progress = progress_of(store, {game.number for game in listed})
    rows = [_row(game, progress.get(game.number), language) for game in listed]
    click.echo("\n".join(rows) or language.say("store.no_games"))


def _row(game: Listed, progress: GameProgress | None, language: Language) -> str:
    row = language.say(
        "terminal.game_row",
        number=game.number,
        game=language.say(f"{game.game}.name"),
        when=game.when,
        players=language.join(game.players),
    )
    if progress is None:
        return f"{row} · {language.say('pages.games.damaged')}"
    state = language.say(f"pages.games.{'finished' if progress.finished else 'unfinished'}")
    return f"{row} · {state} · {progress.told_in(language)}"
