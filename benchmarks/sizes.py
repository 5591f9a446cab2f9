"""Ten times the usual size: a game of 5,000 moves, 3,000 saved games and a list of 10,000 words.

    python -m benchmarks.sizes

A move is timed from the conversation's side: the rules, the save to disk and the narration's text.
A resume opens the store, replays the game and words the first lines. Python's start is not counted.
"""

import os
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from random import Random
from typing import Any

from moderator.decks.word_lists.word_list import read_word_list
from moderator.dialogue.setup.starting import NewGame, converse, start_game
from moderator.games.cluesome.rules import CLUESOME
from moderator.games.cluesome.state import Setup
from moderator.games.duplicates.state import MOST_ROUNDS
from moderator.games.moves import Join, Leave
from moderator.games.refusal import Refusal
from moderator.language import language_named
from moderator.settings import Settings
from moderator.sheets.files import export
from moderator.table.listing import listing, with_progress
from moderator.table.memory import Memory
from moderator.table.store import Store
from moderator.table.table import Table
from moderator.words.suggestions import warm_up
from moderator.words.word_data import common_words
from tests.support.random_play import random_move

MOVES, SAVED_GAMES, WORDS = 5_000, 3_000, 10_000
USUAL_MOVES = 200
NAMES = tuple(f"Player {letter}" for letter in "ABCDEFGHIJKLMNOPQRST")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MODERATOR_HOME"] = folder
        warm_up(language_named())
        with closing(Store()) as store:
            fill(store)
            for when in ("the first time after an upgrade", "from then on"):
                with timed(f"list {SAVED_GAMES:,} saved games with their scores, {when}"):
                    with_progress(store, listing(store))
            with timed("the standings of players who were in all of them"):
                assert Memory.of(Table(store, store.game())).standings
            measure(Table.new(store, CLUESOME, Setup(NAMES, cards=len(NAMES) - 1)))
            words = [word for word in common_words(language_named()) if len(word) > 3][:WORDS]
            with timed(f"read a list of {len(words):,} words"):
                deck = read_word_list("words.txt", "\n".join(words).encode())
            with timed("deal a game from it"):
                wanted = NewGame("duplicates", NAMES[:7], rules={"rounds": MOST_ROUNDS})
                table = start_game(store, replace(wanted, source=deck))
            measure(table)
    print(f"load average {os.getloadavg()[0]:.1f}")


def fill(store: Store) -> None:
    """One game of the usual length, and copies of it."""
    with closing(Table.new(store, CLUESOME, Setup(NAMES[:10]))) as table:
        play(table, USUAL_MOVES)
    setup, copy = store.game().setup, "INSERT INTO moves SELECT ?, place, kind, fields, undone"
    for _ in range(SAVED_GAMES - 1):
        number = store.add_game(CLUESOME.name, setup)
        with store._db as database:
            database.execute(f"{copy} FROM moves WHERE game = ?", (number, table.number))


def measure(table: Table[Any]) -> None:
    name, times = table.game.name, play(table, MOVES)
    table.close()
    centiles, over = statistics.quantiles(times, n=100), sum(each >= 20 for each in times)
    print(
        f"{name}, {len(times):,} moves: median {centiles[49]:.1f} ms, 99th centile "
        f"{centiles[98]:.1f} ms, slowest {max(times):.1f} ms, {over} at 20 ms or more"
    )
    with timed(f"{name}: resume"):
        store = Store()
        table = Table.claim(store, table.number)
        converse(table, Settings()).begin()
    with timed(f"{name}: export"):
        export(table)
    table.close()
    store.close()


def play(table: Table[Any], moves: int) -> list[float]:
    """Each move's milliseconds, until there are enough or the game cannot go on."""
    conversation, rng = converse(table, Settings()), Random(1)
    times: list[float] = []
    while len(times) < moves:
        view = table.view()
        if view.phase == "over" and not getattr(view, "cards_left", False):
            break
        if not isinstance(move := random_move(view, rng), Join | Leave):
            with suppress(Refusal):
                began = time.perf_counter()
                conversation.submit(move)
                times.append(1000 * (time.perf_counter() - began))
    return times


@contextmanager
def timed(what: str) -> Iterator[None]:
    began = time.perf_counter()
    yield
    print(f"{what}: {1000 * (time.perf_counter() - began):.0f} ms")


if __name__ == "__main__":
    main()
