"""The operating system's voices, through pyttsx3. Good for one line a process.

pyttsx3 repeats its last text when run again, and on Windows it speaks only once.
"""

import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

SCRATCH_PREFIX = "moderator-voice-"
_LONGEST_WAIT_SECONDS = 30


class NoSuchVoice(Exception):
    pass


class SystemVoice:
    def __init__(self) -> None:
        import pyttsx3

        self._engine = pyttsx3.init()
        self._voices = self._engine.getProperty("voices")

    def speak(self, text: str, words_a_minute: int, names: list[str]) -> bytes:
        """A sound file's content: WAV, or AIFF on macOS."""
        finished = threading.Event()
        self._engine.connect("finished-utterance", lambda **_: finished.set())
        self._engine.setProperty("voice", choose(self._voices, names))
        self._engine.setProperty("rate", words_a_minute)
        with _scratch_file() as file:
            self._engine.save_to_file(text, str(file))
            self._engine.runAndWait()
            # With espeak, runAndWait() returns before the file is written.
            if not finished.wait(_LONGEST_WAIT_SECONDS if sys.platform == "linux" else 0.2):
                if not file.read_bytes():
                    raise TimeoutError
            return file.read_bytes()


def choose(voices: list[Any], names: list[str]) -> str:
    """The first of `names` that is a voice's id, or else its language. A bad id raises nothing."""

    def plain(name: object) -> str:
        return str(name).lower().replace("_", "-")

    for name in names:
        for voice in voices:
            known = plain(voice.id)
            if name == known or name in map(plain, voice.languages or ()) or f"-{name}-" in known:
                return str(voice.id)
    raise NoSuchVoice


@contextmanager
def _scratch_file() -> Iterator[Path]:
    """pyttsx3 can only write to a path. On Linux, that path leads to memory."""
    if sys.platform == "linux":
        handle = os.memfd_create("voice")
        try:
            yield Path(f"/proc/self/fd/{handle}")
        finally:
            os.close(handle)
    else:
        with tempfile.TemporaryDirectory(prefix=f"{SCRATCH_PREFIX}{os.getpid()}-") as folder:
            yield Path(folder) / "line.wav"
