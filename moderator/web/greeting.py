"""How well the laptop heard the welcome's hello."""

import time
from collections import deque
from typing import Literal

# The meter spans 60 dB, and a voice needs to be 20 above the room.
_CLEAR_RISE = 20 / 60
_SECONDS = 6.0


class Greeting:
    def __init__(self) -> None:
        self.heard: Literal["", "clearly", "faintly"] = ""
        self._levels: deque[tuple[float, float]] = deque(maxlen=200)

    def note_level(self, level: float) -> None:
        self._levels.append((time.monotonic(), level))

    def note_hello(self) -> None:
        levels = sorted(level for at, level in self._levels if time.monotonic() < at + _SECONDS)
        is_faint = bool(levels) and levels[-1] - levels[len(levels) // 4] < _CLEAR_RISE
        self.heard = "faintly" if is_faint else "clearly"
