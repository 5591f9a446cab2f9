"""`moderator score`."""

import json
from pathlib import Path
from typing import Any

import click

from moderator.dialogue.cluesome.witnesses import near_misses
from moderator.games.cluesome.scoring import totals
from moderator.games.refusal import Refusal
from moderator.games.text import tidy
from moderator.language import language_named
from moderator.problem import Problem, explain
from moderator.table.sheets import cluesome, duplicates, files
from moderator.table.sheets.shape import BadSheet


@click.command()
@click.argument("sheet", type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def score(sheet: Path, as_json: bool) -> None:
    """Score a score sheet, finished or not, by the game's own rules."""
    result = score_sheet(sheet)
    lines = map(tidy, _in_words(result))
    click.echo(json.dumps(result, ensure_ascii=False) if as_json else "\n".join(lines))


def score_sheet(file: Path) -> dict[str, Any]:
    try:
        data = files.load(file)
        return _cluesome(data) if data["game"] == "cluesome" else duplicates.score(data)
    except BadSheet as error:
        cause = language_named().say(f"sheets.{error.reason}", **error.details)
    except Refusal as error:
        cause = explain(error, language_named())
    raise Problem("sheets.bad", file=file, cause=cause)


def _cluesome(data: object) -> dict[str, Any]:
    record = cluesome.read(data)
    names = record.seating.names
    return {
        "scores": dict(zip(names, totals(record.cards, len(names)), strict=True)),
        "near_misses": [
            {"player": names[guess.seat], "guess": guess.text, "answer": card.answer}
            for card in record.cards
            for guess in near_misses(card, record.language)
        ],
    }


def _in_words(result: dict[str, Any]) -> list[str]:
    say = language_named().say
    if "scores" not in result:
        return [say("terminal.team_score", score=result["score"], count=len(result["rounds"]))]
    ranked = sorted(result["scores"].items(), key=lambda each: -each[1])
    return [
        *(say("terminal.score", name=name, total=total) for name, total in ranked),
        *(say("terminal.near_miss", **miss) for miss in result["near_misses"]),
    ]
