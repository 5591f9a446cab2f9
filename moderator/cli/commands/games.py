"""`moderator games`."""

import click

from moderator.cli.commands.options import chosen_language
from moderator.dialogue.setup.deleting import delete_game
from moderator.language import Language
from moderator.settings import load_settings
from moderator.table.listing import GameProgress, Listed, listing, progress_of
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
    listed, summaries = listing(store), store.summaries()
    unsummed = [game.number for game in listed if game.number not in summaries]
    later = set() if every else set(unsummed[_REPLAYS:])
    progress = progress_of(store, {game.number for game in listed} - later)
    rows = [
        _row(game, progress.get(game.number), language)
        + ("" if game.number in later else _state(progress.get(game.number), language))
        for game in listed
    ]
    click.echo("\n".join(rows) or language.say("store.no_games"))
    if later:
        click.echo(language.say("terminal.scores_later", count=len(later)), err=True)


def _row(game: Listed, progress: GameProgress | None, language: Language) -> str:
    return language.say(
        "terminal.game_row",
        number=game.number,
        game=language.say(f"{game.game}.name"),
        when=game.when,
        players=language.join((progress or game).players),
    )


def _state(progress: GameProgress | None, language: Language) -> str:
    if progress is None:
        return f" · {language.say('pages.games.damaged')}"
    state = language.say(f"pages.games.{'finished' if progress.finished else 'unfinished'}")
    return f" · {state} · {progress.told_in(language)}"
