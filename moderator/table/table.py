"""One live game. Voice, keys and pages all move through `submit`."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, Self

import msgspec
from filelock import BaseFileLock

from moderator.games.catalogue import game_named
from moderator.games.game import Game, View
from moderator.games.moves import Move
from moderator.games.refusal import Refusal
from moderator.games.seating import ROOM, Audience
from moderator.language import language_named
from moderator.problem import Problem
from moderator.table.store import SavedGame, Store

MOST_MOVES = 50_000


@dataclass(frozen=True)
class _Played:
    place: int
    move: Move
    state: Any


class Table(Generic[View]):
    def __init__(self, store: Store, saved: SavedGame) -> None:
        """Replays a saved game, to look at. `claim` it to play."""
        self.number = saved.number
        self.store = store
        self._lock: BaseFileLock | None = None
        self._views: dict[Audience, View] = {}
        try:
            self.game: Game[Any, Any, View] = game_named(saved.game)
            stored = {**self.game.earlier_setup, **msgspec.json.decode(saved.setup)}
            self._start = self.game.start(msgspec.convert(stored, self.game.setup))
            self._log: list[_Played] = []
            language_named(game_named(saved.game).view(self._start, ROOM).language)
            kinds = {kind.__name__: kind for kind in self.game.moves}
            for place, kind, fields in store.moves(saved.number):
                stored = {**self.game.earlier_moves.get(kind, {}), **msgspec.json.decode(fields)}
                move = msgspec.convert(stored, kinds[kind])
                self._log.append(_Played(place, move, self.game.apply(self._state, move)))
        except (KeyError, TypeError, msgspec.DecodeError, Refusal):
            # Without its cause, which may quote a secret.
            raise Problem("store.damaged_game", file=store.file, number=saved.number) from None

    @classmethod
    def new(cls, store: Store, game: Game[Any, Any, View], setup: object) -> Self:
        game.start(setup)
        return cls.claim(store, store.add_game(game.name, _encode(setup)))

    @classmethod
    def claim(cls, store: Store, number: int) -> Self:
        saved = store.game(number)
        lock = store.claim(number)
        try:
            table = cls(store, saved)
        except Problem:
            lock.release()
            raise
        table._lock = lock
        return table

    def close(self) -> None:
        if self._lock:
            with suppress(Problem):
                view: Any = self.view()
                self.store.keep_summaries([(self.store.game(self.number), view.progress)])
            self._lock.release()
            self._lock = None

    @property
    def is_new(self) -> bool:
        return not self._log

    def view(self, audience: Audience = ROOM) -> View:
        if audience not in self._views:
            self._views[audience] = self.game.view(self._state, audience)
        return self._views[audience]

    def submit(self, move: Move) -> None:
        """On disk when this returns. If it raises Refusal or Problem, nothing has changed."""
        if len(self._log) >= MOST_MOVES:
            raise Refusal("too_many_moves", most=MOST_MOVES)
        state = self.game.apply(self._state, move)
        place = self.store.add_move(self.number, type(move).__name__, _encode(move))
        self._log.append(_Played(place, move, state))
        self._views = {}

    def undo(self) -> Move:
        """Takes back the last public move, and keeps what players have sent from their seats."""
        index = self._last_public()
        kept, state = self._log[:index], self._before(index)
        for later in self._log[index + 1 :]:
            try:
                state = self.game.apply(state, later.move)
            except Refusal:
                raise Refusal("already_sent") from None
            kept.append(_Played(later.place, later.move, state))
        undone = self._log[index]
        self.store.undo_move(self.number, undone.place)
        self._log, self._views = kept, {}
        return undone.move

    def _last_public(self) -> int:
        for index in reversed(range(len(self._log))):
            if reason := self.game.shown(self._before(index), self._log[index].state):
                raise Refusal(reason)
            if not self._log[index].move.private:
                return index
        raise Refusal("nothing_to_undo")

    def _before(self, index: int) -> Any:
        return self._log[index - 1].state if index else self._start

    @property
    def _state(self) -> Any:
        return self._before(len(self._log))


def _encode(value: object) -> str:
    try:
        return msgspec.json.encode(value).decode()
    except UnicodeEncodeError:
        raise Refusal("broken_text") from None
