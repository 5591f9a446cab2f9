"""Whisper's log-mel spectrogram, at one loudness whatever the microphone's gain."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from moderator.speech.audio.sampling import RATE, Samples

HOP = 160
_WINDOW = 400
# In Whisper's units, of 40 decibels each. It hears two of them.
_PEAK, _RANGE = 1.2, 2.0


def spectrogram(samples: Samples, steps: int, bands: int) -> NDArray[np.float32]:
    """[band, step]. Steps past the end of the sound are silent."""
    padded = np.zeros(steps * HOP + _WINDOW, np.float32)
    samples = samples[: steps * HOP]
    padded[_WINDOW // 2 :][: len(samples)] = samples
    windows = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::HOP][:steps]
    power = np.abs(np.fft.rfft(windows * np.hanning(_WINDOW + 1)[:-1])) ** 2
    # Not a matrix product, whose threads would go on spinning while the encoder runs.
    levels = np.log10(np.einsum("bf,sf->bs", _filters(bands), power) + 1e-20) / 4
    return np.asarray(np.maximum(levels - levels.max(), -_RANGE) + _PEAK, np.float32, order="C")


@cache
def _filters(bands: int) -> NDArray[np.float64]:
    """Triangles on Slaney's mel scale: even up to 1 kHz, which is 15 mels, and then geometric."""
    growth = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / growth, bands + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(growth * (mels - 15)))[:, None]
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    triangles = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle))
    return np.asarray(np.maximum(triangles, 0) * 2 / (high - low))
