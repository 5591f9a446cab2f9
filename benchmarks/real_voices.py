"""A whole game by voice, in which real people's recordings are the guesses and the answers.

    python -m benchmarks.real_voices FOLDER [--sets words,names,crowd] [--models both] [--seed 1]

FOLDER has a manifest.tsv (see clips.py). A player who is asked again plays the same recording.
Commands, and the spelling of a word that is still not understood, are synthetic. Linux only.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.clips import Clip, read_manifest
from benchmarks.pace import NAMES, home_with, print_pace
from moderator.demo.players import Players, Remark
from moderator.demo.plot import Clue, Plot, Turn
from moderator.games.cluesome.view import View
from moderator.language import language
from moderator.speech.voices.clip import Samples
from moderator.table.store import Store
from moderator.table.table import Table
from moderator.words.spoken import understand
from tests.support.voice_game import Evening, play_by_voice, synthetic

_PLAYERS, _GUESSERS = 5, 3
# How many guess right on each turn's only clue.
_RIGHT = (1, 1, 2, 1, 1)
_QUIET_BELOW_PEAK, _MARGIN_SAMPLES = 0.02, 800


def _draw(sets: list[list[Clip]], random: Random) -> Iterator[Clip]:
    """From each set in turn. No text comes twice, and none means a pass."""
    drawn = set()
    while True:
        for clips in sets:
            clip = random.choice(clips)
            if clip.text not in drawn and understand([clip.text], language()).text:
                drawn.add(clip.text)
                yield clip


def _plot(clips: Iterator[Clip], random: Random) -> tuple[Plot, dict[str, Clip]]:
    turns, recordings = [], dict[str, Clip]()
    for right in _RIGHT:
        answer, *wrong = [next(clips) for _ in range(1 + _GUESSERS - right)]
        recordings |= {clip.text: clip for clip in (answer, *wrong)}
        guesses = [answer.text] * right + [clip.text for clip in wrong]
        random.shuffle(guesses)
        turns.append(Turn(answer.text, (Clue("", tuple(guesses)),)))
    return Plot(NAMES[:_PLAYERS], tuple(turns)), recordings


def _scores_on_paper(plot: Plot) -> tuple[int, ...]:
    points: Counter[int] = Counter()
    for cluer, turn in enumerate(plot.turns):
        guesses = zip(plot.guessers(cluer), turn.clues[0].guesses, strict=True)
        right = [seat for seat, guess in guesses if guess == turn.answer]
        points.update(right)
        points[cluer] += 2 if len(right) == 1 else -1
    return tuple(points[seat] for seat in range(_PLAYERS))


def _trimmed(samples: Samples) -> Samples:
    loud = np.flatnonzero(np.abs(samples) > _QUIET_BELOW_PEAK * np.abs(samples).max())
    return samples[max(0, loud[0] - _MARGIN_SAMPLES) : loud[-1] + _MARGIN_SAMPLES]


def _report(evening: Evening) -> None:
    players, asked = evening.players, Counter(each.question for each in evening.exchanges)
    corrected = [players.written(*at) for at in +players.fixes]
    wrong = [players.written(*at) for at in players.heard if players.is_misheard(at)]
    print(f"Guesses and answers: {len(players.heard)}. Asked once more: {asked['call_again']}.")
    print(f"Needed correcting: {len(corrected)} {corrected}. Left wrong: {len(wrong)} {wrong}.")


def main() -> None:
    parser = argparse.ArgumentParser(description="A game by voice, with real recordings.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sets", default="words,names,crowd")
    parser.add_argument("--models", default="both", choices=["both", "vosk", "whisper"])
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    manifest, random = read_manifest(options.folder), Random(options.seed)
    clips = _draw([manifest[name] for name in options.sets.split(",")], random)
    plot, recordings = _plot(clips, random)

    def voice(remark: Remark) -> Samples:
        clip = recordings.get(remark.text) if remark.kind == "words" else None
        return _trimmed(clip.samples()) if clip else synthetic(remark)

    with home_with(options.models):
        evening = play_by_voice(Players(plot, language()), voice)
        table: Table[View] = Table.claim(Store(), 1)
        scores = table.view().scores
    _report(evening)
    print_pace(evening)
    print(f"Scores: {scores}. On paper: {_scores_on_paper(plot)}.")
    raise SystemExit(scores != _scores_on_paper(plot))


if __name__ == "__main__":
    main()
