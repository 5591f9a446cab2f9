"""How well a microphone hears a player, from a recording of a few separate words."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from moderator.speech.voices.clip import Clip

_FRAME_SECONDS = 0.02
_FALL_FRAMES = 5

Quality = Literal["dead", "nobody", "too_loud", "too_quiet", "noisy", "too_far", "good"]


@dataclass(frozen=True)
class Acoustics:
    # Decibels below the loudest sound that the microphone can give.
    noise: float
    voice: float
    # How far the sound falls within 0.1 s of a word's end. A distant voice rings on in the room.
    fall: float
    clipped_share: float

    @property
    def verdict(self) -> Quality:
        if self.voice < -90:
            return "dead"
        if self.voice - self.noise < 8:
            return "nobody"
        if self.clipped_share > 0.002:
            return "too_loud"
        if self.voice - self.noise < 20:
            return "noisy"
        if self.fall < 15:
            return "too_far"
        return "too_quiet" if self.voice < -45 else "good"


def measure(recording: Clip) -> Acoustics:
    """The recording is at least a second long, and has pauses in it."""
    size = round(recording.rate * _FRAME_SECONDS)
    frames = recording.samples[: len(recording.samples) // size * size].reshape(-1, size)
    levels = 10 * np.log10(frames.var(axis=1) + 1e-10)
    noise, voice = np.percentile(levels, [10, 95])
    falls = levels[:-_FALL_FRAMES] - levels[_FALL_FRAMES:]
    clipped = np.mean(np.abs(frames) > 0.99)
    return Acoustics(float(noise), float(voice), float(np.percentile(falls, 97)), float(clipped))
