"""The game's own path for a guess, beside stock Vosk and stock faster-whisper.

    python -m benchmarks.hearing FOLDER --every 2 [--before CHECKOUT] [--tune NAME=VALUE]...

It uses the installed recognisers, and needs the `benchmark` extra for faster-whisper.
"""

import json
import os
import random
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from statistics import mean
from unittest.mock import patch

import click
import numpy as np

from benchmarks.clips import Clip, read_manifest
from benchmarks.stock import StockVosk, StockWhisper
from moderator.cli.commands.transcribe import as_guess, full_table
from moderator.games.text import equal
from moderator.language import language_named
from moderator.speech import tuning
from moderator.speech.audio.sampling import RATE, Samples
from moderator.speech.events import Transcript
from moderator.speech.listening.recordings import RecordingListener
from moderator.speech.models.store import installed
from moderator.speech.recognisers.loading import load_recognisers
from moderator.speech.recognisers.whisper.recogniser import THREADS
from moderator.words.suggestions import is_near_miss

OURS, STOCK = "moderator", "stock faster-whisper"
UNRELATED_ANSWERS = 40

Engine = Callable[[Samples], list[str]]


@dataclass
class Tally:
    first: list[bool] = field(default_factory=list)
    among_five: list[bool] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)
    processor_seconds: list[float] = field(default_factory=list)

    def measure(self, engine: Engine, clip: Clip) -> None:
        samples = clip.samples()
        started, processor = time.perf_counter(), time.process_time()
        texts = engine(samples)
        self.processor_seconds.append(time.process_time() - processor)
        self.add(clip, texts, time.perf_counter() - started)

    def add(self, clip: Clip, texts: Sequence[str], seconds: float) -> None:
        self.seconds.append(seconds)
        self.first.append(any(map(clip.is_right, texts[:1])))
        self.among_five.append(any(map(clip.is_right, texts[:5])))

    def __str__(self) -> str:
        rates = f"{mean(self.first):6.1%} / {mean(self.among_five):6.1%}"
        processor = self.processor_seconds
        used = f" ({mean(processor):.2f} s of processor)" if processor else ""
        return f"{rates} of {len(self.first):3}  {mean(self.seconds):.2f} s{used}"


class Game:
    def __init__(self, code: str, change: str = "") -> None:
        self.language, self._numbers = language_named(code), tuned(change) if change else {}
        with patch.dict(vars(tuning), self._numbers):
            recognisers = load_recognisers(self.language.code)
        if not recognisers:
            raise click.ClickException(f"No recogniser for {code} is installed.")
        self.names = recognisers.names
        self.listener = RecordingListener(recognisers)
        self.request = full_table(self.language).request()
        self.last = Transcript("")

    def hear(self, samples: Samples) -> list[str]:
        with patch.dict(vars(tuning), self._numbers):
            self.last = self.listener.guess(samples, self.request)
        text, alternatives = as_guess(self.last, self.language)
        return [text, *alternatives]

    def would_catch(self, answer: str) -> bool:
        """Whether the last guess is this answer, or would be queried after its reveal."""
        text, alternatives = as_guess(self.last, self.language)
        offered = [*alternatives, *self.last.others]
        return equal(answer, text) or is_near_miss(answer, text, offered, self.language)


game = cache(Game)


@cache
def stock(code: str) -> dict[str, Engine]:
    engines: dict[str, Engine] = {}
    for model in installed():
        if model.name in game(code).names and model.engine == "vosk":
            engines["stock Vosk"] = StockVosk(model.path).hear
        elif model.name in game(code).names:
            engines[STOCK] = StockWhisper(model.path, code).hear
    return engines


