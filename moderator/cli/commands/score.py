"""`moderator score`."""

import json
from pathlib import Path
from typing import Any

import click

from moderator.games.text import tidy
from moderator.language import language_named
from moderator.problem import Problem
from moderator.sheets import files
from moderator.sheets.sheet import ScoreSheet


@click.command()
@click.argument("sheet", type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def score(sheet: Path, as_json: bool) -> None:
    """Score a score sheet, finished or not, by the game's own rules."""
    result, lines = score_sheet(sheet)
    click.echo(json.dumps(result, ensure_ascii=False) if as_json else "\n".join(map(tidy, lines)))


def score_sheet(file: Path) -> tuple[dict[str, Any], list[str]]:
    """The result, and the same in words."""
    language = language_named()
    try:
        data = files.load(file)
        scorer = ScoreSheet.of(data["game"])()
        return (result := scorer.score(data)), scorer.in_words(result, language)
    except Problem as error:
        raise Problem("sheets.bad", file=file, cause=error.told_in(language)) from None
