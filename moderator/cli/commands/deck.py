"""`moderator deck`: how a word list is read, and the lists that are kept."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from moderator.decks.classes.class_list import (
    CLASSES,
    ClassList,
    names_in,
    read_class_list,
    read_players,
)
from moderator.decks.dealing.deck import USUAL_ROUNDS, Deck
from moderator.decks.reading.files import read_bytes
from moderator.decks.reading.grid import Question, Reading
from moderator.decks.word_lists.kept import WORD_LISTS, keep
from moderator.decks.word_lists.word_list import Preview, preview
from moderator.dialogue.setup.starting import seats_of
from moderator.language import Language, language_named
from moderator.problem import Problem
from moderator.settings import load_settings

# The --change option, which every command that reads a list has.
CHANGE: dict[str, Any] = {
    "metavar": "QUESTION",
    "multiple": True,
    "help": "Give the other answer to a question about a list. May be repeated.",
}
CLASS: dict[str, Any] = {"metavar": "FILE|NAME", "default": "", "help": "A register or kept class."}
AWAY: dict[str, Any] = {"metavar": '"ANN, ..."', "default": "", "help": "Pupils who are away."}


def players_named(players: str, class_name: str, away: str, changed: Sequence[str]) -> ClassList:
    """Those of --players or --class, less those who are away."""
    if players and class_name:
        raise Problem("kit.command.clash", one="--class", other="--players")
    typed = read_players(players, "--players", changed=changed)
    read = _class(class_name, changed) if class_name else typed
    absent = seats_of(names_in(away), read.names)
    return replace(read, pupils=tuple(e for at, e in enumerate(read.pupils) if at not in absent))


def _class(name: str, changed: Sequence[str]) -> ClassList:
    """A file comes before a kept class of the same name."""
    try:
        content = read_bytes(Path(name))
    except Problem:
        if CLASSES.has(name):
            return ClassList(name, CLASSES.named(name).pupils)
        if known := ", ".join(sorted(each.name for each in CLASSES.everything()[0])):
            raise Problem("classes.no_file_or_class", name=name, known=known) from None
        raise
    return read_class_list(name, content, changed=changed)


def warn_of(read: Deck | ClassList, language: Language) -> None:
    """Nothing here quotes a target, so a host who plays too may read it."""
    warnings = (each.told_in(language) for each in read.warnings)
    for line in (*warnings, *(told(each, language) for each in read.questions)):
        click.echo(line, err=True)
    left_out: dict[str, dict[str, None]] = {}
    for why, cell in read.left_out if isinstance(read, ClassList) else ():
        left_out.setdefault(language.say(f"lists.reasons.{why}"), {})[cell] = None
    for reason, cells in left_out.items():
        shown = " · ".join([*list(cells)[:8], "…"][: len(cells)])
        click.echo(language.say("classes.left_out", reason=reason, cells=shown), err=True)


def told(question: Question, language: Language) -> str:
    """With the answer that was taken, and the way to the other."""
    taken = "changed" if question.answer != question.likely else "yes" if question.answer else "no"
    wording = question.wording
    values = {"file": wording.values["file"], "question": wording.told_in(language)}
    return language.say(f"lists.taken.{taken}", id=question.id, **values)


def described(questions: Iterable[Question], language: Language) -> list[dict[str, object]]:
    """As --json has them."""
    return [{"line": each.line, "text": told(each, language)} for each in questions]


@click.group()
def deck() -> None:
    """Your own word lists."""


@deck.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--encoding", default="", help="UTF-8, UTF-16, GB18030, Big5, cp1252 or mac-roman.")
@click.option("--sheet", default="", help="The one sheet to read, by its name.")
@click.option("--column", default="", help="The targets' column, by its header or number from 1.")
@click.option("--unit", "units", multiple=True, help="Only this unit. May be repeated.")
@click.option("--change", "changed", **CHANGE)
@click.option("--keep", "name", metavar="NAME", help="Keep the words for the pages, by this name.")
@click.option("--show", is_flag=True, help="List the words too. Spoilers, if you will play.")
@click.option("--json", "as_json", is_flag=True, help="Print the cards as JSON. Spoilers too.")
def check(file: Path, name: str | None, show: bool, as_json: bool, **choices: Any) -> None:
    """Read a word list (text, CSV or a spreadsheet), and say what was skipped or assumed."""
    language = language_named(load_settings().language)
    seen = preview(str(file), read_bytes(file), Reading("words", **choices))
    read, questions = seen.usable(), seen.deck.questions
    warnings = [warning.told_in(language) for warning in read.warnings]
    if name is not None:
        if WORD_LISTS.has(name):
            warnings.append(language.say("lists.check.replaced", name=name))
        read = keep(read, name)
    if as_json:
        cards = [
            {"target": card.word, "equivalents": card.equivalents, "collision": card.collision}
            for card in read.targets
        ]
        report = {"cards": cards, "warnings": warnings, "language": read.language}
        more = {"units": seen.units, "questions": described(questions, language)}
        click.echo(json.dumps(report | more, ensure_ascii=False))
        return
    spoken = language_named(read.language).data("language.name")
    count = len(read.targets)
    click.echo(language.say("lists.check.summary", file=file, count=count, language=spoken))
    if (dealable := len(read.dealable())) < USUAL_ROUNDS:
        warnings.append(language.say("lists.check.short", count=dealable))
    asked = (told(each, language) for each in questions)
    for line in (*warnings, *asked, *_choices(seen, language)):
        click.echo(line)
    if name is not None:
        click.echo(language.say("lists.check.kept", name=read.name))
    if show:
        _show(seen, language)
    else:
        click.echo(language.say("lists.check.hidden"))


def _choices(seen: Preview, language: Language) -> list[str]:
    grid = next(grid for grid in seen.grids if grid.used)
    columns = [" ".join([str(at + 1), *grid.header[at : at + 1]]) for at in grid.columns()]
    offered = {"sheets": grid.reading.sheet_names, "columns": columns, "units": seen.units}
    return [
        language.say(f"lists.check.{key}", names=language.data("language.comma").join(names))
        for key, names in offered.items()
        if len(names) > 1
    ]


def _show(seen: Preview, language: Language) -> None:
    click.echo("\n" + language.say("lists.check.spoiler"))
    for number, card in enumerate(seen.deck.targets, 1):
        parts = [f"{number}. {card.word}"]
        if card.equivalents:
            words = " / ".join(card.equivalents)
            parts.append(language.say("lists.check.equivalents", words=words))
        if card.collision:
            parts.append(language.say("lists.check.collision", word=card.collision))
        click.echo(" · ".join(parts))
    for row, cell, why in (each for grid in seen.grids for each in grid.left_out()):
        reason = language.say(f"lists.reasons.{why}")
        click.echo(language.say("lists.check.left_out", line=row.line, cell=cell, reason=reason))
