"""The one form in which sound is heard: mono floats at 16 kHz."""

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE = 16000
# The voice detector's step.
FRAME = 512
FRAME_SECONDS = FRAME / RATE


def hiss() -> Samples:
    """Half a second with no words in it, and the same every time."""
    noise = np.random.default_rng(0).standard_normal(RATE // 2)
    return (noise * np.hanning(RATE // 2)).astype(np.float32)


def frames_in(seconds: float) -> int:
    return round(seconds / FRAME_SECONDS)


def decibels(samples: Samples) -> float:
    return float(10 * np.log10(np.square(samples).sum() / max(1, len(samples)) + 1e-10))
