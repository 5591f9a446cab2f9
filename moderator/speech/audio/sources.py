"""Where sound comes from, and where the moderator's voice goes. Any device can be either."""

import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple, Protocol

from moderator.problem import Problem
from moderator.speech.audio.intake import Intake
from moderator.speech.audio.sampling import Samples
from moderator.speech.audio.streams import Block
from moderator.speech.voices.clip import Clip

# About twenty seconds. A listener that falls further behind loses the oldest sound.
_MOST_BLOCKS = 2000


class Captured(NamedTuple):
    # Mono, at 16 kHz.
    samples: Samples
    # Whether the moderator may be audible in them.
    narrating: bool


class Source(Protocol):
    # The player whose own microphone this is, if it is one player's.
    seat: int | None

    def read(self) -> list[Captured]:
        """All that has arrived since the last call. It never waits, and one thread calls it."""


class Speaker(Protocol):
    """For any thread. Nothing here waits."""

    # When the last sound ended, or will end, by time.monotonic().
    silent_from: float
    # While it is, the game goes on without waiting for lines to be spoken.
    is_missing: bool

    @property
    def is_playing(self) -> bool: ...

    def play(self, clip: Clip, deafens: bool = False) -> None:
        """After what is playing. A clip that `deafens` quotes a command, so must not be heard."""

    def hush(self) -> None: ...


class CardSource:
    """The sound card's microphone, with the echo of its speaker taken out."""

    seat: int | None = None

    def __init__(self, notify: Callable[[Problem], None]) -> None:
        # What is captured while this is set is never read, however late the reading comes.
        self.is_deaf = False
        self._intake = Intake(notify)
        self._blocks: deque[tuple[Block, bool]] = deque(maxlen=_MOST_BLOCKS)
        self._captured_at = 0.0

    @property
    def level(self) -> float:
        return self._intake.level if time.monotonic() < self._captured_at + 1 else 0.0

    def hand_over(self, block: Block) -> None:
        """For the sound card's callbacks."""
        self._blocks.append((block, self.is_deaf))
        if block.direction == "input":
            self._captured_at = time.monotonic()

    def read(self) -> list[Captured]:
        arrived = [self._blocks.popleft() for _ in range(len(self._blocks))]
        taken = [(self._intake.take(block), was_deaf) for block, was_deaf in arrived]
        return [Captured(*each) for each, was_deaf in taken if each and not was_deaf]
