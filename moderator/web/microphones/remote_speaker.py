"""The moderator's voice on a table's tablet, which collects it in reply to its own sound."""

import threading
import time
from base64 import b64encode

from moderator.speech.voices.clip import Clip

VOICE_RATE = 22050
# A tablet learns of a hush with its next request.
_HUSH_SECONDS = 0.15


class RemoteSpeaker:
    """Clips are numbered from 1. Each is offered until the tablet says that it has it."""

    is_missing = False

    def __init__(self) -> None:
        self.silent_from = 0.0
        self._lock = threading.Lock()
        self._unplayed: dict[int, str] = {}
        self._count = self._hushed = 0

    @property
    def is_playing(self) -> bool:
        return bool(self._unplayed)

    def play(self, clip: Clip, deafens: bool = False) -> None:
        samples = (clip.at(VOICE_RATE).samples.clip(-1, 1) * 32767).astype("<i2")
        if len(samples):
            with self._lock:
                self._count += 1
                self._unplayed[self._count] = b64encode(samples.tobytes()).decode()

    def hush(self) -> None:
        with self._lock:
            if self._unplayed:
                self.silent_from = time.monotonic() + _HUSH_SECONDS
            self._unplayed.clear()
            self._hushed = self._count

    def collect(self, received: int, played: int) -> dict[str, object]:
        """What a tablet is to do, once it has received and played the clips up to these."""
        with self._lock:
            for number in [each for each in self._unplayed if each <= played]:
                self.silent_from = time.monotonic()
                del self._unplayed[number]
            clips = [each for each in self._unplayed.items() if each[0] > received]
            return {"rate": VOICE_RATE, "hushed": self._hushed, "clips": clips}
