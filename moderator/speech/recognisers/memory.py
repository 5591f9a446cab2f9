"""Gives freed memory back to the system."""

import ctypes
import sys


def release_memory() -> None:
    """Linux's allocator would keep hundreds of megabytes that loading or a long answer took."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
