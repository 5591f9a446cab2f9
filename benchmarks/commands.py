"""How many commands in everyday words are understood, and how many are heard where there are none.

    python -m benchmarks.commands FOLDER [--language zh] [--tuning-half] [--minutes 60]

It uses the installed recognisers and the dialogue's matcher. FOLDER's manifest names the real
chatter and noise. The wordings in everyday_commands.tsv are model-written.
"""

import csv
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np
import soxr

from benchmarks.clips import read_manifest
from moderator.dialogue.understanding.commands import Phrasebook, phrasebook
from moderator.language import Language, language_named
from moderator.speech.audio.sampling import RATE, Samples, decibels
from moderator.speech.events import Transcript
from moderator.speech.listening.recordings import RecordingListener
from moderator.speech.listening.wake_words import addressed_text
from moderator.speech.recognisers.loading import load_recognisers
from tests.support.rooms import hiss, in_a_room
from tests.support.voices import ENGLISH_VOICES, MANDARIN_VOICES, PEOPLE, padded, speak

VOICES = {
    ("en", "tuning"): ("ljspeech", "john", *ENGLISH_VOICES),
    ("en", "held out"): (
        "kokoro:af_bella",
        "kokoro:am_puck",
        "kokoro:bf_isabella",
        "kokoro:bm_lewis",
        "kokoro:af_sarah",
        "kokoro:am_eric",
    ),
    ("zh-Hans", "tuning"): MANDARIN_VOICES,
    ("zh-Hans", "held out"): (
        "kokoro:zf_xiaobei",
        "kokoro:zm_yunjian",
        "kokoro:zf_xiaoni",
        "kokoro:zm_yunxia",
    ),
}
PLAYERS = {
    "en": ("Ann", "Bo", "Ed", "Grace", "Priya", "Sam"),
    "zh-Hans": ("小明", "小红", "李华", "王芳", "张伟"),
}
TALKERS = {"tuning": PEOPLE, "held out": ("bryce", "kristin", "norman")}
VOICES_A_WORDING = {"tuning": 2, "held out": 4}
CHATTER_DOWN_DB = 10
ENGLISH = language_named("en")


@dataclass(frozen=True)
class Trial:
    words: str
    voice: str
    command: str
    player: str

    def is_meant_by(self, said: Transcript, book: Phrasebook) -> bool:
        found = book.in_any_step(said)
        named = [book.roster.names[seat] for seat in found.seats] if found else []
        # Where a confirmation is awaited, a yes is one.
        names = (self.command, "yes") if self.command == "confirm" else (self.command,)
        return bool(found and found.name in names and "".join(named) == self.player)


