"""`moderator play GAME`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from moderator.cli.commands.deck import AWAY, CHANGE, CLASS, players_named, warn_of
from moderator.cli.commands.options import chosen_language, hosting_options, settings_with
from moderator.cli.terminal.handover import require_earphones
from moderator.cli.terminal.hosting import host
from moderator.decks.classes.class_list import names_in
from moderator.decks.dealing.deck import Deck, built_in, pick
from moderator.decks.dealing.sets import PrintedSet, load_set
from moderator.decks.word_lists.kept import kept_deck
from moderator.decks.word_lists.word_list import read_word_list_file
from moderator.dialogue.setup.starting import NewGame, seats_of, start_game, starter
from moderator.games.catalogue import GAMES
from moderator.language import language_named
from moderator.problem import Problem
from moderator.table.store import Store

_PLAYER_OPTIONS = (
    click.Option(["--players"], default="", metavar='"ANN, BO, ..."', help="Clockwise."),
    click.Option(["--class", "class_name"], **CLASS),
    click.Option(["--away"], **AWAY),
    click.Option(["--helper"], default="", metavar='"ANN, ..."', help="Players who are read to."),
    click.Option(["--child"], default="", metavar='"ANN, ..."', help="Children who can't read."),
    click.Option(["--children"], is_flag=True, help="Everybody has a child's seat."),
    click.Option(["--change", "changed"], **CHANGE),
    click.Option(["--language"], metavar="en|zh", help="The language to play in."),
)
_TARGET_OPTIONS = (
    click.Option(["--set", "code"], metavar="CODE", help="Play on paper, with this printed set."),
    click.Option(["--deck"], type=click.Path(path_type=Path), help="Your own word list."),
    click.Option(["--list", "kept"], metavar="NAME", help="A word list that you have kept."),
    click.Option(
        ["--topic", "--unit", "topics"], multiple=True, help="Only these topics, or units."
    ),
    click.Option(["--level", "levels"], multiple=True, help="Only these levels."),
)


def _command(game: str) -> click.Command:
    say, part = language_named().say, starter(game)
    rules = [
        click.Option(
            [rule.flag, rule.name],
            type=int if rule.limits else None,
            # With False, click would let a number be left out after its flag.
            is_flag=None if rule.limits else True,
            help=say(f"{game}-setup.house_rules.{rule.name}") + ".",
            show_default=str(rule.usual) if rule.usual else False,
        )
        for rule in part.house_rules
        if rule.flag
    ]
    command = click.Command(
        game,
        callback=partial(_play, game),
        params=[*_PLAYER_OPTIONS, *(_TARGET_OPTIONS if part.has_targets else ()), *rules],
        help=f"{say(f'{game}.name')}: {say(f'{game}-setup.players')}.",
    )
    hosting_options(command)
    return command


def _play(game: str, players: str, helper: str, as_json: bool, **options: Any) -> None:
    part = starter(game)
    devices = {name: options[name] for name in ("microphone", "speaker", "earphones")}
    settings = settings_with(devices, options["say_as"])
    language = chosen_language(options["language"]).code
    chosen = (options[each.name] for each in _TARGET_OPTIONS if each.name)
    source = _targets(language, options["changed"], *chosen) if part.has_targets else None
    printed = source.players if isinstance(source, PrintedSet) else ()
    named = players_named(players, options["class_name"], options["away"], options["changed"])
    warn_of(named, language_named())
    if not (names := named.names or printed):
        raise Problem("terminal.no_players")
    helped = seats_of(names_in(helper), names)
    if helped and not as_json:
        require_earphones(settings)
    rules = {rule.name: options.get(rule.name) for rule in part.house_rules}
    young = names if options["children"] else names_in(options["child"])
    children = seats_of(young, names)
    wanted = NewGame(game, names, language, helped, rules=rules, source=source, children=children)
    # A printed set's cards are known once they have been played, so it serves no later game.
    deck = source if isinstance(source, Deck) else None
    host(start_game(Store(), wanted), settings, as_json, deck)


def _targets(
    language: str,
    changed: Sequence[str],
    code: str | None,
    file: Path | None,
    kept: str | None,
    topics: Sequence[str],
    levels: Sequence[str],
) -> Deck | PrintedSet:
    if code and (file or kept or topics or levels):
        raise Problem("terminal.set_and_deck")
    if code:
        return load_set(code)
    if file and kept:
        raise Problem("terminal.deck_and_list")
    if file:
        deck = read_word_list_file(file, changed=changed)
    else:
        deck = kept_deck(kept) if kept else built_in(language)
    warn_of(deck, language_named())
    return pick(deck, topics, levels)


play = click.Group(
    "play", list(map(_command, GAMES)), help="Host a game in this terminal, by voice or by typing."
)
