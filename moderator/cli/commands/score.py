"""`moderator score`."""

import json
from pathlib import Path
from typing import Any

import click

from moderator.games.catalogue import GamePart
from moderator.games.refusal import Refusal
from moderator.games.text import tidy
from moderator.language import Language, language_named
from moderator.problem import Problem, explain
from moderator.table.sheets import files
from moderator.table.sheets.shape import BadSheet


class Scorer(GamePart):
    def score(self, sheet: object) -> dict[str, Any]:
        """The result, as `--json` prints it. Raises BadSheet or Refusal."""
        raise BadSheet("not_a_sheet")

    def in_words(self, result: dict[str, Any], language: Language) -> list[str]:
        return []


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
        scorer = Scorer.of(data["game"])()
        return (result := scorer.score(data)), scorer.in_words(result, language)
    except (BadSheet, Refusal) as error:
        raise Problem("sheets.bad", file=file, cause=explain(error, language)) from None
