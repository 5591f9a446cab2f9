"""Starting and resuming games, the same way from the terminal and from the pages."""

import gc
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from threading import Thread
from typing import Any

from moderator.decks.classes.class_list import read_players
from moderator.decks.dealing.deck import Deck, built_in
from moderator.decks.dealing.drawing import draw, mark_all_dealt, mark_dealt
from moderator.decks.dealing.sets import PrintedSet
from moderator.dialogue.engine.conversation import Conversation
from moderator.dialogue.engine.script import Script
from moderator.dialogue.engine.step import Line
from moderator.dialogue.understanding.commands import phrasebook
from moderator.dialogue.understanding.roster import Roster
from moderator.games.duplicates.rules import DUPLICATES
from moderator.games.duplicates.state import MOST_ROUNDS, Options, Setup
from moderator.games.duplicates.view import View
from moderator.games.refusal import Refusal
from moderator.games.seating import MOST_SEATS, Seating
from moderator.language import Language, language_named
from moderator.settings import Settings
from moderator.speech.events import Transcript
from moderator.table.store import Store
from moderator.table.table import Table
from moderator.words.names import alike_names
from moderator.words.suggestions import warm_up

SPARE_TARGETS = 6


def split_names(text: str) -> tuple[str, ...]:
    """Names as people paste them: on lines, or between commas, perhaps numbered."""
    return read_players(text).names


def seats_of(names: Sequence[str], players: Sequence[str]) -> tuple[int, ...]:
    seating, seats = Seating(tuple(players[:MOST_SEATS])), []
    for name in names:
        seat = seating.seat_of(name)
        if seat is None:
            raise Refusal("no_such_player", name=name)
        seats.append(seat)
    return tuple(seats)


def new_duplicates(
    store: Store, players: tuple[str, ...], options: Options, source: Deck | PrintedSet | None
) -> Table[View]:
    """With a printed set the game is on paper. With no source it uses the language's own deck."""
    source = source or built_in(options.language)
    characters = language_named(source.language).data("language.clue_characters")
    options = replace(options, language=source.language, clue_characters=characters)
    if isinstance(source, PrintedSet):
        options = replace(options, printed_set=source.code)
        return Table.new(
            store,
            DUPLICATES,
            Setup(players or source.players, source.targets, options, source.spares),
        )
    targets = draw(source, max(0, min(options.rounds, MOST_ROUNDS)) + SPARE_TARGETS)
    table = Table.new(store, DUPLICATES, Setup(players, targets, options))
    # At once, so that the next table in the same room gets other targets.
    mark_all_dealt(source.language, [target.word for target in targets[: options.rounds]])
    return table


def script_for(table: Table[Any], say_as: Mapping[str, str] | None = None) -> Script[Any]:
    return Script.of(table.game.name)(language_named(table.view().language), say_as)


def converse(table: Table[Any], settings: Settings) -> Conversation[Any]:
    """A conversation that is ready to `begin`."""
    conversation = Conversation(table, script_for(table, settings.say_as), settings)
    _warm_up_once(conversation.language)
    if table.is_new:
        conversation.captions.add(*_alike(conversation.book.roster))
    if table.game is DUPLICATES:
        conversation.subscribe(lambda _: _remember_spare(table.view()))
    return conversation


@cache
def _warm_up_once(language: Language) -> None:
    def load() -> None:
        phrasebook(language, ("Ann",)).in_any_step(Transcript(language.data("language.name")))
        warm_up(language)
        # The dictionaries stay for good, and each search of them for garbage stalls every thread.
        gc.freeze()

    Thread(target=load, daemon=True).start()


def _alike(roster: Roster) -> list[Line]:
    language, written = roster.language, dict(zip(roster.said, roster.names, strict=True))
    pairs = [map(written.__getitem__, pair) for pair in alike_names(roster.said, language)[:3]]
    return [Line(language.say("table.alike", names=language.join(pair))) for pair in pairs]


def _remember_spare(view: View) -> None:
    if view.phase == "review" and view.dealt > view.options.rounds:
        mark_dealt(view.language, view.revealed[-1].target.word)
    elif view.just_uncounted:
        mark_dealt(view.language, view.just_uncounted.target.word)
