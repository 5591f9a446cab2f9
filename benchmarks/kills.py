"""Kills a game at random moments, and checks that each announced move is there, once, on resume.

    python -m benchmarks.kills [KILLS]

Each game is first played unbroken. Then forked players play it again, flat out, so that most kills
land inside a save. This tests the death of the process, and not a power cut. Linux and macOS only.
"""

import os
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, NoReturn

from moderator.dialogue.engine.conversation import Conversation
from moderator.dialogue.setup.starting import script_for
from moderator.dialogue.understanding.commands import Command
from moderator.games.cluesome import state as cluesome
from moderator.games.cluesome.rules import CLUESOME
from moderator.games.duplicates import state as duplicates
from moderator.games.duplicates.rules import DUPLICATES
from moderator.games.duplicates.target import Target
from moderator.games.game import Game
from moderator.games.moves import Move
from moderator.games.refusal import Refusal
from moderator.settings import Settings
from moderator.table.store import Store
from moderator.table.table import Table
from tests.support.random_play import random_move

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus")
TARGETS = tuple(Target(word) for word in ("flower", "piano", "river", "keys") * 3)
GAMES: list[tuple[Game[Any, Any, Any], object]] = [
    (CLUESOME, cluesome.Setup(NAMES)),
    (DUPLICATES, duplicates.Setup(NAMES, TARGETS)),
]
LONGEST_LIFE_SECONDS = 0.03
LONGEST_GAME = 120


@dataclass(frozen=True)
class Played:
    # None is an undo.
    action: Move | None
    # What the store holds afterwards.
    moves: list[tuple[int, str, str]]
    view: object


def main() -> None:
    wanted, rng = int(sys.argv[1]) if sys.argv[1:] else 200, Random(1)
    tally: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        while tally["kills"] < wanted:
            tally += survive(Path(folder), *GAMES[tally["games"] % 2], wanted - tally["kills"], rng)
    print("\n".join(f"{count:6} {what}" for what, count in tally.items()))
    print("No announced move was lost, and none was doubled.")


def survive(
    folder: Path, game: Game[Any, Any, Any], setup: object, most_kills: int, rng: Random
) -> Counter[str]:
    file, unbroken = folder / "games.db", rehearse(folder / "unbroken.db", game, setup, rng)
    table: Table[Any]
    with closing(Store(file)) as store, closing(Table.new(store, game, setup)) as table:
        number = table.number
    tally, done = Counter(games=1), 0
    while done < len(unbroken) - 1 and tally["kills"] < most_kills:
        announced = kill_player(file, number, unbroken[done + 1 :], rng)
        done += announced
        tally.update({"kills": 1, "moves and undos announced": announced})
        tally["kills inside a save"] += file.with_name("games.db-journal").exists()
        with closing(Store(file)) as store, closing(Table.claim(store, number)) as table:
            found: tuple[object, object] = store.moves(number), table.view()
        # The move that was being made may be there or not. Nobody was told of it.
        allowed: list[object] = [(each.moves, each.view) for each in unbroken[done : done + 2]]
        if found not in allowed:
            sys.exit(f"FAILED: {game.name} is not as it was announced, after {done} moves.")
        tally["saved but not yet announced"] += allowed.index(found)
        done += allowed.index(found)
    return tally


def rehearse(file: Path, game: Game[Any, Any, Any], setup: object, rng: Random) -> list[Played]:
    with closing(Store(file)) as store, closing(Table.new(store, game, setup)) as table:
        played = [Played(None, [], table.view())]
        while table.view().phase != "over" and len(played) < LONGEST_GAME:
            action = None if rng.random() < 0.05 else random_move(table.view(), rng)
            with suppress(Refusal):
                table.submit(action) if action else table.undo()
                played.append(Played(action, store.moves(table.number), table.view()))
    return played


def kill_player(file: Path, number: int, rest: list[Played], rng: Random) -> int:
    """How many moves it announced."""
    heard, spoken = os.pipe()
    if (player := os.fork()) == 0:
        play(file, number, rest, spoken)
    os.close(spoken)
    with os.fdopen(heard, "rb") as room:
        first = room.read(1)
        time.sleep(rng.uniform(0, LONGEST_LIFE_SECONDS))
        os.kill(player, signal.SIGKILL)
        if not os.WIFSIGNALED(os.waitpid(player, 0)[1]):
            sys.exit("FAILED: a player could not go on with the game.")
        return len(first + room.read())


def play(file: Path, number: int, rest: list[Played], room: int) -> NoReturn:
    try:
        table: Table[Any] = Table.claim(Store(file), number)
        conversation = Conversation(table, script_for(table), Settings())
        conversation.subscribe(lambda _: announce(room))
        for each in rest:
            if each.action:
                conversation.submit(each.action)
            else:
                conversation.command(Command("undo"))
        signal.pause()
    finally:
        os._exit(1)


def announce(room: int) -> None:
    os.write(room, b".")


if __name__ == "__main__":
    main()
