"""The pace of a game by voice, on the virtual sound card with echo on.

    python -m benchmarks.pace [both|vosk|whisper] [--piper]

Ten synthetic players play the real command, and answer 0.4 s after the moderator falls silent.
Every time is read off recordings of the speaker and the microphone. Linux only.
"""

import argparse
import os
from bisect import bisect
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby, pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from moderator.demo.players import Players, Remark
from moderator.demo.plot import Clue, Plot, Turn
from moderator.language import language
from tests.support.models import link_models
from tests.support.voice_game import Evening, Exchange, play_by_voice, synthetic

NAMES = ("Alice", "Robert", "Carol", "David", "Susan", "Frank", "Grace", "Henry", "Maria", "Peter")
_GUESSES = (
    "hospital mountain telephone garden window elephant coffee river",
    "newspaper kitchen morning airport doctor yellow bicycle ocean",
    "library chicken winter football teacher island camera forest",
    "station pocket monkey umbrella summer market rabbit dinner",
)
_CALLS = ("call", "call_again", "call_otherwise", "no_answer")
# Shorter than the pause between two sentences, and longer than any inside a name.
_GAP_SECONDS = 0.2


@contextmanager
def home_with(*models: str) -> Iterator[None]:
    with TemporaryDirectory() as home:
        os.environ.update(MODERATOR_HOME=home, MODERATOR_OFFLINE="1")
        link_models(Path(home), *models)
        yield


def response(evening: Evening, exchange: Exchange) -> tuple[float, float]:
    """When a remark ended, and when the moderator's next sound began."""
    speaker, microphone = evening.speaker_loud_at, evening.microphone_loud_at
    answered_at = speaker[min(bisect(speaker, exchange.at), len(speaker) - 1)]
    return microphone[bisect(microphone, answered_at - 0.05) - 1], answered_at


def print_pace(evening: Evening) -> None:
    waits: dict[str, list[float]] = {}
    for exchange, following in pairwise(evening.exchanges):
        ended_at, answered_at = response(evening, exchange)
        if exchange.question != "rules" and answered_at < following.at:
            waits.setdefault(_kind(exchange, following), []).append(answered_at - ended_at)
    waits["All the guesses, first name to read-back"] = list(_calls(evening))
    for kind, seconds in sorted(waits.items()):
        figures = f"median {median(seconds):.2f} s, longest {max(seconds):.2f} s"
        print(f"{kind}: {figures}, of {len(seconds)}")


def _kind(exchange: Exchange, following: Exchange) -> str:
    if exchange.question in _CALLS:
        is_last = following.question not in _CALLS
        return "Last guess to the read-back" if is_last else "Guess to the next name"
    kinds = {"command": "Command", "reply": "Bare name, yes or no"}
    return f"{kinds.get(exchange.remark.kind, 'Answer or correction')} to its response"


def _calls(evening: Evening) -> Iterator[float]:
    speaker = evening.speaker_loud_at
    for is_call, group in groupby(evening.exchanges, lambda each: each.question in _CALLS):
        if is_call:
            calls = list(group)
            start = bisect(speaker, calls[0].at) - 1
            while speaker[start] - speaker[start - 1] < _GAP_SECONDS:
                start -= 1
            yield response(evening, calls[-1])[1] - speaker[start]


def main() -> None:
    parser = argparse.ArgumentParser(description="The pace of a game by voice.")
    parser.add_argument("models", nargs="?", default="both", choices=["both", "vosk", "whisper"])
    parser.add_argument("--piper", action="store_true", help="narrate with Piper")
    options = parser.parse_args()
    clues = tuple(Clue("", tuple(guesses.split())) for guesses in _GUESSES)
    plot = Plot(NAMES, (Turn("umbrella", clues), Turn()))
    # Rendering would otherwise delay the players, and compete with the recognisers.
    for clue in clues:
        for seat, guess in enumerate(clue.guesses, 1):
            synthetic(Remark(seat, guess, "words"))
    with home_with(options.models, *["piper"] * options.piper):
        evening = play_by_voice(Players(plot, language(), most_fixes=0), turns=1)
    print(f"Start to the first word: {evening.speaker_loud_at[0] - evening.started_at:.1f} s")
    print_pace(evening)
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
