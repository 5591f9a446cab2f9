"""How well the laptop heard the welcome's hello, by the level meter."""

from collections import deque
from typing import Literal

# The meter spans 60 dB. A voice stands out from the room at 8, and is clear at 20.
_ANY_RISE, _CLEAR_RISE = 8 / 60, 20 / 60
# A page reads the meter about eight times a second.
_KEPT_READINGS, _READINGS_OF_A_HELLO = 240, 20


class Greeting:
    def __init__(self) -> None:
        self.heard: Literal["", "clearly", "faintly"] = ""
        self.levels: deque[float] = deque(maxlen=_KEPT_READINGS)

    def note_hello(self) -> None:
        """By the last sound, since a busy laptop may understand it many seconds later."""
        room = sorted(self.levels)[len(self.levels) // 4] if self.levels else 0.0
        rises = [level - room for level in self.levels]
        while rises and rises[-1] < _ANY_RISE:
            rises.pop()
        is_clear = max(rises[-_READINGS_OF_A_HELLO:], default=0.0) >= _CLEAR_RISE
        self.heard = "clearly" if is_clear or not self.levels else "faintly"
