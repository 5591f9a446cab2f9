"""Short, soft chimes. They are plain tones above the pitch of a voice, to be unlike speech."""

from functools import cache
from typing import Literal

import numpy as np

from moderator.speech.voices.clip import Clip

# `rare` is for a game's best result, such as a clue that exactly one player gets.
Cue = Literal["pens down", "right", "rare", "end"]

_RATE = 22050
# A fifth of the voice's peak.
_PEAK = 0.16
_BASE_HERTZ = 1046.5
_RISE_SECONDS = 0.008
# Each cue's notes in semitones, the seconds between them, and how long each one rings.
_TUNES: dict[Cue, tuple[tuple[int, ...], float, float]] = {
    "pens down": ((7, 0), 0.07, 0.13),
    "right": ((4, 9), 0.08, 0.2),
    "rare": ((0, 4, 7, 12), 0.07, 0.28),
    "end": ((0, 4, 7, 4, 7, 12), 0.1, 0.4),
}


@cache
def chime(cue: Cue) -> Clip:
    notes, gap_seconds, ring_seconds = _TUNES[cue]
    time = np.arange(round(ring_seconds * _RATE)) / _RATE
    loudness = np.minimum(time / _RISE_SECONDS, 1) * (1 - time / ring_seconds) ** 3
    gap = round(gap_seconds * _RATE)
    sound = np.zeros(gap * (len(notes) - 1) + len(time))
    for place, note in enumerate(notes):
        tone = np.sin(2 * np.pi * _BASE_HERTZ * 2 ** (note / 12) * time)
        sound[place * gap : place * gap + len(time)] += loudness * tone
    return Clip((_PEAK * sound / np.abs(sound).max()).astype(np.float32), _RATE)
