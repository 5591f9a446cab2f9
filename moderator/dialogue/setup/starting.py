"""Starting and resuming games, the same way from the terminal and from the pages."""

import gc
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from threading import Thread
from typing import Any, ClassVar

from moderator.decks.dealing.deck import Deck
from moderator.decks.dealing.sets import PrintedSet
from moderator.dialogue.engine.conversation import Conversation
from moderator.dialogue.engine.script import Script
from moderator.dialogue.engine.step import Line
from moderator.dialogue.understanding.commands import phrasebook
from moderator.dialogue.understanding.roster import Roster
from moderator.games.catalogue import GAMES, GamePart, game_named
from moderator.games.refusal import require
from moderator.games.text import equal
from moderator.language import ENGLISH, Language, language_named
from moderator.settings import Settings
from moderator.speech.events import Transcript
from moderator.table.store import Store
from moderator.table.table import Table
from moderator.words.names import alike_names
from moderator.words.suggestions import warm_up

SPARE_TARGETS = 6


@dataclass(frozen=True)
class HouseRule:
    """A tick or a number. It is a field on the pages and a flag in the terminal."""

    # The form's field, and the key of its label in prompts/LANGUAGE/GAME-setup.toml.
    name: str
    flag: str
    # The least and the most, for a number.
    limits: tuple[int, int] | None = None
    # None leaves the number to the game.
    usual: int | None = None


@dataclass(frozen=True)
class NewGame:
    """What the host asked for, by whichever way in."""

    game: str
    players: tuple[str, ...]
    language: str = ENGLISH
    helped: tuple[int, ...] = ()
    phones: bool = False
    # The house rules that were chosen, by name.
    rules: Mapping[str, int | None] = field(default_factory=dict)
    # Where the targets come from, in a game that has them. None is the language's own deck.
    source: Deck | PrintedSet | None = None
    children: tuple[int, ...] = ()

    @property
    def read_to(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys((*self.helped, *self.children)))


class Starter(GamePart, ABC):
    """How one game is set up."""

    # The first is the usual way to play. In a game with targets, "paper" means a printed set.
    ways: ClassVar[tuple[str, ...]] = ("laptop", "phones")
    house_rules: ClassVar[tuple[HouseRule, ...]] = ()
    # Whether it deals targets from a deck. Such a game has a house rule called "rounds".
    has_targets: ClassVar[bool] = False

    @abstractmethod
    def setup(self, wanted: NewGame) -> object: ...

    def started(self, setup: Any) -> None:
        """For what must be noted outside the game, once it is saved."""

    def changed(self, view: Any) -> None:
        """The same, after each move."""

    def choices_in(self, view: Any) -> dict[str, object]:
        """The "way" and the house rules that would set this game up again."""
        return {}

    def targets_in(self, saved_setup: str, view: Any) -> tuple[list[str], list[str]]:
        """The words that a game holds, and those of them that are not spares."""
        return [], []


def starter(game: str) -> Starter:
    return Starter.of(game)()


def game_with_targets() -> str:
    """The one that a word list or a printed set leads to."""
    return next(game for game in GAMES if starter(game).has_targets)


def game_after(game: str, command: str) -> str:
    return GAMES[(GAMES.index(game) + 1) % len(GAMES)] if command == "other game" else game


def following(table: Table[Any], command: str, deck: Deck | None) -> NewGame:
    """The same game by the same rules, or the other one, for the players who are still here."""
    view, game = table.view(), game_after(table.game.name, command)
    present = view.seating.present
    chosen = starter(game).choices_in(view) if game == table.game.name else {}
    return NewGame(
        game,
        tuple(view.seating.names[seat] for seat in present),
        view.language,
        helped=tuple(place for place, seat in enumerate(present) if seat in view.helped),
        children=tuple(place for place, seat in enumerate(present) if seat in view.children),
        rules={name: rule for name, rule in chosen.items() if isinstance(rule, int)},
        source=deck,
    )


def start_game(store: Store, wanted: NewGame) -> Table[Any]:
    part = starter(wanted.game)
    table = Table.new(store, game_named(wanted.game), setup := part.setup(wanted))
    part.started(setup)
    return table


def players_called(name: str, players: Sequence[str]) -> list[str]:
    """Ben is Ben Clark, unless another player is plain Ben."""
    exactly = [each for each in players if equal(each, name)]
    return exactly or [e for e in players if any(equal(part, name) for part in e.split())]


def seats_of(names: Sequence[str], players: Sequence[str]) -> tuple[int, ...]:
    seats = []
    for name in names:
        found = players_called(name, players)
        require(found, "no_such_player", name=name)
        require(len(set(found)) == 1, "which_player", name=name, first=found[0], last=found[-1])
        seats.append(players.index(found[0]))
    return tuple(seats)


def script_for(table: Table[Any], say_as: Mapping[str, str] | None = None) -> Script[Any]:
    return Script.of(table.game.name)(language_named(table.view().language), say_as)


def converse(table: Table[Any], settings: Settings) -> Conversation[Any]:
    """A conversation that is ready to `begin`."""
    conversation = Conversation(table, script_for(table, settings.say_as), settings)
    _warm_up_once(conversation.language)
    if table.is_new:
        conversation.captions.add(*_alike(conversation.book.roster))
    conversation.subscribe(lambda _: starter(table.game.name).changed(table.view()))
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
    language, lines = roster.language, []
    for one, other in alike_names(roster.said, language)[:3]:
        seats = (first := roster.said.index(one), roster.said.index(other, first + 1))
        names = language.join(roster.names[seat] for seat in seats)
        lines.append(language.say("table.alike", names=names, one=seats[0] + 1, two=seats[1] + 1))
    return list(map(Line, lines))
