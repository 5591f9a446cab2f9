"""`moderator play`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from moderator.cli.commands.options import hosting_options, language_code, settings_with
from moderator.cli.terminal.hosting import host
from moderator.decks.classes.class_list import read_players
from moderator.decks.dealing.deck import Deck, built_in, pick
from moderator.decks.dealing.sets import PrintedSet, load_set
from moderator.decks.word_lists.kept import kept_deck
from moderator.decks.word_lists.word_list import read_word_list_file
from moderator.dialogue.setup.starting import new_duplicates, seats_of, split_names
from moderator.games.cluesome.rules import CLUESOME
from moderator.games.cluesome.state import Setup
from moderator.games.duplicates.state import USUAL_ROUNDS, Options
from moderator.problem import Problem
from moderator.table.store import Store
from moderator.table.table import Table

_players = click.option("--players", default="", metavar='"ANN, BO, ..."', help="Clockwise.")
_helper = click.option(
    "--helper", default="", metavar='"ANN, ..."', help="Players who are read to."
)
_language = click.option("--language", metavar="en|zh", help="The language to play in.")


@click.group()
def play() -> None:
    """Host a game in this terminal, by voice or by typing."""


@play.command()
@_players
@_language
@click.option("--cards", type=int, help="Cards that each player writes.  [default: 5]")
@click.option("--timer", default=0, help="Seconds to write; 0 for no timer.  [default: none]")
@click.option("--read-back/--quick", help="Read every guess back, or don't.  [default: --quick]")
@click.option("--half-succeeds", is_flag=True, help="Exactly half right is not a failure.")
@_helper
@hosting_options
def cluesome(
    players: str,
    language: str | None,
    cards: int | None,
    timer: int,
    read_back: bool,
    half_succeeds: bool,
    helper: str,
    say_as: tuple[str, ...],
    as_json: bool,
    **devices: Any,
) -> None:
    """Cluesome with paper cards, for 5 to 20 players."""
    settings = settings_with(devices, say_as)
    code, names = language_code(language, settings), _named(players)
    helped = seats_of(split_names(helper), names)
    setup = Setup(names, code, cards, half_succeeds, timer, read_back=read_back, helped=helped)
    host(Table.new(Store(), CLUESOME, setup), settings, as_json)


@play.command()
@_players
@_language
@click.option("--set", "code", metavar="CODE", help="Play on paper, with this printed set.")
@click.option("--deck", type=click.Path(path_type=Path), help="Your own word list.")
@click.option("--list", "kept", metavar="NAME", help="A word list that you have kept.")
@click.option("--topic", "--unit", "topics", multiple=True, help="Only these topics, or units.")
@click.option("--level", "levels", multiple=True, help="Only these levels.")
@click.option("--rounds", type=int, help=f"[default: {USUAL_ROUNDS}, or the printed set's]")
@click.option("--equivalents", is_flag=True, help="A card's equivalents score too.")
@click.option("--table-strikes", is_flag=True, help="The writers may strike further slips.")
@_helper
@hosting_options
def duplicates(
    players: str,
    language: str | None,
    code: str | None,
    deck: Path | None,
    kept: str | None,
    topics: tuple[str, ...],
    levels: tuple[str, ...],
    rounds: int | None,
    equivalents: bool,
    table_strikes: bool,
    helper: str,
    say_as: tuple[str, ...],
    as_json: bool,
    **devices: Any,
) -> None:
    """Duplicate-clue cancellation, for 4 to 7 players who pass the laptop or use paper."""
    settings = settings_with(devices, say_as)
    spoken = language_code(language, settings)
    if code and (deck or kept or topics or levels):
        raise Problem("terminal.set_and_deck")
    source = load_set(code) if code else pick(_deck(deck, kept, spoken), topics, levels)
    if rounds is None:
        rounds = source.rounds if isinstance(source, PrintedSet) else USUAL_ROUNDS
    printed = source.players if isinstance(source, PrintedSet) else ()
    names = printed if printed and not players else _named(players)
    options = Options(
        spoken,
        rounds,
        equivalents=equivalents,
        table_strikes=table_strikes,
        helped=seats_of(split_names(helper), names),
    )
    host(new_duplicates(Store(), names, options, source), settings, as_json)


def _named(players: str) -> tuple[str, ...]:
    if not players.strip():
        raise Problem("terminal.no_players")
    read = read_players(players, "--players")
    _warn(read.warnings)
    return read.names


def _deck(file: Path | None, kept: str | None, code: str) -> Deck:
    if file and kept:
        raise Problem("terminal.deck_and_list")
    deck = kept_deck(kept) if kept else read_word_list_file(file) if file else built_in(code)
    _warn(deck.warnings)
    return deck


def _warn(warnings: Iterable[Problem]) -> None:
    """None quotes a word, so a host who plays too may read them."""
    for warning in warnings:
        click.echo(str(warning), err=True)
