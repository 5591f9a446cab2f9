"""A station's devices, with no sound card."""

import time
from collections import deque

from moderator.speech.audio.sampling import Samples
from moderator.speech.audio.sources import Captured
from moderator.speech.voices.clip import Clip


class PushedSource:
    def __init__(self, seat: int | None = None) -> None:
        self.seat = seat
        self._arrived: deque[Captured] = deque()

    def push(self, samples: Samples) -> None:
        self._arrived.append(Captured(samples, narrating=False))

    def read(self) -> list[Captured]:
        return [self._arrived.popleft() for _ in range(len(self._arrived))]


class SilentSpeaker:
    """It takes as long over a clip as a real one would."""

    def __init__(self) -> None:
        self.silent_from, self.is_missing = 0.0, False

    @property
    def is_playing(self) -> bool:
        return time.monotonic() < self.silent_from

    def play(self, clip: Clip, deafens: bool = False) -> None:
        self.silent_from = max(self.silent_from, time.monotonic()) + clip.seconds

    def hush(self) -> None:
        self.silent_from = min(self.silent_from, time.monotonic())
