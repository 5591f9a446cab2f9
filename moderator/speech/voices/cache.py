"""Public lines that have been rendered, in a bounded amount of memory."""

import threading
from collections import OrderedDict
from collections.abc import Hashable

from moderator.speech.voices.clip import Clip


class ClipCache:
    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._clips: OrderedDict[Hashable, Clip] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Clip | None:
        with self._lock:
            if key in self._clips:
                self._clips.move_to_end(key)
            return self._clips.get(key)

    def put(self, key: Hashable, clip: Clip) -> None:
        with self._lock:
            self._clips[key] = clip
            size = sum(each.samples.nbytes for each in self._clips.values())
            while size > self._most_bytes:
                size -= self._clips.popitem(last=False)[1].samples.nbytes

    def clear(self) -> None:
        with self._lock:
            self._clips.clear()
