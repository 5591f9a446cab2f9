"""The pace of a game by voice, on the virtual sound card with echo on.

    python -m benchmarks.pace [both|vosk|whisper] [--piper] [--only quick|read-back|commands]

Ten synthetic players play the real command, and answer 0.4 s after the moderator falls silent.
The first turn is typed, to use up the hints. Times are read off recordings of the speaker and the
microphone. `--only commands` times a run of commands in place of a game. Linux only.
"""

import argparse
import os
from bisect import bisect
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby, pairwise
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from moderator.demo.players import Players, Remark
from moderator.demo.plot import PlannedClue, Plot, Turn
from moderator.demo.situation import Situation
from moderator.language import language_named
from moderator.settings import Settings
from tests.support.models import link_models
from tests.support.voice_game import Exchange, PlayedGame, play_by_voice, synthetic

NAMES = ("Alice", "Robert", "Carol", "David", "Susan", "Frank", "Grace", "Henry", "Maria", "Peter")
# Each turn's answer, and the guesses at each of its clues.
_TURNS = (
    ("dinner", "a b c d e f g h", "station pocket monkey dinner summer market rabbit table"),
    (
        "island",
        "hospital mountain telephone garden window elephant coffee river",
        "library chicken winter football teacher island camera forest",
    ),
    ("kitchen", "newspaper kitchen morning airport doctor yellow bicycle ocean"),
)
_KINDS = {"command": "Command", "reply": "Reply", "words": "Answer"}

# Usual phrases and everyday wordings, each in its place at the start of the second turn.
_COMMANDS = [
    "whose turn is it",
    "pause",
    "resume",
    "are you there",
    "card from Alice",
    "undo",
    "card from Alice",
    "repeat",
    "who's sitting out",
    "hang on",
    "let's carry on",
    "pens down",
    "go back",
    "what was the answer",
    "say again",
    "could you slow down",
    "faster",
    "pens down",
    "undo that please",
    "whose turn is it",
    "pause",
    "resume",
    "what did you say",
    "are you there",
]


class _Commanding(Players):
    """After the first turn, they give commands and do nothing else."""

    def __init__(self) -> None:
        super().__init__(Plot(NAMES[:5], (Turn(),)), language_named())
        self._left = [
            Remark(place % 2, f"Moderator, {words}", "command")
            for place, words in enumerate(_COMMANDS)
        ]
        for remark in self._left:
            synthetic(remark)

    def reply(self, now: Situation) -> list[Remark]:
        if now.cluer == 0:
            return super().reply(now)
        return [self._left.pop(0)] if self._left else []


@contextmanager
def home_with(*models: str) -> Iterator[None]:
    with TemporaryDirectory() as home:
        os.environ.update(MODERATOR_HOME=home, MODERATOR_OFFLINE="1")
        link_models(Path(home), *models)
        yield


def print_waits(game: PlayedGame) -> None:
    """From the end of a remark to the moderator's next sound."""
    speaker, microphone = game.speaker_loud_at, game.microphone_loud_at
    waits: dict[str, list[float]] = {}
    for exchange, following in pairwise(game.exchanges):
        answered_at = speaker[min(bisect(speaker, exchange.at), len(speaker) - 1)]
        if answered_at < following.at:
            ended_at = microphone[bisect(microphone, answered_at - 0.05) - 1]
            waits.setdefault(_kind(exchange, following), []).append(answered_at - ended_at)
    for kind, seconds in sorted(waits.items()):
        figures = f"median {median(seconds):.2f} s, longest {max(seconds):.2f} s"
        print(f"  {kind}: {figures}, of {len(seconds)}")


def _kind(exchange: Exchange, following: Exchange) -> str:
    if exchange.situation.awaits == "guess" and exchange.remark.kind != "command":
        is_last = following.situation.awaits != "guess"
        return "Last guess to what follows" if is_last else "Guess to the next name"
    return f"{_KINDS[exchange.remark.kind]} to its response"


def _clues(game: PlayedGame) -> Iterator[tuple[list[Exchange], Exchange]]:
    """Each clue's exchanges, and the one after. The first clue has the choice of the card too."""
    exchanges = game.exchanges
    starts = [
        place
        for place, each in enumerate(exchanges)
        if not each.remark.take
        and (each.situation.awaits == "author" or each.situation.phase == "clueing")
        and not (place and exchanges[place - 1].situation.awaits == "author")
    ]
    for start, end in pairwise(starts):
        yield exchanges[start:end], exchanges[end]


def _print_clues(game: PlayedGame) -> float:
    """Returns the seconds from "pens down" to the end of the next cluer's prompt."""
    seconds = []
    clues = sorted(_clues(game), key=lambda each: each[1].situation.awaits)
    for awaits, group in groupby(clues, lambda each: each[1].situation.awaits):
        commands, words = [], []
        for clue, after in group:
            commands.append(sum(each.remark.kind == "command" for each in clue))
            words.append(sum(len(each.reply.split()) for each in clue))
            if awaits == "author":
                pens_down = next(each for each in clue if "pens down" in each.remark.text)
                seconds.append(after.at - pens_down.at)
        name = "successful" if awaits == "author" else "failed"
        print(f"  A {name} clue: wake commands {commands}, the moderator's words {words}")
    print(f"  Pens down to the next cluer's prompt: {', '.join(f'{s:.1f}' for s in seconds)} s")
    return mean(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description="The pace of a game by voice.")
    parser.add_argument("models", nargs="?", default="both", choices=["both", "vosk", "whisper"])
    parser.add_argument("--piper", action="store_true", help="narrate with Piper")
    parser.add_argument("--only", choices=["quick", "read-back", "commands"])
    options = parser.parse_args()
    models = options.models, *["piper"] * options.piper
    if options.only == "commands":
        with home_with(*models):
            Settings(speed=1.6).save()
            print_waits(play_by_voice(_Commanding(), turns=range(1, 2)))
        return
    turns = [
        Turn(answer, tuple(PlannedClue("", tuple(each.split())) for each in clues))
        for answer, *clues in _TURNS
    ]
    plot, seconds = Plot(NAMES, (*turns, Turn())), []
    # Rendering would otherwise delay the players, and compete with the recognisers.
    for cluer, turn in enumerate(turns):
        for clue in turn.clues:
            for seat, guess in zip(plot.guessers(cluer), clue.guesses, strict=True):
                synthetic(Remark(seat, guess, "words"))
    for pace in [options.only] if options.only else ["quick", "read-back"]:
        with home_with(*models):
            players = Players(plot, language_named(), plain=True)
            game = play_by_voice(players, f"--{pace}", turns=range(1, len(turns)))
        print(
            f"{pace}, with the first word after {game.speaker_loud_at[0] - game.started_at:.1f} s"
        )
        seconds.append(_print_clues(game))
        print_waits(game)
    if not options.only:
        print(f"The quick pace takes {seconds[0] / seconds[1]:.0%} of the time.")
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
