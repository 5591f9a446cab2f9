"""`moderator play`."""

from pathlib import Path
from typing import Any

import click

from moderator.cli.options import device_options, language_code, settings_with
from moderator.cli.terminal import host
from moderator.decks.deck import Deck
from moderator.decks.sets import PrintedSet, load_set
from moderator.decks.word_list import read_word_list_file
from moderator.dialogue.starting import new_duplicates, seats_of, split_names
from moderator.games.cluesome.rules import CLUESOME
from moderator.games.cluesome.state import Setup
from moderator.games.duplicates.state import USUAL_ROUNDS, Options
from moderator.language import language as language_named
from moderator.problem import Problem
from moderator.table.store import Store
from moderator.table.table import Table

_players = click.option("--players", default="", metavar='"ANN, BO, ..."', help="Clockwise.")
_language = click.option("--language", metavar="en|zh", help="The language to play in.")


@click.group()
def play() -> None:
    """Host a game in this terminal, by voice or by typing."""


@play.command()
@_players
@_language
@click.option("--cards", type=int, help="Cards that each player writes.  [default: 5]")
@click.option("--timer", default=30, show_default=True, help="Seconds to write; 0 for no timer.")
@click.option("--half-succeeds", is_flag=True, help="Exactly half right is not a failure.")
@device_options
def cluesome(
    players: str,
    language: str | None,
    cards: int | None,
    timer: int,
    half_succeeds: bool,
    **devices: Any,
) -> None:
    """Cluesome with paper cards, for 5 to 20 players."""
    settings = settings_with(devices)
    setup = Setup(_named(players), language_code(language, settings), cards, half_succeeds, timer)
    host(Table.new(Store(), CLUESOME, setup), settings)


@play.command()
@_players
@_language
@click.option("--set", "code", metavar="CODE", help="Play on paper, with this printed set.")
@click.option("--deck", type=click.Path(path_type=Path), help="Your own word list.")
@click.option("--rounds", default=USUAL_ROUNDS, show_default=True)
@click.option("--equivalents", is_flag=True, help="A card's equivalents score too.")
@click.option("--table-strikes", is_flag=True, help="The writers may strike further slips.")
@click.option("--helper", default="", metavar='"ANN, ..."', help="Players who are read to.")
@device_options
def duplicates(
    players: str,
    language: str | None,
    code: str | None,
    deck: Path | None,
    rounds: int,
    equivalents: bool,
    table_strikes: bool,
    helper: str,
    **devices: Any,
) -> None:
    """Duplicate-clue cancellation, for 4 to 7 players who pass the laptop or use paper."""
    settings = settings_with(devices)
    source = _source(code, deck)
    printed = source.players if isinstance(source, PrintedSet) else ()
    names = printed if printed and not players else _named(players)
    options = Options(
        language_code(language, settings),
        rounds,
        equivalents=equivalents,
        table_strikes=table_strikes,
        helped=seats_of(split_names(helper), names),
    )
    host(new_duplicates(Store(), names, options, source), settings)


def _named(players: str) -> tuple[str, ...]:
    if not players.strip():
        raise Problem("terminal.no_players")
    return split_names(players)


def _source(code: str | None, file: Path | None) -> Deck | PrintedSet | None:
    if code and file:
        raise Problem("terminal.set_and_deck")
    if file is None:
        return load_set(code) if code else None
    deck = read_word_list_file(file)
    if deck.warnings:
        # Only their number: they quote the words, and the host plays too.
        count = len(deck.warnings)
        click.echo(language_named().say("terminal.deck_warnings", count=count), err=True)
    return deck
