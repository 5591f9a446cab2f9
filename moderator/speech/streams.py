"""The room's speaker and microphone. Their callbacks only hand samples over."""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from moderator.speech import devices
from moderator.speech.devices import Direction
from moderator.speech.voices.clip import Clip, Samples

_STALLED_AFTER_SECONDS = 2.0


@dataclass(frozen=True, eq=False)
class Block:
    """Sound that has just been captured, or handed to the speaker."""

    direction: Direction
    samples: Samples
    rate: int
    # Of captured sound: how long before it the speaker fell silent. Negative while it plays.
    quiet_seconds: float = 0.0


class Stream:
    """A device that may be open or not. One thread opens and closes it."""

    direction: Direction

    def __init__(self, hand_over: Callable[[Block], None]) -> None:
        self._hand_over = hand_over
        self._stream: Any = None
        self._called_at = 0.0
        self.rate = 48000
        self.latency_seconds = 0.0

    @property
    def is_open(self) -> bool:
        return self._stream is not None

    @property
    def is_stalled(self) -> bool:
        """When the sound server dies, a stream just goes quiet."""
        late = time.monotonic() - self._called_at > _STALLED_AFTER_SECONDS
        return self.is_open and (late or not self._stream.active)

    def open(self, name: str) -> None:
        """Raises Problem."""
        stream = devices.open_stream(self.direction, name, self._callback)
        self._adopt_rate(round(stream.samplerate))
        self.latency_seconds = stream.latency
        self._called_at = time.monotonic()
        devices.start_stream(stream, self.direction, name)
        self._stream = stream

    def close(self) -> None:
        stream, self._stream = self._stream, None
        if stream is not None:
            devices.close_stream(stream)

    def _adopt_rate(self, rate: int) -> None:
        self.rate = rate

    def _callback(self, frames: Samples, *_: object) -> None:
        self._called_at = time.monotonic()
        self._exchange(frames)

    def _exchange(self, frames: Samples) -> None:
        raise NotImplementedError


class Speaker(Stream):
    """Plays silence between lines, so that a line starts at once and keeps its last moment."""

    direction = "output"

    def __init__(self, hand_over: Callable[[Block], None]) -> None:
        super().__init__(hand_over)
        self._lock = threading.Lock()
        self._queue: deque[Samples] = deque()
        # When the last sample that was handed over will have left the speaker.
        self.silent_from = 0.0

    @property
    def is_playing(self) -> bool:
        return bool(self._queue) or time.monotonic() < self.silent_from

    def play(self, clip: Clip) -> None:
        samples = clip.at(self.rate).samples
        with self._lock:
            self._queue.append(samples)

    def hush(self) -> None:
        with self._lock:
            self._queue.clear()

    def _adopt_rate(self, rate: int) -> None:
        with self._lock:
            self._queue = deque(Clip(each, self.rate).at(rate).samples for each in self._queue)
            self.rate = rate

    def _exchange(self, frames: Samples) -> None:
        block, filled = np.zeros(len(frames), np.float32), 0
        with self._lock:
            while self._queue and filled < len(block):
                part, rest = np.split(self._queue[0], [len(block) - filled])
                block[filled : filled + len(part)] = part
                filled += len(part)
                self.silent_from = self._called_at + self.latency_seconds + filled / self.rate
                if len(rest):
                    self._queue[0] = rest
                else:
                    self._queue.popleft()
        frames[:] = block[:, None]
        self._hand_over(Block("output", block, self.rate))


class Microphone(Stream):
    direction = "input"

    def __init__(self, hand_over: Callable[[Block], None], speaker: Speaker) -> None:
        super().__init__(hand_over)
        self._speaker = speaker

    def _exchange(self, frames: Samples) -> None:
        quiet_seconds = self._called_at - self._speaker.silent_from
        samples = np.nan_to_num(frames.mean(axis=1), posinf=0, neginf=0)
        self._hand_over(Block("input", samples, self.rate, quiet_seconds))
