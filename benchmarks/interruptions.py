"""Speaking over the moderator, and whether it ever takes its own voice for a player's.

    python -m benchmarks.interruptions [both|vosk|whisper] [--piper]

The game's own echo canceller and listener are fed a simulated room, faster than real time. The
loudspeaker distorts, and the room rings for 0.4 s. The narration is two whole games' transcripts.
"""

import argparse
from dataclasses import replace
from pathlib import Path

from benchmarks.pace import NAMES, home_with
from moderator.dialogue.understanding.commands import phrasebook
from moderator.language import language_named
from moderator.speech.events import Addressed, Heard, ListenRequest
from moderator.speech.recognisers.loading import Recognisers, load_recognisers
from tests.support.echoing import DELAY_SECONDS, Narration, listen
from tests.support.rooms import RATE
from tests.support.voices import silence, speak

# Of the moderator's echo over the player's voice, at the microphone.
_ECHO_DB = (-10, 0, 10)
_COMMANDS = ("stop", "confirm", "pause", "slower", "fix seat three")
_ANSWERS = ("hospital", "mountain", "telephone", "elephant", "newspaper")
_VOICES = ("john", "ljspeech")
_EARLY_SECONDS = 0.25
_TRANSCRIPTS = ("cluesome.txt", "duplicates.txt")


def _own_voice(recognisers: Recognisers, commands: ListenRequest, echo_db: int) -> str:
    narration = Narration(silence(1), [])
    games = (Path(__file__).parents[1] / "tests" / "fixtures" / name for name in _TRANSCRIPTS)
    lines = (line for game in games for line in game.read_text(encoding="utf-8").splitlines())
    for line in dict.fromkeys(lines):
        if line.startswith("  ") and not line.startswith("  ["):
            narration.say(line, 1.5)
    request = replace(commands, expects="answer", replies=("yes", "no", *NAMES))
    events = [event for _, event in listen(recognisers, request, narration, {}, echo_db)]
    taken = [each for each in events if isinstance(each, Addressed) or each.transcript.text]
    return f"own voice taken {len(taken)} times in {len(narration.samples) / RATE / 60:.0f} min"


def _commands(recognisers: Recognisers, commands: ListenRequest, echo_db: int) -> str:
    narration = Narration(silence(1), [])
    narration.say(language_named().say("cluesome.rules.full"), 3)
    said = [(phrase, voice) for phrase in _COMMANDS for voice in _VOICES] * 2
    starts = [(4 + 4 * number) * RATE for number in range(len(said))]
    remarks = {at: speak(f"moderator, {p}", v) for at, (p, v) in zip(starts, said, strict=True)}
    heard = {
        ((now - starts[0]) // (4 * RATE), event.transcript.text.lower())
        for now, event in listen(recognisers, commands, narration, remarks, echo_db)
        if isinstance(event, Addressed)
    }
    right = heard & {(number, phrase) for number, (phrase, _) in enumerate(said)}
    wrong = [phrase for _, phrase in heard - right]
    return f"commands over the rules {len(right)}/{len(said)}, wrong {wrong}"


def _early_answers(recognisers: Recognisers, commands: ListenRequest, echo_db: int) -> str:
    narration, remarks, wanted = Narration(silence(1), []), {}, []
    narration.say(language_named().say("cluesome.rules.short", too_many=4), 2)
    for name, answer in zip(NAMES * 2, _ANSWERS * 4, strict=True):
        narration.say(f"{name}?", 3.5)
        start = narration.spans[-1][1] + round((DELAY_SECONDS - _EARLY_SECONDS) * RATE)
        remarks[start] = speak(answer)
        wanted.append((start, answer))
    request = replace(commands, expects="answer")
    right = sum(
        isinstance(event, Heard) and event.transcript.text.lower() == answer
        for now, event in listen(recognisers, request, narration, remarks, echo_db)
        for start, answer in wanted
        if start < now < start + 3.5 * RATE
    )
    return f"answers {_EARLY_SECONDS} s early {right}/{len(wanted)}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Speaking over the moderator.")
    parser.add_argument("models", nargs="?", default="both", choices=["both", "vosk", "whisper"])
    parser.add_argument("--piper", action="store_true", help="narrate with Piper")
    options = parser.parse_args()
    commands = phrasebook(language_named(), NAMES).request()
    with home_with(options.models, *["piper"] * options.piper):
        recognisers = load_recognisers("en")
        for echo_db in _ECHO_DB:
            trials = (_commands, _early_answers, _own_voice)
            results = "; ".join(trial(recognisers, commands, echo_db) for trial in trials)
            print(f"Echo {echo_db:+} dB: {results}", flush=True)


if __name__ == "__main__":
    main()
