"""Sound that is waiting to be played."""

import threading
from collections import deque

import numpy as np

from moderator.speech.voices.clip import Clip

SAMPLE_BYTES = 4


class PlaybackBuffer:
    """Float32 frames, as bytes.

    An audio callback must not call NumPy, which lets go of the interpreter's lock: beside a busy
    thread, each call would cost it 5 ms, and the voice would stutter.
    """

    def __init__(self, rate: int, channels: int = 1) -> None:
        self.rate, self.channels = rate, channels
        self._lock = threading.Lock()
        self._parts: deque[tuple[memoryview, bool]] = deque()
        # Whether any of what was last taken had been marked.
        self.took_marked = False

    def __bool__(self) -> bool:
        return bool(self._parts)

    def append(self, clip: Clip, marked: bool = False) -> None:
        frames = np.repeat(clip.at(self.rate).samples, self.channels).astype(np.float32).tobytes()
        with self._lock:
            self._parts.append((memoryview(frames), marked))

    def take(self, size: int) -> bytes:
        """At most `size` bytes."""
        taken, self.took_marked = b"", False
        with self._lock:
            while self._parts and len(taken) < size:
                (part, marked), wanted = self._parts[0], size - len(taken)
                self.took_marked |= marked
                taken += part[:wanted]
                if len(part) > wanted:
                    self._parts[0] = part[wanted:], marked
                else:
                    self._parts.popleft()
        return taken

    def clear(self) -> None:
        with self._lock:
            self._parts.clear()
