"""How many commands are recognised, and how many are heard where there are none.

    python -m benchmarks.commands FOLDER [--voice NAME]... [--minutes 60]

It uses the installed recognisers. FOLDER's manifest names the real chatter and noise.
"""

import random
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import click
import numpy as np
import soxr

from benchmarks.clips import read_manifest
from moderator.cli.transcribe import full_table
from moderator.dialogue.commands import Command
from moderator.language import language
from moderator.speech.audio.sampling import RATE, Samples, decibels
from moderator.speech.listening.recordings import Playback
from moderator.speech.recognisers.loading import load_recognisers
from tests.support.rooms import hiss, in_a_room
from tests.support.voices import padded, speak

# Tuning used ljspeech, john, cori and espeak-ng.
UNSEEN_VOICES = ("bryce", "kristin", "norman")
CHATTER_DOWN_DB = 10
ENGLISH = language("en")
BOOK = full_table(ENGLISH)


def commands(rng: random.Random) -> Iterator[tuple[str, Command | None]]:
    """The first wording of each command, and what it means."""
    for name, (wording, *_) in ENGLISH.data("commands.phrases").items():
        number = ENGLISH.data("commands.numbers")[rng.randint(1, 8)]
        phrase = wording.format(player=f"seat {number}", number=number, text="lighthouse")
        yield (
            f"Moderator, {phrase}",
            Command(name) if "{text}" in wording else BOOK.spoken(phrase, None),
        )


def over_chatter(voice: Samples, chatter: Samples, rng: random.Random) -> Samples:
    sound = padded(voice, before=2.0, after=1.5)
    start = rng.randrange(len(chatter) - len(sound))
    behind = chatter[start : start + len(sound)]
    gain = 10 ** ((decibels(voice) - CHATTER_DOWN_DB - decibels(behind)) / 20)
    return (sound + gain * behind).astype(np.float32)


def recognised(playback: Playback, voices: Sequence[str], chatter: Samples) -> None:
    for label in ("in quiet", f"with chatter {CHATTER_DOWN_DB} dB down"):
        rng = random.Random(1)
        right, wrong, trials = 0, 0, [(v, *each) for v in voices for each in commands(rng)]
        for voice, words, meaning in trials:
            said = speak(words, voice)
            sound = padded(said) if label == "in quiet" else over_chatter(said, chatter, rng)
            events = playback.commands(sound + hiss(len(sound), -65))
            heard = [BOOK.spoken(each.phrase, each.rest) for each in events]
            if [_gist(each) for each in heard] == [_gist(meaning)]:
                right += 1
            else:
                wrong += bool(heard)
                print(f"  {voice}: {words!r} heard as {[each.phrase for each in events]}")
        print(f"{label}: {right / len(trials):.1%} of {len(trials)}, {wrong} taken for another")


def party(real: Sequence[Samples], voices: Sequence[str]) -> Iterator[tuple[str, Samples]]:
    """Recordings, talk and narration without end, each time at another pitch in another room."""
    lines = Path(__file__).with_name("table_talk.txt").read_text(encoding="utf-8").splitlines()
    texts = [line for line in lines if not line.startswith("#")] + list(_narration())
    rng = random.Random(2)
    while True:
        sounds = [(f"{v}: {text}", speak(text, v)) for text in texts for v in [rng.choice(voices)]]
        sounds += [(f"recording {index}", each) for index, each in enumerate(real)]
        for label, sound in rng.sample(sounds, len(sounds)):
            sound = soxr.resample(padded(sound, 0.3, 0.5), RATE * rng.uniform(0.9, 1.1), RATE)
            sound = in_a_room(sound, rng.choice([0, 0.1, 0.3]), seed=rng.randrange(1000))
            yield label, sound + hiss(len(sound), rng.uniform(-70, -45))


def false_commands(
    playback: Playback, sounds: Iterator[tuple[str, Samples]], minutes: float
) -> None:
    seconds, count = 0.0, 0
    while seconds < 60 * minutes:
        label, sound = next(sounds)
        seconds += len(sound) / RATE
        for event in playback.commands(sound):
            count += 1
            print(f"  {event.phrase!r} heard in {label}")
    print(f"false commands: {count} in {seconds / 60:.0f} minutes")


def _narration() -> Iterator[str]:
    """A game never lets the listener hear a line with the wake word in it."""
    for game in ("cluesome", "duplicates"):
        for step in ENGLISH.data(game).values():
            for line in step.values() if isinstance(step, dict) else [step]:
                is_sentence = isinstance(line, str) and 30 < len(line) < 120 and "{" not in line
                if is_sentence and "moderator" not in line.lower():
                    yield line


def _gist(command: Command | None) -> object:
    return command and (command.name, command.seat, command.number)


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--voice", "voices", multiple=True, default=UNSEEN_VOICES)
@click.option("--minutes", default=60.0, help="How long to listen for false commands.")
def main(folder: Path, voices: Sequence[str], minutes: float) -> None:
    sets = read_manifest(folder)
    chatter, noise = ([clip.samples() for clip in sets[name]] for name in ("chatter", "noise"))
    recognisers = load_recognisers(ENGLISH.code)
    print(", ".join(recognisers.names))
    with closing(Playback(recognisers, BOOK.attention())) as playback:
        recognised(playback, voices, np.concatenate(chatter))
        false_commands(playback, party(chatter + noise, voices), minutes)


if __name__ == "__main__":
    main()
