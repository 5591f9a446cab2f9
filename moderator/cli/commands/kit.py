"""`moderator kit`: pages to print, and the sets that were printed before."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from moderator.cli.commands.deck import AWAY, CHANGE, CLASS, described, players_named, warn_of
from moderator.cli.commands.options import chosen_language
from moderator.decks.classes.class_list import ClassList, told_apart
from moderator.decks.classes.groups import Group, make_groups, unnamed_groups
from moderator.decks.dealing.deck import LEVELS, Deck, built_in, pick
from moderator.decks.dealing.sets import (
    PrintedSet,
    deal_sets,
    delete_set,
    load_set,
    save_sets,
    saved_sets,
)
from moderator.decks.word_lists.kept import kept_deck
from moderator.decks.word_lists.word_list import read_word_list_file
from moderator.dialogue.setup.starting import game_with_targets, starter
from moderator.games.catalogue import GAMES, game_named
from moderator.language import Language, language_named
from moderator.paths import write_privately
from moderator.problem import Problem
from moderator.web.kit.kit import PAPERS, KitLayout, kit_page

_FILE = click.Path(path_type=Path, readable=False)


@click.command()
@click.argument("game", type=click.Choice(GAMES), default=game_with_targets())
@click.option("--paper", type=click.Choice(PAPERS, case_sensitive=False), default=PAPERS[0])
@click.option("--large-print", is_flag=True, help="Bigger type, on more pages.")
@click.option("--language", "language_name", metavar="NAME", help="For example en or zh.")
@click.option("--deck", "word_lists", type=_FILE, multiple=True, help="A word list of your own.")
@click.option("--kept", metavar="NAME", multiple=True, help="A word list that the pages keep.")
@click.option("--topic", "topics", multiple=True, help="Such as animals, or a unit of your list.")
@click.option("--level", "levels", metavar="|".join(LEVELS), multiple=True, help="How hard.")
@click.option("--pinyin", is_flag=True, help="Print pinyin under Chinese targets.")
@click.option("--class", "class_name", **CLASS)
@click.option("--away", **AWAY)
@click.option("--players", default="", metavar="N|NAMES", help='How many, or who: "Ann, Bo".')
@click.option("--groups", type=click.IntRange(min=1), help="How many groups.")
@click.option("--change", "changed", **CHANGE)
@click.option("--output", type=_FILE, help="The .html file to write.")
@click.option("--open", "open_it", is_flag=True, help="Open the kit in the browser.")
@click.option("--set", "codes", metavar="CODE", multiple=True, help="Print a saved set again.")
@click.option("--list", "list_them", is_flag=True, help="List the saved sets, without targets.")
@click.option("--delete", metavar="CODE", help="Forget a saved set.")
@click.option("--json", "as_json", is_flag=True, help="Describe the sets as JSON.")
def kit(
    game: str,
    paper: str,
    large_print: bool,
    language_name: str | None,
    word_lists: tuple[Path, ...],
    kept: tuple[str, ...],
    topics: tuple[str, ...],
    levels: tuple[str, ...],
    pinyin: bool,
    class_name: str,
    away: str,
    players: str,
    groups: int | None,
    changed: tuple[str, ...],
    output: Path | None,
    open_it: bool,
    codes: tuple[str, ...],
    list_them: bool,
    delete: str | None,
    as_json: bool,
) -> None:
    """Write cards, slips, rules and score sheets to print from a browser."""
    language = chosen_language(language_name)

    def tell(key: str, /, **values: object) -> None:
        click.echo(language.say(f"kit.command.{key}", **values), err=as_json)

    if delete is not None:
        delete_set(delete)
        tell("deleted", code=delete.upper())
        return
    if list_them:
        saved = saved_sets()
        _describe(saved, language, as_json)
        tell("play" if saved else "none_saved", code=saved[0].code if saved else "")
        return
    dealing = {"--deck": word_lists, "--kept": kept, "--topic": topics, "--level": levels}
    has_targets = starter(game).has_targets
    undealt = {"--set": codes, game: not has_targets}
    _refuse_clashes(
        *(undealt | {flag: value} for flag, value in dealing.items()),
        {"--set": codes, "--class": class_name, "--players": players},
        {"--set": codes, "--groups": groups},
    )
    if output and output.suffix.lower() not in (".html", ".htm"):
        raise Problem("kit.command.not_html", file=output)
    layout = KitLayout(language.code, paper, large_print, pinyin=pinyin)
    decks = [read_word_list_file(file, changed=changed) for file in word_lists]
    decks += map(kept_deck, kept)
    count = int(players) if players.strip().isdecimal() and len(players) < 12 else None
    named = players_named(players if count is None else "", class_name, away, changed)
    pupils = told_apart(named, named.pupils)
    lists: list[Deck | ClassList] = [*decks, pupils]
    for each in lists:
        warn_of(each, language)
    # One word list, and no word on the language, means a kit in the list's.
    spoken = decks[0].language if len(decks) == 1 and not language_name else language.code
    sizes, sets = game_named(game).sizes, tuple(map(load_set, codes))
    if count is None and (players or class_name):
        made = make_groups(pupils, spoken, groups, sizes)
    else:
        made = unnamed_groups(count, spoken, groups, sizes)
    if has_targets and not sets:
        sets = deal_sets(made, _decks(made, decks, topics, levels, language))
    html = kit_page(game, layout, made, sets)
    output = output or Path(f"kit-{sets[0].code if sets else game}.html")
    _write(output, html, new_sets=() if codes else sets)
    tell("written", file=output)
    questions = described((asked for each in lists for asked in each.questions), language)
    _describe(sets, language, as_json, file=str(output), questions=questions)
    if sets:
        tell("spoiler")
        tell("play", code=sets[0].code)
    if open_it:
        click.launch(output.resolve().as_uri())


def _refuse_clashes(*exclusive: dict[str, object]) -> None:
    for options in exclusive:
        given = [name for name, value in options.items() if value]
        if len(given) > 1:
            raise Problem("kit.command.clash", one=given[0], other=given[1])


def _decks(
    groups: Sequence[Group],
    own: Sequence[Deck],
    topics: Sequence[str],
    levels: Sequence[str],
    language: Language,
) -> list[Deck]:
    """One for each language. A word list that would go unused is a mistake."""
    unserved = {group.language for group in groups}
    for deck in own:
        if deck.language not in unserved:
            name = language_named(deck.language).data("language.name")
            raise Problem("kit.command.unused_list", file=deck.name, language=name)
        unserved.remove(deck.language)
    if not unserved:
        return [pick(deck, topics, levels) for deck in own]
    # Where built-in decks are needed as well, the topic and the level are for those.
    others = [pick(built_in(code), topics, levels) for code in sorted(unserved)]
    for deck in others if own else ():
        name = language_named(deck.language).data("language.name")
        click.echo(language.say("pages.targets.other", deck=deck.name, language=name), err=True)
    return [*own, *others]


def _write(output: Path, html: str, new_sets: Sequence[PrintedSet]) -> None:
    """Either there is a kit whose codes work, or there is no kit and no target is used up."""
    try:
        write_privately(output, html)
    except OSError as error:
        raise Problem("kit.command.not_written", file=output, cause=error.strerror) from error
    try:
        save_sets(new_sets)
    except Problem:
        output.unlink()
        raise


def _describe(sets: Sequence[PrintedSet], language: Language, as_json: bool, **more: Any) -> None:
    if as_json:
        public = ("code", "made", "language", "group", "players", "size")
        listed = [{name: getattr(printed, name) for name in public} for printed in sets]
        click.echo(json.dumps({"sets": listed} | more, ensure_ascii=False))
        return
    for printed in sets:
        players = language.join(printed.players) or language.say("kit.players", count=printed.size)
        name = language_named(printed.language).data("language.name")
        click.echo("  ".join((printed.code, printed.made[:10], name, players)))
