"""How much the pages take, all well above real use. The manual lists them."""

import time

FORM_BYTES = 64_000
UPLOAD_BYTES = 12_000_000
CONNECTIONS = 1000
SPOKEN_CHARACTERS = 400
# For each phone. The laptop itself gets several times as much.
OPEN_PAGES, REQUESTS_A_SECOND, REQUESTS_AT_ONCE = 20, 30, 300
LAPTOP_SHARE = 8
# So many at once, and so many a second.
WRONG_CODES = 20, 20 / 60
# Sound, as 16-bit samples: a seat's clip, and one piece of a table's.
SOUND_TYPE = "application/octet-stream"
SOUND_RATES = range(8000, 48001)
CLIP_SECONDS, PIECE_SECONDS = 15, 3
SOUND_BYTES = 2 * max(SOUND_RATES) * CLIP_SECONDS
# For each seat, and for each table's microphone: so many at once, and so many a second.
SOUND_SECONDS = 45, 1.25


class Allowance:
    """A bucket for each spender, which refills at a steady rate."""

    def __init__(self, size: float, a_second: float) -> None:
        self._size, self._a_second = size, a_second
        self._buckets: dict[str, tuple[float, float]] = {}

    def has_any(self, spender: str) -> bool:
        return self._left(spender) >= 1

    def spend(self, spender: str, cost: float = 1) -> bool:
        left = self._left(spender)
        if left >= 1:
            self._buckets[spender] = left - cost, time.monotonic()
        return left >= 1

    def _left(self, spender: str) -> float:
        left, then = self._buckets.get(spender, (self._size, time.monotonic()))
        return min(self._size, left + (time.monotonic() - then) * self._a_second)
