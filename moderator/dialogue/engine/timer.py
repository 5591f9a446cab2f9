"""The writing time. It is told how much time has passed, and never reads a clock."""

from dataclasses import dataclass
from typing import Literal

WARNING_SECONDS = 10
MORE_SECONDS = 20
LONGEST_SECONDS = 600


@dataclass
class Timer:
    total_seconds: float
    left_seconds: float

    def advance(self, seconds: float) -> Literal["warning", "over"] | None:
        before, self.left_seconds = self.left_seconds, max(0.0, self.left_seconds - seconds)
        if before > 0 == self.left_seconds:
            return "over"
        return "warning" if before > self.warning_seconds >= self.left_seconds else None

    @property
    def warning_seconds(self) -> int:
        return min(WARNING_SECONDS, int(self.total_seconds // 2))

    def extend(self, seconds: int) -> None:
        self.left_seconds += seconds
        self.total_seconds = max(self.total_seconds, self.left_seconds)
