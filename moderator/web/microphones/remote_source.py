"""The sound that a table's phone or tablet keeps sending."""

import time
from collections import deque
from typing import Any

import numpy as np
import soxr

from moderator.speech.audio.sampling import RATE, decibels
from moderator.speech.audio.sources import Captured
from moderator.speech.voices.clip import Clip
from moderator.web.microphones.spans import Spans

_BLOCK = RATE // 100
_KEPT_BLOCKS = 2000
# The quickest of so many pieces tells how the device's clock stands to the laptop's.
_PIECES_TIMED = 100
_QUIETEST_DECIBELS = -60.0


class RemoteSource:
    """It has no echo canceller, so it is silent for all that was made within `narration`.
    What was made within `privacy` is dropped."""

    seat: int | None = None

    def __init__(self, narration: Spans, privacy: Spans) -> None:
        self.level = 0.0
        self._narration, self._privacy = narration, privacy
        self._arrived: deque[Captured] = deque(maxlen=_KEPT_BLOCKS)
        self._lags: deque[float] = deque(maxlen=_PIECES_TIMED)
        self._latest = -1.0
        self._rate = 0
        self._resampler: Any = None

    def push(self, piece: Clip, ended: float) -> None:
        """`ended` is in seconds, by the device's own clock. A late or doubled piece is dropped."""
        if ended <= self._latest:
            return
        self._latest = ended
        self._lags.append(time.monotonic() - ended)
        if piece.rate != self._rate:
            self._rate = piece.rate
            self._resampler = soxr.ResampleStream(piece.rate, RATE, 1, quality="LQ")
        samples, made_at = self._resampler.resample_chunk(piece.samples), ended + min(self._lags)
        is_public = ~self._privacy.covers(len(samples), made_at)
        narrating = self._narration.covers(len(samples), made_at)[is_public]
        samples = samples[is_public]
        loudness = 1 - decibels(samples) / _QUIETEST_DECIBELS
        self.level = min(1.0, max(0.0, loudness, self.level - 2 * piece.seconds))
        samples = np.where(narrating, np.float32(0), samples)
        self._arrived.extend(
            Captured(samples[at : at + _BLOCK], bool(narrating[at : at + _BLOCK].any()))
            for at in range(0, len(samples), _BLOCK)
        )

    def read(self) -> list[Captured]:
        return [self._arrived.popleft() for _ in range(len(self._arrived))]