def before(checkout: Path, clips: Sequence[Clip]) -> Tally:
    """Another version of the program, through the command that every version has."""
    command = [sys.executable, "-m", "moderator", "transcribe", "--json"]
    command += ["--language", clips[0].language, *(str(clip.path.resolve()) for clip in clips)]
    environment = os.environ | {"PYTHONPATH": str(checkout.resolve())}
    lines = subprocess.check_output(command, cwd=checkout, env=environment).splitlines()
    tally = Tally()
    for clip, line in zip(clips, map(json.loads, lines), strict=True):
        tally.add(clip, [line["text"], *line["alternatives"]], line["seconds"])
    return tally


def guesses(
    clips: Sequence[Clip], answers: Sequence[str], changes: Sequence[str], stock_clips: int
) -> dict[str, Tally]:
    """The engines take turns, so that a busy moment slows them all."""
    tallies: dict[str, Tally] = defaultdict(Tally)
    rng = random.Random(1)
    for_stock = rng.sample(clips, min(stock_clips, len(clips)))
    caught, unrelated = [], []
    for clip in clips:
        ours = game(clip.language)
        engines = {OURS: ours.hear} | {each: game(clip.language, each).hear for each in changes}
        for name, engine in (engines | (stock(clip.language) if clip in for_stock else {})).items():
            tallies[name].measure(engine, clip)
        caught.append(ours.would_catch(clip.text))
        others = rng.sample(answers, min(UNRELATED_ANSWERS, len(answers)))
        unrelated += [ours.would_catch(other) for other in others if other != clip.text]
    print(f"  exact or flagged {mean(caught):.1%}, unrelated flagged {mean(unrelated or [0]):.1%}")
    return tallies


def inventions(clips: Sequence[Clip]) -> None:
    ours = game(clips[0].language)
    hiss = np.random.default_rng(0).normal(0, 0.01, 5 * RATE).astype(np.float32)
    sounds = {"silence": 0 * hiss, "hiss": hiss} | {c.path.name: c.samples() for c in clips}
    invented = {name: text for name, each in sounds.items() if (text := ours.hear(each)[0])}
    print(f"  guesses invented: {invented or 'none'}")


def tuned(change: str) -> dict[str, float]:
    name, _, value = change.partition("=")
    try:
        return {name: type(getattr(tuning, name))(value)}
    except (AttributeError, ValueError):
        raise click.BadParameter(f"{change} is not a name in tuning.py with a number.") from None


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--set", "chosen", multiple=True, help="Only this set.")
@click.option("--every", default=1, help="Only every Nth clip. No even one was used for tuning.")
@click.option("--stock-clips", default=5, help="Clips of each set for the slow stock recognisers.")
@click.option("--before", "checkout", type=Path, help="Also run the program in this checkout.")
@click.option("--tune", "changes", multiple=True, help="Also run with NAME=VALUE in tuning.py.")
def main(
    folder: Path,
    chosen: Sequence[str],
    every: int,
    stock_clips: int,
    checkout: Path | None,
    changes: Sequence[str],
) -> None:
    print(f"Right first / among five, and time a clip, on {THREADS} threads")
    seconds: dict[str, float] = defaultdict(float)
    for name, clips in read_manifest(folder).items():
        if chosen and name not in chosen:
            continue
        spoken = [clip for clip in clips if clip.text]
        if some := spoken[every - 1 :: every]:
            print(f"{name}: {' and '.join(game(some[0].language).names)}")
            tallies = guesses(some, sorted({clip.text for clip in spoken}), changes, stock_clips)
            if checkout:
                tallies["before"] = before(checkout, some)
            for engine, tally in tallies.items():
                seconds[engine] += len(some) * mean(tally.seconds)
                times = mean(tally.seconds) / mean(tallies[OURS].seconds)
                print(f"  {engine:24}{tally}  {times:.1f} times the time", flush=True)
        elif name == "noise":
            print(f"{name}: {len(clips)} clips")
            inventions(clips)
    for engine, total in seconds.items():
        print(f"In all, {engine} takes {total / seconds[OURS]:.1f} times the time")


if __name__ == "__main__":
    main()
