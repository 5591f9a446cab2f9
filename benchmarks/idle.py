"""What listening costs, and whether it grows over a long game. Linux only.

    python -m benchmarks.idle FOLDER [--hours 3]

The game's sound is fed as fast as it is heard. It uses the installed recognisers.
"""

import itertools
import resource
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import click
import numpy as np

from benchmarks.clips import read_manifest
from moderator.cli.commands.transcribe import full_table
from moderator.language import language_named
from moderator.speech.audio.sampling import RATE, Samples
from moderator.speech.events import ListenRequest
from moderator.speech.listening.recordings import RecordingListener
from moderator.speech.recognisers.loading import load_recognisers
from tests.support.rooms import hiss
from tests.support.voices import padded, speak

# A card takes three minutes: talk, eight guesses, a command, and quiet for the rest.
CARD_SECONDS, TALK_SECONDS, GUESSES = 180, 40, 8
CARDS_A_REPORT = 10


def megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--hours", default=3.0)
def main(folder: Path, hours: float) -> None:
    english, sets = language_named("en"), read_manifest(folder)
    talk = np.concatenate([clip.samples() for clip in sets["chatter"] + sets["noise"]])
    clips = [c for each in sets.values() for c in each if c.text and c.language == english.code]
    answers = itertools.cycle(clips[i] for i in np.random.default_rng(0).permutation(len(clips)))
    command = padded(speak("Moderator, confirm", "espeak:en-us"))
    heard: Counter[str] = Counter()
    spent: Counter[str] = Counter()

    def hear(kind: str, listen: Callable[[Samples, ListenRequest], object], sound: Samples) -> int:
        started = time.process_time_ns()
        listen(sound, request)
        spent[kind] += time.process_time_ns() - started
        heard[kind] += len(sound)
        return len(sound)

    recognisers = load_recognisers(english.code)
    print(f"{', '.join(recognisers.names)}: {megabytes():.0f} MB once loaded")
    listener, request = RecordingListener(recognisers), full_table(english).request()
    for card in range(1, round(hours * 3600 / CARD_SECONDS) + 1):
        talk = np.roll(talk, TALK_SECONDS * RATE)
        used = hear("talk", listener.commands, talk[: TALK_SECONDS * RATE])
        for clip in itertools.islice(answers, GUESSES):
            used += hear("guesses", listener.guess, clip.samples())
        used += hear("commands", listener.commands, command)
        hear("quiet", listener.commands, hiss(CARD_SECONDS * RATE - used, -60, card))
        if card % CARDS_A_REPORT == 0:
            print(f"{card * CARD_SECONDS // 60} minutes: {megabytes():.0f} MB")
    for kind, samples in heard.items():
        print(f"{kind}: {spent[kind] / 1e9 / (samples / RATE):.1%} of one core")
    print(f"most memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
