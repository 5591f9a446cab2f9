"""What each tuned number of listening is worth: what changes when it is halved or doubled.

    python -m benchmarks.worth FOLDER [--every 8] [NAME]...

It hears guesses, commands, table talk and players going round, all from the tuning halves. The
recognisers' answers are remembered, so their own numbers are left to benchmarks.hearing.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import dropwhile
from pathlib import Path
from typing import Any, cast
from unittest.mock import patch

import click
import numpy as np

from benchmarks.clips import Clip, read_manifest
from benchmarks.commands import ENGLISH, PLAYERS, Trial, over_chatter, trials
from moderator.dialogue.understanding.commands import phrasebook
from moderator.speech import tuning
from moderator.speech.audio.sampling import FRAME_SECONDS, Samples
from moderator.speech.events import Addressed, Answered, Event, Heard, ListenRequest, Transcript
from moderator.speech.likeness import spoken_form
from moderator.speech.listening.recordings import RecordingListener
from moderator.speech.recognisers.interface import Sound
from moderator.speech.recognisers.loading import Recognisers, load_recognisers
from tests.support.rooms import hiss
from tests.support.voices import padded, silence, speak

FIRST_NUMBER = "VOICE_CHANCE"
BOOK = phrasebook(ENGLISH, PLAYERS["en"])
GOING_ROUND = replace(BOOK.request(), expects="answer", goes_round=True)
TALK = (
    "Motivator, next",
    "Modulator, confirm",
    "Ask the moderator",
    "Moderator is such a silly name",
)
# Words and pauses, and how many answers they are.
ROUNDS: tuple[tuple[tuple[str | float, ...], int], ...] = (
    (("Paris", 0.3, "Rome", 0.5, "Oslo"), 3),
    (("New York", 0.5, "Paris"), 2),
    (("Apple", 0.3, "Pear"), 2),
    (("New York", 0.5, "City"), 1),
    (("Harry", 0.3, "Potter"), 1),
    (("I put", 0.9, "Paris"), 1),
    (("Rome", 0.45, "sorry", 0.4, "Paris"), 1),
)


@dataclass(frozen=True)
class Case:
    kind: str
    sound: Samples
    request: ListenRequest
    is_right: Callable[[list[Transcript]], bool]


class Remembering:
    """Stands in for a recogniser or one of Vosk's streams, and asks it nothing twice."""

    def __init__(self, real: Any) -> None:
        self._real = real
        self._known: dict[object, Any] = {}

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def transcribe(self, sound: Sound, request: object) -> Any:
        return self._once(
            (hash(sound.samples.tobytes()), request), self._real.transcribe, sound, request
        )

    def stream(self, *arguments: object) -> Any:
        return self._once(arguments, lambda: Remembering(self._real.stream(*arguments)))

    def follow(self, samples: Samples) -> str:
        return ""

    def finish(self, samples: Samples) -> Any:
        def ask() -> tuple[Any, Any]:
            return self._real.finish(samples), self._real.when(BOOK.request().wake_words[0])

        heard, self._wake_seconds = self._once(hash(samples.tobytes()), ask)
        return heard

    def when(self, text: str) -> Any:
        return self._wake_seconds

    def _once(self, key: object, ask: Callable[..., Any], *arguments: object) -> Any:
        if key not in self._known:
            self._known[key] = ask(*arguments)
        return self._known[key]


def cases(sets: dict[str, list[Clip]], every: int) -> Iterator[Case]:
    def is_guess(clip: Clip, heard: list[Transcript]) -> bool:
        return len(heard) == 1 and clip.is_right(heard[0].text)

    def is_command(trial: Trial, heard: list[Transcript]) -> bool:
        return len(heard) == 1 and trial.is_meant_by(heard[0], BOOK)

    def has_answers(count: int, heard: list[Transcript]) -> bool:
        return sum(bool(spoken_form(each.text)) for each in heard) == count

    for name in ("crowd", "phrases", "room"):
        for clip in sets[name][::every]:
            yield Case("guesses", clip.samples(), GOING_ROUND, partial(is_guess, clip))
    chatter, rng = np.concatenate([clip.samples() for clip in sets["chatter"]]), random.Random(1)
    for trial in trials(ENGLISH, "tuning")[:: max(1, every // 2)]:
        sound = over_chatter(speak(trial.words, trial.voice), chatter, rng)
        yield Case("commands", sound, BOOK.request(), partial(is_command, trial))
    for voice in ("john", "espeak:en-us"):
        for text in TALK:
            yield Case("talk", padded(speak(text, voice)), BOOK.request(), lambda heard: not heard)
    for parts, count in ROUNDS:
        sounds = [speak(each, "john") if isinstance(each, str) else silence(each) for each in parts]
        yield Case(
            "rounds", padded(np.concatenate(sounds)), GOING_ROUND, partial(has_answers, count)
        )


def results(recognisers: Recognisers, tried: list[Case]) -> tuple[Counter[str], float]:
    """How many of each kind are right, and the mean moment of the first response, in seconds."""
    listener, moments = RecordingListener(recognisers), []
    right: Counter[str] = Counter()
    for case in tried:
        happened: list[Event | None] = []

        def request(case: Case = case, happened: list[Event | None] = happened) -> ListenRequest:
            happened.append(None)
            return case.request

        listener.play(case.sound + hiss(len(case.sound), -65), request, happened.append)
        heard = [each.transcript for each in happened if isinstance(each, Heard | Addressed)]
        right[case.kind] += case.is_right(heard)
        responses = (
            at for at, each in enumerate(happened) if isinstance(each, Answered | Addressed)
        )
        moments.append(happened[: next(responses, None)].count(None) * FRAME_SECONDS)
    return right, float(np.mean(moments))


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("names", nargs=-1)
@click.option("--every", default=8, help="Take one clip in so many. Keep it even.")
def main(folder: Path, names: tuple[str, ...], every: int) -> None:
    loaded, tried = load_recognisers(ENGLISH.code), list(cases(read_manifest(folder), every))
    quick, careful = (
        cast(Any, each and Remembering(each)) for each in (loaded.quick, loaded.careful)
    )
    recognisers = replace(loaded, quick=quick, careful=careful)
    usual, usual_seconds = results(recognisers, tried)
    totals = Counter(case.kind for case in tried)
    print(", ".join(f"{kind} {usual[kind]} of {total}" for kind, total in totals.items()))
    for name in names or dropwhile(FIRST_NUMBER.__ne__, vars(tuning)):
        value = getattr(tuning, name)
        for other in (type(value)(value / 2), value * 2):
            with patch.object(tuning, name, other):
                right, seconds = results(recognisers, tried)
            changes = [
                f"{kind} {right[kind] - usual[kind]:+}"
                for kind in totals
                if right[kind] != usual[kind]
            ]
            print(
                f"{name} = {other}: {seconds - usual_seconds:+.2f} s",
                *changes,
                sep=", ",
                flush=True,
            )


if __name__ == "__main__":
    main()
