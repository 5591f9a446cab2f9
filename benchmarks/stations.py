"""Four tables that finish a guess at the same moment, beside one table alone.

    python -m benchmarks.stations [--rounds 8]

It uses the installed recognisers, in real time, so it needs the computer to itself.
"""

import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from statistics import median

import click
import numpy as np

from moderator.cli.commands.transcribe import full_table
from moderator.language import language_named
from moderator.settings import Settings
from moderator.speech.audio.sampling import FRAME, RATE
from moderator.speech.events import Answered, Event, Heard
from moderator.speech.recognisers.sharing import SharedRecognisers
from moderator.speech.sound import Sound
from tests.support.rooms import hiss
from tests.support.sound_card import wait_until
from tests.support.stations import PushedSource, SilentSpeaker
from tests.support.voices import PEOPLE, speak

WORDS = ("elephant", "umbrella", "hospital", "mountain", "telephone", "newspaper", "lighthouse")
TABLES = 4
# Every guess ends at the first of these times, and the sound at the second.
ENDS_AT, SILENT_UNTIL = 3 * RATE // 2, 3 * RATE


class TimedTable:
    def __init__(self, shared: SharedRecognisers) -> None:
        self.source, self.text = PushedSource(), ""
        self.times: dict[type, float] = {}
        self.sound = Sound(Settings(), self._note, SilentSpeaker(), shared)
        self.sound.add_source(self.source)
        request = full_table(language_named()).request()
        self.sound.attend(replace(request, expects="answer", goes_round=True))
        self.sound.start()
        wait_until(lambda: self.sound.can_hear)

    def _note(self, event: Event) -> None:
        if isinstance(event, Heard):
            self.text = event.transcript.text.lower()
        self.times.setdefault(type(event), time.monotonic())


def guess_at_once(tables: Sequence[TimedTable], turn: int) -> tuple[float, float, int]:
    """Seconds until all can call their next name, and have their text. And how many are right."""
    words = [WORDS[(turn + place) % len(WORDS)] for place in range(len(tables))]
    sounds = [hiss(SILENT_UNTIL, -65) for _ in tables]
    for table, word, sound in zip(tables, words, sounds, strict=True):
        said = speak(word, PEOPLE[turn % len(PEOPLE)])
        sound[ENDS_AT - len(said) : ENDS_AT] += said
        table.times.clear()
    began = time.monotonic()
    for start in range(0, SILENT_UNTIL, FRAME):
        time.sleep(max(0.0, began + (start + FRAME) / RATE - time.monotonic()))
        for table, sound in zip(tables, sounds, strict=True):
            table.source.push(sound[start : start + FRAME])
    wait_until(lambda: all(Heard in table.times for table in tables))
    called, heard = (
        max(table.times[kind] for table in tables) - began - ENDS_AT / RATE
        for kind in (Answered, Heard)
    )
    return called, heard, sum(t.text == word for t, word in zip(tables, words, strict=True))


@click.command()
@click.option("--rounds", default=8)
def main(rounds: int) -> None:
    with ExitStack() as stack:
        shared = stack.enter_context(closing(SharedRecognisers()))
        tables = [TimedTable(shared) for _ in range(TABLES)]
        for table in tables:
            stack.callback(table.sound.close)
        guess_at_once(tables, 0)
        for some in (tables[:1], tables):
            called, heard, right = np.array([guess_at_once(some, turn) for turn in range(rounds)]).T
            print(
                f"{len(some)} at once: next name after {median(called):.2f} s, "
                f"all heard after {median(heard):.2f} s (at worst {max(heard):.2f} s), "
                f"{sum(right):.0f} of {rounds * len(some)} right"
            )


if __name__ == "__main__":
    main()
