"""How many right guesses reach the confirmation with no help, when the answer is spoken too.

    python -m benchmarks.right_guesses FOLDER [--set crowd] [--models both] [--tuning-half]

FOLDER has a manifest.tsv (see clips.py), and its set says each word in several voices. Every
recording is heard once by the real recognisers, as it is and through a simulated room. Then each
is a right guess in a real conversation, among wrong guesses. The cluer names its player, and
another speaker's recording of the word is the answer; if nothing is made out, she says it again in
another. A player who is asked about their slip says
yes if they were right. The host does nothing. Half of the right guesses are kept for tuning.
"""

import argparse
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median, quantiles

import numpy as np

from benchmarks.clips import Clip, read_manifest
from benchmarks.pace import NAMES, home_with
from moderator.dialogue.understanding.commands import Command, phrasebook
from moderator.games.text import equal
from moderator.language import language_named
from moderator.speech import events
from moderator.speech.audio.sampling import Samples
from moderator.speech.listening.recordings import RecordingListener
from moderator.speech.recognisers.loading import load_recognisers
from tests.support.rooms import decibels, hiss, in_a_room
from tests.support.tables import Party, cluesome_setup, scratch_store
from tests.support.voices import padded

_GUESSERS = 8
_TAKES = 3
_TENTH = 1600
# Under a word's loudest tenth of a second, as in the `room` set: about 10 dB under the whole word.
_BACKGROUND_DOWN_DB = 14
Transcripts = dict[Clip, events.Transcript]


def _hear(clips: list[Clip], talk: Samples | None) -> Transcripts:
    listener = RecordingListener(load_recognisers("en"))
    request, heard = phrasebook(language_named(), NAMES).request(), {}
    for seed, clip in enumerate(clips):
        sound = padded(clip.samples(), 0.5, 0.5)
        heard[clip] = listener.guess(sound if talk is None else _far(sound, talk, seed), request)
    return heard


def _far(word: Samples, talk: Samples, seed: int) -> Samples:
    """Half of it comes off the walls, among three other talkers and hiss."""
    sound, random = in_a_room(word, echo_share=0.5, seed=seed), Random(seed)
    starts = [random.randrange(len(talk) - len(sound)) for _ in range(3)]
    babble = in_a_room(np.sum([talk[at : at + len(sound)] for at in starts], axis=0), 0.5)
    peak = max(decibels(sound[at : at + _TENTH]) for at in range(0, len(sound), _TENTH))
    each = peak - _BACKGROUND_DOWN_DB - 3
    babble *= 10 ** ((each - decibels(babble)) / 20)
    return np.asarray(sound + babble + hiss(len(sound), each, seed), np.float32)


def _play(right: Clip, answers: list[Clip], wrong: list[Clip], heard: Transcripts) -> Counter[str]:
    counts = Counter({"right": 1, "wrong": len(wrong)})
    with scratch_store() as store:
        party = Party(cluesome_setup(NAMES), store)
        party.type("next", "next", NAMES[-1], "next")
        for seat, clip in enumerate([right, *wrong], 1):
            if party.conversation.step.seat == seat:
                party.hear(events.Heard(party.ticket, heard[clip]))
            if seat in party.view.clue.uncalled:
                party.conversation.command(Command("guess", seat, text=""))
        party.say(f"{NAMES[1]} got it")
        began = time.perf_counter()
        party.hear(events.Heard(party.ticket, heard[answers[0]]))
        counts["microseconds"] = round(1e6 * (time.perf_counter() - began))
        counts["again"] += party.awaits[0] == "answer"
        for answer in answers[1:]:
            # Nothing was made out, so she says it again.
            if party.awaits[0] == "answer":
                party.hear(events.Heard(party.ticket, heard[answer]))
        while (step := party.conversation.step).kind == "slip":
            counts["asked right" if step.seat == 1 else "asked wrong"] += 1
            party.say("yes" if step.seat == 1 else "no")
        counts["reached"] += 1 in party.view.card.right
        counts["listed wrong"] += len(set(party.view.card.right) - {1})
        counts["text"] += equal(party.view.card.answer or "", right.text)
    return counts


def _report(place: str, clips: list[Clip], heard: Transcripts, tuning_half: bool) -> None:
    random, reveals = Random(1), []
    for right in clips[tuning_half::2]:
        wrong = [each for each in clips if each.text != right.text]
        others = [each for each in clips if each.text == right.text and each != right]
        for first in range(len(others)):
            answers = (others[first:] + others[:first])[:_TAKES]
            reveals.append(_play(right, answers, random.sample(wrong, _GUESSERS - 1), heard))
    counts = sum(reveals, Counter[str]())
    print(f"{place}, {counts['right']} right guesses and {counts['wrong']} wrong ones:")
    for label, key, of in (
        ("Right, and proposed", "reached", "right"),
        ("Right, and asked about first", "asked right", "right"),
        ("The cluer had to say the answer again", "again", "right"),
        ("The answer's text is right", "text", "right"),
        ("Wrong, and asked about", "asked wrong", "wrong"),
        ("Wrong, and proposed unasked", "listed wrong", "wrong"),
    ):
        print(f"  {label}: {counts[key] / counts[of]:.1%}")
    seconds = [each["microseconds"] / 1e6 for each in reveals]
    print(f"  A reveal takes {median(seconds):.2f} s, and {quantiles(seconds)[-1]:.2f} s in 3 of 4")


def main() -> None:
    parser = argparse.ArgumentParser(description="Right guesses that reach the confirmation.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--set", default="crowd")
    parser.add_argument("--models", default="both", choices=["both", "vosk", "whisper"])
    parser.add_argument("--tuning-half", action="store_true")
    options = parser.parse_args()
    manifest = read_manifest(options.folder)
    clips = manifest[options.set]
    talk = np.concatenate([each.samples() for each in manifest["chatter"]])
    with home_with(options.models):
        for place, background in (("Near the microphone", None), ("Through the room", talk)):
            _report(place, clips, _hear(clips, background), options.tuning_half)


if __name__ == "__main__":
    main()