def trials(language: Language, half: str) -> list[Trial]:
    voices = VOICES[language.code, half]
    with Path(__file__).with_name("everyday_commands.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        chosen = [row for row in rows if (row["language"], row["half"]) == (language.code, half)]
    return [
        Trial(row["words"], voices[(place + turn) % len(voices)], row["command"], row["player"])
        for place, row in enumerate(chosen)
        for turn in range(VOICES_A_WORDING[half])
    ]


def understood(
    listener: RecordingListener, book: Phrasebook, half: str, chatter: Samples | None
) -> None:
    """Misses are listed for the tuning half only, so that the other stays unseen."""
    rng, language, request = random.Random(1), book.roster.language, book.request()
    counts: Counter[str] = Counter()
    for trial in trials(language, half):
        said = speak(trial.words, trial.voice)
        sound = padded(said) if chatter is None else over_chatter(said, chatter, rng)
        heard = [
            each.transcript for each in listener.commands(sound + hiss(len(sound), -65), request)
        ]
        typed = Transcript(addressed_text(trial.words, request.wake_words, language) or "")
        if len(heard) == 1 and trial.is_meant_by(heard[0], book):
            outcome = "understood"
        elif not trial.is_meant_by(typed, book):
            outcome = "unknown even when typed"
        elif any(map(book.in_any_step, heard)):
            outcome = "taken for another"
        else:
            outcome = "misheard" if heard else "unheard"
        counts[outcome] += 1
        if half == "tuning" and outcome != "understood":
            print(f"  {outcome}: {trial.words!r} by {trial.voice}, as {[x.text for x in heard]}")
    label = "in quiet" if chatter is None else f"with chatter {CHATTER_DOWN_DB} dB down"
    print(f"{label}: {counts['understood'] / counts.total():.1%} of {counts.total()}", dict(counts))


def over_chatter(voice: Samples, chatter: Samples, rng: random.Random) -> Samples:
    sound = padded(voice, before=2.0, after=1.5)
    start = rng.randrange(len(chatter) - len(sound))
    behind = chatter[start : start + len(sound)]
    gain = 10 ** ((decibels(voice) - CHATTER_DOWN_DB - decibels(behind)) / 20)
    return (sound + gain * behind).astype(np.float32)


def party(
    real: Sequence[Samples], language: Language, voices: Sequence[str]
) -> Iterator[tuple[str, Samples]]:
    """Recordings, talk and narration without end, each time at another pitch in another room."""
    talk = Path(__file__).with_name(f"table_talk.{language.code}.txt").read_text(encoding="utf-8")
    texts = [line for line in talk.splitlines() if not line.startswith("#")]
    texts += _narration() if language is ENGLISH else ()
    rng = random.Random(2)
    sounds = [(f"{v}: {text}", speak(text, v)) for text in texts for v in [rng.choice(voices)]]
    sounds += [(f"recording {index}", each) for index, each in enumerate(real)]
    while True:
        for label, sound in rng.sample(sounds, len(sounds)):
            sound = soxr.resample(padded(sound, 0.3, 0.5), RATE * rng.uniform(0.9, 1.1), RATE)
            sound = in_a_room(sound, rng.choice([0, 0.1, 0.3]), seed=rng.randrange(1000))
            yield label, sound + hiss(len(sound), rng.uniform(-70, -45))


def _narration() -> Iterator[str]:
    """A game never lets the listener hear a line with the wake word in it."""
    for game in ("cluesome", "duplicates"):
        for step in ENGLISH.data(game).values():
            for line in step.values() if isinstance(step, dict) else [step]:
                is_sentence = isinstance(line, str) and 30 < len(line) < 120 and "{" not in line
                if is_sentence and "moderator" not in line.lower():
                    yield line


def false_commands(
    listener: RecordingListener,
    book: Phrasebook,
    sounds: Iterator[tuple[str, Samples]],
    minutes: float,
) -> None:
    """Any speech that is taken to address the moderator counts, since it would get a reply."""
    seconds, count, obeyed = 0.0, 0, 0
    while seconds < 60 * minutes:
        label, sound = next(sounds)
        seconds += len(sound) / RATE
        for event in listener.commands(sound, book.request()):
            count += 1
            obeyed += bool(meant := book.in_any_step(event.transcript))
            print(
                f"  {seconds / 60:.0f} min: {event.transcript.text!r} in {label}",
                meant and meant.name,
            )
    print(
        f"false commands: {count} in {seconds / 60:.0f} minutes, of which {obeyed} mean something"
    )


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--language", "name", default="en")
@click.option("--tuning-half", is_flag=True, help="The wordings and voices used for tuning.")
@click.option("--minutes", default=60.0, help="How long to listen for false commands.")
def main(folder: Path, name: str, tuning_half: bool, minutes: float) -> None:
    language, sets = language_named(name), read_manifest(folder)
    chatter, noise = ([clip.samples() for clip in sets[name]] for name in ("chatter", "noise"))
    recognisers, book = (
        load_recognisers(language.code),
        phrasebook(language, PLAYERS[language.code]),
    )
    print(", ".join(recognisers.names))
    listener, half = RecordingListener(recognisers), "tuning" if tuning_half else "held out"
    understood(listener, book, half, None)
    understood(listener, book, half, np.concatenate(chatter))
    if language is ENGLISH:
        sounds = party(chatter + noise, language, TALKERS[half])
    else:
        sounds = party([], language, VOICES[language.code, half])
    false_commands(listener, book, sounds, minutes)


if __name__ == "__main__":
    main()
