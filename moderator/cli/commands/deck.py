"""`moderator deck`: how a word list is read, and the lists that are kept."""

import json
from pathlib import Path

import click

from moderator.decks.dealing.deck import Deck
from moderator.decks.reading.tables import read_bytes
from moderator.decks.word_lists.kept import keep
from moderator.decks.word_lists.word_list import Preview, preview
from moderator.games.duplicates.state import USUAL_ROUNDS
from moderator.language import Language, language_named
from moderator.settings import load_settings


@click.group()
def deck() -> None:
    """Your own word lists."""


@deck.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--encoding", default="", help="UTF-8, UTF-16, GB18030, Big5, cp1252 or mac-roman.")
@click.option("--sheet", default="", help="The one sheet to read, by its name.")
@click.option("--column", default="", help="The targets' column, by its header or number from 1.")
@click.option("--unit", "--units", "units", multiple=True, help="Only this unit. May be repeated.")
@click.option("--keep", "name", metavar="NAME", help="Keep the words for the pages, by this name.")
@click.option("--show", is_flag=True, help="List the words too. Spoilers, if you will play.")
@click.option("--json", "as_json", is_flag=True, help="Print the cards as JSON. Spoilers too.")
def check(
    file: Path,
    encoding: str,
    sheet: str,
    column: str,
    units: tuple[str, ...],
    name: str | None,
    show: bool,
    as_json: bool,
) -> None:
    """Read a word list (text, CSV or a spreadsheet), and say what was skipped or assumed."""
    language = language_named(load_settings().language)
    seen = preview(str(file), read_bytes(file), encoding, sheet, column, units)
    read = seen.usable()
    warnings = [warning.told_in(language) for warning in read.warnings]
    if name is not None:
        read = keep(read, name)
    if as_json:
        cards = [
            {"target": card.word, "equivalents": card.equivalents, "collision": card.collision}
            for card in read.targets
        ]
        report = {"cards": cards, "warnings": warnings, "language": read.language}
        click.echo(json.dumps(report | {"units": seen.units}, ensure_ascii=False))
        return
    spoken = language_named(read.language).data("language.name")
    count = len(read.targets)
    click.echo(language.say("lists.check.summary", file=file, count=count, language=spoken))
    if (dealable := len(read.dealable())) < USUAL_ROUNDS:
        warnings.append(language.say("lists.check.short", count=dealable))
    for line in (*warnings, *_choices(seen, language)):
        click.echo(line)
    if name is not None:
        click.echo(language.say("lists.check.kept", name=read.name))
    if show:
        _show(read, language)
    else:
        click.echo(language.say("lists.check.hidden"))


def _choices(seen: Preview, language: Language) -> list[str]:
    columns = [f"{number} {header}".strip() for number, header in seen.columns.items()]
    offered = {"sheets": seen.sheets, "columns": columns, "units": seen.units}
    return [
        language.say(f"lists.check.{key}", names=language.data("language.comma").join(names))
        for key, names in offered.items()
        if len(names) > 1
    ]


def _show(read: Deck, language: Language) -> None:
    click.echo("\n" + language.say("lists.check.spoiler"))
    for number, card in enumerate(read.targets, 1):
        parts = [f"{number}. {card.word}"]
        if card.equivalents:
            parts.append(
                language.say("lists.check.equivalents", words=" / ".join(card.equivalents))
            )
        if card.collision:
            parts.append(language.say("lists.check.collision", word=card.collision))
        click.echo(" · ".join(parts))
