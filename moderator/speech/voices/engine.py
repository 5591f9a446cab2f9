"""Talks to a voice's worker process, with a time limit."""

import io
import json
import shutil
import subprocess
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Literal

import numpy as np

from moderator.child import child_command, child_environment
from moderator.speech.voices.clip import Clip
from moderator.speech.voices.system import SCRATCH_PREFIX

# A piece takes well under a second. This allows for loading a voice on a slow, busy laptop.
TIME_LIMIT_SECONDS = 15.0


class VoiceFault(Exception):
    """Carries no text: the line may have been a secret."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


class Engine:
    def __init__(self, kind: Literal["piper", "system"]) -> None:
        self._kind = kind
        self._lock = threading.Lock()
        self._worker: subprocess.Popen[bytes] | None = None

    def speak(self, **request: object) -> Clip:
        """Raises VoiceFault, whose cause is "engine" or "voice" (it lacks one), or "failed"."""
        with self._lock:
            try:
                clip = self._ask(request)
            except VoiceFault:
                self._dismiss()
                raise
            if self._kind == "system":
                # The next worker starts now, so that the next line doesn't wait for it.
                self._dismiss()
                with suppress(OSError):
                    self._worker = self._start()
            return clip

    def close(self) -> None:
        with self._lock:
            self._dismiss()

    def _ask(self, request: dict[str, object]) -> Clip:
        try:
            if self._worker is None or self._worker.poll() is not None:
                self._dismiss()
                self._worker = self._start()
            header, sound = _exchange(self._worker, request)
            if "lacks" in header:
                raise VoiceFault(str(header["lacks"]))
            if "rate" in header:
                return Clip(np.frombuffer(sound, np.float32), int(header["rate"]))
            import soundfile

            samples, rate = soundfile.read(io.BytesIO(sound), dtype="float32", always_2d=True)
        except (OSError, ValueError, RuntimeError):
            raise VoiceFault("failed") from None
        if not len(samples):
            raise VoiceFault("failed")
        return Clip(samples.mean(axis=1), rate)

    def _start(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            child_command("moderator.speech.voices.worker", self._kind),
            env=child_environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # It outlives a kill of the game just long enough to tidy up.
            start_new_session=True,
        )

    def _dismiss(self) -> None:
        worker, self._worker = self._worker, None
        if worker is None:
            return
        worker.kill()
        with suppress(OSError), worker:
            pass
        for folder in Path(tempfile.gettempdir()).glob(f"{SCRATCH_PREFIX}{worker.pid}-*"):
            shutil.rmtree(folder, ignore_errors=True)


def _exchange(
    worker: subprocess.Popen[bytes], request: dict[str, object]
) -> tuple[dict[str, str | int], bytes]:
    assert worker.stdin and worker.stdout
    watchdog = threading.Timer(TIME_LIMIT_SECONDS, worker.kill)
    watchdog.daemon = True
    watchdog.start()
    try:
        # A worker that found no engine has said so and gone.
        with suppress(OSError):
            worker.stdin.write(json.dumps(request).encode() + b"\n")
            worker.stdin.flush()
        header = json.loads(worker.stdout.readline())
        sound = worker.stdout.read(header["bytes"])
    finally:
        watchdog.cancel()
    if len(sound) != header["bytes"]:
        raise VoiceFault("failed")
    return header, sound
