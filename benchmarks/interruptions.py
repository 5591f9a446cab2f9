"""Speaking over the moderator, and whether it ever takes its own voice for a player's.

    python -m benchmarks.interruptions [both|vosk|whisper] [--piper]

The game's own echo canceller and listener are fed a simulated room, faster than real time. The
loudspeaker distorts, and the room rings for 0.4 s. The narration is two whole games' transcripts.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from benchmarks.pace import NAMES, home_with
from moderator.dialogue.commands import phrasebook
from moderator.language import language
from moderator.speech.events import Attention, Commanded, Event, Heard
from moderator.speech.hearing.listener import Listener
from moderator.speech.hearing.recognisers import Recognisers, load_recognisers
from moderator.speech.intake import Intake
from moderator.speech.narrator import has_wake_word
from moderator.speech.streams import Block
from moderator.speech.voices import render
from moderator.speech.voices.clip import Samples
from moderator.speech.voices.text import pieces
from tests.support.rooms import RATE, decibels, hiss, in_a_room
from tests.support.voices import silence, speak

_BLOCK = 512
_DELAY_SECONDS, _SPEAKER_LATENCY_SECONDS = 0.12, 0.06
_PLAYER_DB, _NOISE_DB = -32, -62
# Of the moderator's echo over the player's voice, at the microphone.
_ECHO_DB = (-10, 0, 10)
_COMMANDS = ("stop", "confirm", "pause", "slower", "fix seat three")
_ANSWERS = ("hospital", "mountain", "telephone", "elephant", "newspaper")
_VOICES = ("john", "ljspeech")
_EARLY_SECONDS = 0.25
_TRANSCRIPTS = ("cluesome.txt", "duplicates.txt")


@dataclass
class Narration:
    """What the speaker plays. Each span is a sentence's samples, and whether it is withheld."""

    samples: Samples
    spans: list[tuple[int, int, bool]]

    def say(self, line: str, then_seconds: float) -> None:
        for number, piece in enumerate(pieces(line, "en")):
            self.wait(piece.pause_seconds if number else 0)
            start = len(self.samples)
            self.samples = np.append(self.samples, render(piece.text, "en").at(RATE).samples)
            self.spans.append((start, len(self.samples), has_wake_word(piece.text, "en")))
        self.wait(then_seconds)

    def wait(self, seconds: float) -> None:
        self.samples = np.append(self.samples, silence(seconds))

    def seconds_since(self, now: int, withheld: bool) -> float:
        ends = [end for start, end, held in self.spans if start <= now and held >= withheld]
        return (now - max(ends, default=-60 * RATE)) / RATE - _SPEAKER_LATENCY_SECONDS


def _listen(
    recognisers: Recognisers,
    attention: Attention,
    narration: Narration,
    remarks: dict[int, Samples],
    echo_db: int,
) -> Iterator[tuple[int, Commanded | Heard]]:
    played = narration.samples
    late = np.pad(np.tanh(played), (round(_DELAY_SECONDS * RATE), 0))[: len(played)]
    heard = in_a_room(late, echo_share=0.1)
    heard *= 10 ** ((_PLAYER_DB + echo_db - decibels(heard[played != 0])) / 20)
    heard += hiss(len(heard), _NOISE_DB)
    for start, remark in remarks.items():
        voice = in_a_room(remark, echo_share=0.2, seed=1)
        heard[start : start + len(voice)] += voice * 10 ** ((_PLAYER_DB - decibels(voice)) / 20)
    events: list[Event] = []
    intake, listener = Intake(lambda _: None), Listener(recognisers, events.append)
    listener.attend(attention)
    for now in range(_BLOCK, len(played), _BLOCK):
        intake.take(Block("output", played[now - _BLOCK : now].tobytes(), RATE))
        since = narration.seconds_since(now, False), narration.seconds_since(now, True)
        if taken := intake.take(
            Block("input", heard[now - _BLOCK : now].tobytes(), RATE, 1, *since)
        ):
            listener.feed(*taken)
            listener.catch_up()
        yield from ((now, event) for event in events if isinstance(event, Commanded | Heard))
        events.clear()
    listener.close()


def _own_voice(recognisers: Recognisers, commands: Attention, echo_db: int) -> str:
    narration = Narration(silence(1), [])
    games = (Path(__file__).parents[1] / "tests" / "fixtures" / name for name in _TRANSCRIPTS)
    lines = (line for game in games for line in game.read_text(encoding="utf-8").splitlines())
    for line in dict.fromkeys(lines):
        if line.startswith("  ") and not line.startswith("  ["):
            narration.say(line, 1.5)
    attention = replace(commands, expects="answer", replies=("yes", "no", *NAMES))
    events = [event for _, event in _listen(recognisers, attention, narration, {}, echo_db)]
    taken = [each for each in events if isinstance(each, Commanded) or each.transcript.text]
    return f"own voice taken {len(taken)} times in {len(narration.samples) / RATE / 60:.0f} min"


def _commands(recognisers: Recognisers, commands: Attention, echo_db: int) -> str:
    narration = Narration(silence(1), [])
    narration.say(language().say("cluesome.rules.full"), 3)
    said = [(phrase, voice) for phrase in _COMMANDS for voice in _VOICES] * 2
    starts = [(4 + 4 * number) * RATE for number in range(len(said))]
    remarks = {at: speak(f"moderator, {p}", v) for at, (p, v) in zip(starts, said, strict=True)}
    heard = {
        ((now - starts[0]) // (4 * RATE), event.phrase)
        for now, event in _listen(recognisers, commands, narration, remarks, echo_db)
        if isinstance(event, Commanded)
    }
    right = heard & {(number, phrase) for number, (phrase, _) in enumerate(said)}
    wrong = [phrase for _, phrase in heard - right]
    return f"commands over the rules {len(right)}/{len(said)}, wrong {wrong}"


def _early_answers(recognisers: Recognisers, commands: Attention, echo_db: int) -> str:
    narration, remarks, wanted = Narration(silence(1), []), {}, []
    narration.say(language().say("cluesome.rules.short"), 2)
    for name, answer in zip(NAMES * 2, _ANSWERS * 4, strict=True):
        narration.say(f"{name}?", 3.5)
        start = narration.spans[-1][1] + round((_DELAY_SECONDS - _EARLY_SECONDS) * RATE)
        remarks[start] = speak(answer)
        wanted.append((start, answer))
    attention = replace(commands, expects="answer")
    right = sum(
        isinstance(event, Heard) and event.transcript.text.lower() == answer
        for now, event in _listen(recognisers, attention, narration, remarks, echo_db)
        for start, answer in wanted
        if start < now < start + 3.5 * RATE
    )
    return f"answers {_EARLY_SECONDS} s early {right}/{len(wanted)}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Speaking over the moderator.")
    parser.add_argument("models", nargs="?", default="both", choices=["both", "vosk", "whisper"])
    parser.add_argument("--piper", action="store_true", help="narrate with Piper")
    options = parser.parse_args()
    commands = phrasebook(language(), NAMES).attention()
    with home_with(options.models, *["piper"] * options.piper):
        recognisers = load_recognisers("en")
        for echo_db in _ECHO_DB:
            trials = (_commands, _early_answers, _own_voice)
            results = "; ".join(trial(recognisers, commands, echo_db) for trial in trials)
            print(f"Echo {echo_db:+} dB: {results}", flush=True)


if __name__ == "__main__":
    main()
