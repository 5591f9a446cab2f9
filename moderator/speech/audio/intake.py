"""Turns the sound card's blocks into what the listener is fed: 16 kHz, with no echo."""

import math
import time
from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np
import soxr

from moderator.problem import Problem
from moderator.speech.audio.echo import EchoCanceller
from moderator.speech.audio.sampling import RATE
from moderator.speech.audio.sources import Captured
from moderator.speech.audio.streams import Block

# The microphone's own delay, and the room's ringing.
TAIL_SECONDS = 0.2
# What the tail allows for already. A wireless speaker is slower, and is measured.
_USUAL_DELAY_SECONDS = 0.18
# About twenty seconds. A listener that falls further behind loses the oldest sound.
_MOST_BLOCKS = 2000
_QUIETEST_DECIBELS = -60.0
_DEAD_AT_FIRST_SECONDS = 8.0
_DEAD_LATER_SECONDS = 20.0


class CardSource:
    """The sound card's microphone, with the echo of its speaker taken out."""

    seat: int | None = None

    def __init__(self, notify: Callable[[Problem], None]) -> None:
        # What is captured while this is set is never read, however late the reading comes.
        self.is_deaf = False
        self._blocks: deque[tuple[Block, bool]] = deque(maxlen=_MOST_BLOCKS)
        self._level = self._measured_at = 0.0
        self._notify = notify
        self._canceller = EchoCanceller()
        self._resamplers: dict[tuple[str, int], Any] = {}
        self._zero_seconds, self._dead_after_seconds = 0.0, _DEAD_AT_FIRST_SECONDS
        self._dead = False
        self._unplayed = 0

    @property
    def level(self) -> float:
        return self._level if time.monotonic() < self._measured_at + 1 else 0.0

    def hand_over(self, block: Block) -> None:
        """For the sound card's callbacks."""
        self._blocks.append((block, self.is_deaf))

    def read(self) -> list[Captured]:
        arrived = [self._blocks.popleft() for _ in range(len(self._blocks))]
        taken = [(self._take(block), was_deaf) for block, was_deaf in arrived]
        return [each for each, was_deaf in taken if each and not was_deaf]

    def _take(self, block: Block) -> Captured | None:
        key = block.direction, block.rate
        if key not in self._resamplers:
            self._resamplers[key] = soxr.ResampleStream(block.rate, RATE, 1, quality="LQ")
        raw = block.mono()
        samples = self._resamplers[key].resample_chunk(raw)
        if block.direction == "output":
            self._unplayed = 0
            self._canceller.played(samples)
            return None
        self._unplayed += len(samples)
        if self._unplayed > RATE:
            # The speaker has gone, and its last words must not be waited for.
            self._canceller.played(np.zeros_like(samples))
        self._measure(float(raw.var()), len(raw) / block.rate)
        late_seconds = max(0.0, (self._canceller.delay_seconds or 0.0) - _USUAL_DELAY_SECONDS)
        cleaned = self._canceller.clean(samples)
        if block.clear_seconds < late_seconds:
            cleaned = self._canceller.room_noise(len(cleaned))
        return Captured(cleaned, block.quiet_seconds < TAIL_SECONDS + late_seconds)

    def _measure(self, power: float, seconds: float) -> None:
        level = 1 - 10 * math.log10(power + 1e-12) / _QUIETEST_DECIBELS
        # Rises at once and falls slowly, so that a meter read a few times a second shows speech.
        self._level = min(1.0, max(0.0, level, self._level - 2 * seconds))
        self._measured_at = time.monotonic()
        if power > 1e-14:
            self._zero_seconds = 0.0
            self._dead_after_seconds = max(self._dead_after_seconds, _DEAD_LATER_SECONDS)
            if self._dead:
                # Some microphones give zeros whenever nobody speaks: be slower to say it again.
                self._dead, self._dead_after_seconds = False, 4 * self._dead_after_seconds
                self._notify(Problem("sound.microphone_back"))
            return
        self._zero_seconds += seconds
        if not self._dead and self._zero_seconds > self._dead_after_seconds:
            self._dead = True
            self._notify(Problem("sound.microphone_silent"))
