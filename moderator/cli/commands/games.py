"""`moderator games`."""

import click

from moderator.cli.commands.options import chosen_language
from moderator.dialogue.setup.deleting import delete_game
from moderator.language import Language
from moderator.settings import load_settings
from moderator.table.listing import Listed, listing, with_progress
from moderator.table.store import Store

# Games from an earlier release must be replayed once for their scores. So many take a second.
_REPLAYS = 100


@click.command()
@click.option("--delete", type=int, metavar="NUMBER", help="Delete this game for good.")
@click.option("--all", "every", is_flag=True, help="Wait for the scores of all the old games.")
def games(delete: int | None, every: bool) -> None:
    """List the saved games, or delete one."""
    language, store = chosen_language(), Store()
    if delete is not None:
        if delete_game(store, delete, settings := load_settings()):
            settings.save()
        click.echo(language.say("terminal.deleted", number=delete))
        return
    listed = listing(store)
    unscored = [] if every else [game for game in listed if not game.progress]
    later = set(unscored[_REPLAYS:])
    scored = with_progress(store, [game for game in listed if game not in later])
    known = {game.number: _row(game, language) + _score(game, language) for game in scored}
    rows = [known.get(game.number) or _row(game, language) for game in listed]
    click.echo("\n".join(rows) or language.say("store.no_games"))
    if later:
        click.echo(language.say("terminal.scores_later", count=len(later)), err=True)


def _row(game: Listed, language: Language) -> str:
    return language.say(
        "terminal.game_row",
        number=game.number,
        game=language.say(f"{game.game}.name"),
        when=game.when,
        players=language.join(game.players),
    )


def _score(game: Listed, language: Language) -> str:
    state = f" · {language.say(f'pages.games.{game.state}')}"
    return f"{state} · {game.progress.told_in(language)}" if game.progress else state
