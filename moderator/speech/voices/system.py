"""The operating system's voices, through pyttsx3. Good for one line a process.

pyttsx3 repeats its last text when run again, and on Windows it speaks only once.
"""

import ctypes
import locale
import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any

SCRATCH_PREFIX = "moderator-voice-"
_LONGEST_WAIT_SECONDS = 30
# pyttsx3 counts SAPI's steps of speed from this many words a minute.
_SAPI_USUAL, _SAPI_STEP = 156.63, 1.11


class NoSuchVoice(Exception):
    pass


class SystemVoice:
    def __init__(self) -> None:
        import pyttsx3

        self._engine = pyttsx3.init()
        self._is_sapi = sys.platform == "win32"
        self._voices = list(_sapi_voices()) if self._is_sapi else self._engine.getProperty("voices")

    def speak(self, text: str, words_a_minute: int, names: list[str]) -> bytes:
        """A sound file's content: WAV, or AIFF on macOS."""
        finished = threading.Event()
        self._engine.connect("finished-utterance", lambda **_: finished.set())
        self._engine.setProperty("voice", choose(self._voices, names))
        # pyttsx3 rounds a slower step up, and the first would be no slower.
        is_rounded_up = self._is_sapi and words_a_minute < _SAPI_USUAL
        self._engine.setProperty("rate", round(words_a_minute / _SAPI_STEP**is_rounded_up))
        with _scratch_file() as file:
            self._engine.save_to_file(text, str(file))
            if self._is_sapi:
                # SAPI writes the file at once, and never says that it has finished.
                self._engine.startLoop(useDriverLoop=False)
                self._engine.iterate()
            else:
                self._engine.runAndWait()
                # With espeak, runAndWait() returns before the file is written.
                finished.wait(_LONGEST_WAIT_SECONDS if sys.platform == "linux" else 0.2)
            return file.read_bytes()


def choose(voices: list[Any], names: list[str]) -> str:
    """The first of `names` that is a voice's id, name or language. A bad id raises nothing."""

    def plain(name: object) -> str:
        return str(name).lower().replace("_", "-")

    for name in names:
        for voice in voices:
            known = plain(voice.id)
            ways = known, known.rpartition(".")[2], *map(plain, voice.languages or ())
            if name in ways or f"-{name}-" in known:
                return str(voice.id)
    raise NoSuchVoice


def _sapi_voices() -> Iterator[SimpleNamespace]:
    """pyttsx3 lists none if one voice has two languages, as in "409;9", or lacks an attribute."""
    from comtypes.client import CreateObject

    for token in CreateObject("SAPI.SpVoice").GetVoices():
        with suppress(Exception):
            codes = [int(code, 16) for code in token.GetAttribute("Language").split(";")]
            yield SimpleNamespace(id=token.Id, languages=[*map(locale.windows_locale.get, codes)])


@contextmanager
def _scratch_file() -> Iterator[Path]:
    """pyttsx3 can only write to a path. On Linux, that path leads to memory."""
    if sys.platform == "linux":
        # A Python that is built for every Linux, as the launcher's is, may lack os.memfd_create.
        handle = ctypes.CDLL(None).memfd_create(b"voice", 0)
        try:
            yield Path(f"/proc/self/fd/{handle}")
        finally:
            os.close(handle)
    else:
        with tempfile.TemporaryDirectory(prefix=f"{SCRATCH_PREFIX}{os.getpid()}-") as folder:
            yield Path(folder) / "line.wav"
