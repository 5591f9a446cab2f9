"""The game's own path for a guess, beside stock Vosk and stock faster-whisper.

    python -m benchmarks.hearing FOLDER [--set NAME]... [--every N] [--no-stock]

It uses the installed recognisers, and needs the `benchmark` extra for faster-whisper.
"""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from statistics import mean

import click
import numpy as np

from benchmarks.clips import Clip, read_manifest
from benchmarks.stock import StockVosk, StockWhisper
from moderator.cli.transcribe import as_guess, full_table
from moderator.games.text import equal
from moderator.language import language
from moderator.speech.audio.sampling import RATE, Samples
from moderator.speech.events import Transcript
from moderator.speech.listening.recordings import RecordingListener
from moderator.speech.models.store import installed
from moderator.speech.recognisers.loading import load_recognisers
from moderator.speech.recognisers.whisper.recogniser import THREADS
from moderator.words.suggestions import is_near_miss

OURS = "moderator"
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
        self.seconds.append(time.perf_counter() - started)
        self.processor_seconds.append(time.process_time() - processor)
        self.first.append(any(map(clip.is_right, texts[:1])))
        self.among_five.append(any(map(clip.is_right, texts[:5])))

    def __str__(self) -> str:
        return (
            f"{mean(self.first):6.1%} / {mean(self.among_five):6.1%}  {mean(self.seconds):.2f} s"
            f" ({mean(self.processor_seconds):.2f} s of processor)"
        )


class Game:
    def __init__(self, code: str) -> None:
        self.language = language(code)
        recognisers = load_recognisers(self.language.code)
        if not recognisers:
            raise click.ClickException(f"No recogniser for {code} is installed.")
        self.names = recognisers.names
        self.listener = RecordingListener(recognisers)
        self.last = Transcript("")

    def hear(self, samples: Samples) -> list[str]:
        self.last = self.listener.guess(samples, full_table(self.language).request())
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
            engines["stock faster-whisper"] = StockWhisper(model.path, code).hear
    return engines


def guesses(clips: Sequence[Clip], answers: Sequence[str], with_stock: bool) -> None:
    """The engines take turns, so that a busy moment slows them all."""
    tallies: dict[str, Tally] = defaultdict(Tally)
    rng = random.Random(1)
    caught, unrelated, doubted = [], [], []
    for clip in clips:
        ours = game(clip.language)
        engines = {OURS: ours.hear} | (stock(clip.language) if with_stock else {})
        for name, engine in engines.items():
            tallies[name].measure(engine, clip)
        caught.append(ours.would_catch(clip.text))
        others = rng.sample(answers, min(UNRELATED_ANSWERS, len(answers)))
        unrelated += [ours.would_catch(other) for other in others if other != clip.text]
        if not ours.last.sure:
            doubted.append(tallies[OURS].first[-1])
    for name, tally in tallies.items():
        print(f"  {name:21}{tally}")
    if slow := tallies.get("stock faster-whisper"):
        print(f"  {sum(slow.seconds) / sum(tallies[OURS].seconds):.1f} times as fast")
    print(f"  exact or flagged {mean(caught):.1%}, unrelated flagged {mean(unrelated or [0]):.1%}")
    print(f"  asked once more for {len(doubted)}, of which {doubted.count(False)} were wrong")


def inventions(clips: Sequence[Clip]) -> None:
    ours = game(clips[0].language)
    hiss = np.random.default_rng(0).normal(0, 0.01, 5 * RATE).astype(np.float32)
    sounds = {"silence": 0 * hiss, "hiss": hiss} | {c.path.name: c.samples() for c in clips}
    invented = {name: text for name, each in sounds.items() if (text := ours.hear(each)[0])}
    print(f"  guesses invented: {invented or 'none'}")


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--set", "chosen", multiple=True, help="Only this set.")
@click.option("--every", default=1, help="Only every Nth clip. No even one was used for tuning.")
@click.option("--stock/--no-stock", "with_stock", default=True)
def main(folder: Path, chosen: Sequence[str], every: int, with_stock: bool) -> None:
    print(f"Right first / among five, and time a clip, on {THREADS} threads")
    for name, clips in read_manifest(folder).items():
        if chosen and name not in chosen:
            continue
        spoken = [clip for clip in clips if clip.text]
        if some := spoken[every - 1 :: every]:
            print(f"{name}: {len(some)} clips, {' and '.join(game(some[0].language).names)}")
            guesses(some, sorted({clip.text for clip in spoken}), with_stock)
        elif name == "noise":
            print(f"{name}: {len(clips)} clips")
            inventions(clips)


if __name__ == "__main__":
    main()
