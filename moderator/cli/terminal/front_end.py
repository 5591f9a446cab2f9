"""What the terminal and the pipe share: the game in play, and going on to the next."""

from abc import ABC, abstractmethod
from typing import Any

from moderator.decks.dealing.deck import Deck
from moderator.dialogue.engine.step import Update
from moderator.dialogue.private.turn import PrivateTurns
from moderator.dialogue.setup.starting import NewGame, converse, following, start_game
from moderator.settings import Settings
from moderator.table.table import Table
from moderator.table.tokens import Tokens


class FrontEnd(ABC):
    def __init__(self, table: Table[Any], settings: Settings, deck: Deck | None = None) -> None:
        """The games that follow this one are dealt from `deck`."""
        self._settings, self._deck = settings, deck
        self._take_table(table)

    @abstractmethod
    def _show(self, update: Update) -> None: ...

    def _begin(self) -> None:
        self._unsubscribe = self._conversation.subscribe(self._show)
        self._conversation.begin()

    def _start(self, wanted: NewGame) -> Table[Any]:
        return start_game(self._table.store, wanted)

    def _take_table(self, table: Table[Any]) -> None:
        self._table, self._conversation = table, converse(table, self._settings)
        self._language = self._conversation.language
        self._turns = PrivateTurns(self._conversation, Tokens(table.store, table.number))
        self._conversation.on_leaving = self._play_on

    def _play_on(self, command: str) -> None:
        earlier, chosen = self._table, self._turns.settings
        table = self._start(following(earlier, command, self._deck))
        earlier.close()
        self._unsubscribe()
        self._take_table(table)
        self._turns.settings.take_over(chosen, earlier.view().seating.present)
        self._begin()
