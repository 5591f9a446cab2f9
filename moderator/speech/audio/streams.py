"""The room's speaker and microphone. Their callbacks only hand samples over."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from moderator.speech.audio import devices
from moderator.speech.audio.devices import Direction
from moderator.speech.audio.playback_buffer import SAMPLE_BYTES, PlaybackBuffer
from moderator.speech.audio.sampling import Samples
from moderator.speech.voices.clip import Clip

_STALLED_AFTER_SECONDS = 2.0


@dataclass(frozen=True, eq=False)
class Block:
    """Sound that has just been captured, or handed to the speaker."""

    direction: Direction
    frames: bytes
    rate: int
    channels: int = 1
    # Of captured sound: how long before it the speaker fell silent. Negative while it plays.
    quiet_seconds: float = 0.0
    # The same, for the last sentence that the microphone must not hear.
    clear_seconds: float = math.inf

    def mono(self) -> Samples:
        samples = np.frombuffer(self.frames, np.float32)
        if self.channels > 1:
            samples = samples.reshape(-1, self.channels).mean(axis=1)
        return samples if np.isfinite(samples).all() else np.zeros_like(samples)


class DeviceStream:
    """A device that may be open or not. One thread opens and closes it."""

    direction: Direction

    def __init__(self, hand_over: Callable[[Block], None]) -> None:
        self._hand_over = hand_over
        self._stream: Any = None
        self._called_at = 0.0
        self.rate, self.channels = 48000, 1
        self.latency_seconds = 0.0
        # Set once an attempt to open it has failed.
        self.is_missing = False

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
        self._adopt(round(stream.samplerate), stream.channels)
        self.latency_seconds = stream.latency
        self._called_at = time.monotonic()
        devices.start_stream(stream, self.direction, name)
        self._stream = stream

    def close(self) -> None:
        stream, self._stream = self._stream, None
        if stream is not None:
            devices.close_stream(stream)

    def _adopt(self, rate: int, channels: int) -> None:
        self.rate, self.channels = rate, channels

    def _callback(self, frames: Any, *_: object) -> None:
        self._called_at = time.monotonic()
        self._exchange(frames)

    def _exchange(self, frames: Any) -> None:
        raise NotImplementedError


class CardSpeaker(DeviceStream):
    """Plays silence between lines, so that a line starts at once and keeps its last moment."""

    direction = "output"

    def __init__(self, hand_over: Callable[[Block], None]) -> None:
        super().__init__(hand_over)
        self._buffer = PlaybackBuffer(self.rate)
        # When the last sample that was handed over will have left the speaker.
        self.silent_from = self.clear_from = 0.0

    @property
    def is_playing(self) -> bool:
        return bool(self._buffer) or time.monotonic() < self.silent_from

    def play(self, clip: Clip, deafens: bool = False) -> None:
        self._buffer.append(clip, deafens)

    def hush(self) -> None:
        self._buffer.clear()

    def _adopt(self, rate: int, channels: int) -> None:
        if (rate, channels) != (self.rate, self.channels):
            self._buffer = PlaybackBuffer(rate, channels)
        super()._adopt(rate, channels)

    def _exchange(self, frames: Any) -> None:
        sound = self._buffer.take(len(frames))
        if sound:
            seconds = len(sound) / (SAMPLE_BYTES * self.channels * self.rate)
            self.silent_from = self._called_at + self.latency_seconds + seconds
            if self._buffer.took_marked:
                self.clear_from = self.silent_from
        frames[:] = block = sound.ljust(len(frames), b"\0")
        self._hand_over(Block("output", block, self.rate, self.channels))


class CardMicrophone(DeviceStream):
    direction = "input"

    def __init__(self, hand_over: Callable[[Block], None], speaker: CardSpeaker) -> None:
        super().__init__(hand_over)
        self._speaker = speaker

    def _exchange(self, frames: Any) -> None:
        now, speaker = self._called_at, self._speaker
        since = now - speaker.silent_from, now - speaker.clear_from
        self._hand_over(Block("input", bytes(frames), self.rate, self.channels, *since))
