"""Stretches of the recent past. A phone's sound arrives late, and is judged by when it was made."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from moderator.speech.audio.sampling import RATE

_KEPT = 50


class Spans:
    """Times are by time.monotonic()."""

    def __init__(self) -> None:
        self._spans: deque[tuple[float, float]] = deque(maxlen=_KEPT)

    def add(self, start: float, end: float) -> None:
        if self._spans and start <= self._spans[-1][1]:
            earlier_start, earlier_end = self._spans.pop()
            start, end = min(start, earlier_start), max(end, earlier_end)
        self._spans.append((start, end))

    def covers(self, count: int, ending_at: float) -> NDArray[np.bool_]:
        """Which of so many samples were made within a span."""
        covered = np.zeros(count, np.bool_)
        for span in self._spans:
            start, end = (max(0, count + round((each - ending_at) * RATE)) for each in span)
            covered[start:end] = True
        return covered
