"""A simulated room, at 16 kHz."""

import numpy as np

from moderator.speech.audio.sampling import Samples

RATE = 16000


def in_a_room(
    samples: Samples, echo_share: float, ring_seconds: float = 0.4, seed: int = 0
) -> Samples:
    """As heard from where `echo_share` of the sound's power comes off the walls."""
    times = np.arange(round(ring_seconds * RATE)) / RATE
    response = np.random.default_rng(seed).normal(size=len(times))
    response *= 10 ** (-3 * times / ring_seconds) * (times > 0.003)
    response *= (echo_share / np.square(response).sum()) ** 0.5
    response[0] = (1 - echo_share) ** 0.5
    size = 1 << (len(samples) + len(response)).bit_length()
    heard = np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response, size))
    return heard[: len(samples)].astype(np.float32)


def hiss(length: int, decibels: float, seed: int = 0) -> Samples:
    return np.random.default_rng(seed).normal(0, 10 ** (decibels / 20), length).astype(np.float32)


def decibels(samples: Samples) -> float:
    return float(10 * np.log10(np.square(samples).mean() + 1e-12))
