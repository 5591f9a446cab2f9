"""`moderator deck check`: how a word list is read."""

import json
from pathlib import Path

import click

from moderator.decks.deck import Deck
from moderator.decks.word_list import read_word_list_file
from moderator.games.duplicates.state import USUAL_ROUNDS
from moderator.language import Language, language
from moderator.settings import load_settings


@click.group()
def deck() -> None:
    """Your own word lists."""


@deck.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--show", is_flag=True, help="List the words too. Spoilers, if you will play.")
@click.option("--json", "as_json", is_flag=True, help="Print the cards as JSON. Spoilers too.")
def check(file: Path, show: bool, as_json: bool) -> None:
    """Read a word list (text, CSV or a spreadsheet), and say what was skipped or assumed."""
    tongue = language(load_settings().language)
    read = read_word_list_file(file)
    warnings = [warning.told_in(tongue) for warning in read.warnings]
    if as_json:
        cards = [
            {"target": card.word, "equivalents": card.equivalents, "collision": card.collision}
            for card in read.targets
        ]
        report = {"cards": cards, "warnings": warnings, "language": read.language}
        click.echo(json.dumps(report, ensure_ascii=False))
        return
    name = language(read.language).data("language.name")
    click.echo(tongue.say("lists.check.summary", file=file, count=len(read.targets), language=name))
    if (dealable := len(read.dealable())) < USUAL_ROUNDS:
        warnings.append(tongue.say("lists.check.short", count=dealable))
    for warning in warnings:
        click.echo(warning)
    if show:
        _show(read, tongue)
    else:
        click.echo(tongue.say("lists.check.hidden"))


def _show(read: Deck, tongue: Language) -> None:
    click.echo("\n" + tongue.say("lists.check.spoiler"))
    for number, card in enumerate(read.targets, 1):
        parts = [f"{number}. {card.word}"]
        if card.equivalents:
            parts.append(tongue.say("lists.check.equivalents", words=" / ".join(card.equivalents)))
        if card.collision:
            parts.append(tongue.say("lists.check.collision", word=card.collision))
        click.echo(" · ".join(parts))
