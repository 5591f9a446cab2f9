"""Where sound comes from, and where the moderator's voice goes. Any device can be either."""

from typing import NamedTuple, Protocol

from moderator.speech.audio.sampling import Samples
from moderator.speech.voices.clip import Clip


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
