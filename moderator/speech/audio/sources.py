"""Where sound comes from, and where the moderator's voice goes. Any device can be either."""

import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from moderator.problem import Problem
from moderator.speech.audio.intake import TAIL_SECONDS, Intake
from moderator.speech.audio.sampling import RATE, Samples
from moderator.speech.audio.streams import Block
from moderator.speech.voices.clip import Clip

# A source that is not read for this long loses its oldest sound.
_KEPT_SECONDS = 20
_BLOCKS_A_SECOND = 100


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
        self._intake = Intake(notify)
        self._blocks: deque[Block] = deque(maxlen=_KEPT_SECONDS * _BLOCKS_A_SECOND)
        self._captured_at = 0.0

    @property
    def level(self) -> float:
        return self._intake.level if time.monotonic() < self._captured_at + 1 else 0.0

    def hand_over(self, block: Block) -> None:
        """For the sound card's callbacks."""
        self._blocks.append(block)
        if block.direction == "input":
            self._captured_at = time.monotonic()

    def read(self) -> list[Captured]:
        taken = (self._intake.take(self._blocks.popleft()) for _ in range(len(self._blocks)))
        return [Captured(*each) for each in taken if each]


class PushedSource:
    """Sound that another thread hands in. It has no echo canceller, so it is deaf to all that is
    said while `speaker` plays."""

    def __init__(self, speaker: Speaker | None = None, seat: int | None = None) -> None:
        self.seat, self._speaker = seat, speaker
        self._arrived: deque[Captured] = deque(maxlen=_KEPT_SECONDS * _BLOCKS_A_SECOND)

    def push(self, samples: Samples) -> None:
        """Mono, at 16 kHz."""
        speaker, size = self._speaker, RATE // _BLOCKS_A_SECOND
        narrating = speaker is not None and (
            speaker.is_playing or time.monotonic() < speaker.silent_from + TAIL_SECONDS
        )
        kept = np.zeros_like(samples) if narrating else samples
        self._arrived.extend(
            Captured(kept[at : at + size], narrating) for at in range(0, len(kept), size)
        )

    def read(self) -> list[Captured]:
        return [self._arrived.popleft() for _ in range(len(self._arrived))]
