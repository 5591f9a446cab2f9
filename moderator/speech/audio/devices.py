"""Microphones and speakers by name, through sounddevice."""

import atexit
import ctypes
import os
import sys
import threading
from contextlib import suppress
from functools import cache
from typing import Any, Literal

from moderator.problem import Problem

Direction = Literal["input", "output"]

_BLOCK_SECONDS = {"input": 0.032, "output": 0.02}
# Room for the callbacks to wait their turn behind other Python threads.
_LATENCY_SECONDS = {"input": 0.128, "output": 0.06}
_USUAL_RATES = (48000, 44100, 16000)

# PortAudio is not thread-safe, and renewing its list closes every stream. It also has ALSA read its
# settings again, which nothing else may be using just then.
lock = threading.RLock()
_streams: set[Any] = set()


def microphones() -> list[str]:
    return _names("input")


def speakers() -> list[str]:
    return _names("output")


def portaudio() -> Any:
    """The sounddevice module. Raises Problem."""
    hide_library_noise()
    try:
        import sounddevice
    except OSError as error:
        raise Problem("sound.no_portaudio") from error
    # Its own error, where the library is there and cannot start.
    except Exception as error:
        raise Problem("sound.no_devices") from error
    # It would stop PortAudio at exit, under the feet of the thread that is closing the streams.
    atexit.unregister(sounddevice._exit_handler)
    return sounddevice


def look_again() -> None:
    """PortAudio lists devices only when it starts, so restart it, unless it is in use."""
    with lock:
        was_started = "sounddevice" in sys.modules
        sounddevice = portaudio()
        if was_started and not _streams:
            with suppress(sounddevice.PortAudioError):
                sounddevice._terminate()
            with suppress(sounddevice.PortAudioError):
                sounddevice._initialize()


def open_stream(direction: Direction, name: str, callback: Any) -> Any:
    """Not yet started, at the device's own rate, in mono if it can be. Raises Problem."""
    with lock:
        sounddevice = portaudio()
        kind = sounddevice.RawInputStream if direction == "input" else sounddevice.RawOutputStream
        if device := _find(direction, name):
            most = device[f"max_{direction}_channels"]
            for rate in dict.fromkeys((round(device["default_samplerate"]), *_USUAL_RATES)):
                for channels in sorted({1, min(2, most)}):
                    with suppress(sounddevice.PortAudioError):
                        stream = kind(
                            device=device["index"],
                            samplerate=rate,
                            channels=channels,
                            dtype="float32",
                            blocksize=round(rate * _BLOCK_SECONDS[direction]),
                            latency=_LATENCY_SECONDS[direction],
                            callback=callback,
                        )
                        _streams.add(stream)
                        return stream
    raise missing(direction, name)


def start_stream(stream: Any, direction: Direction, name: str) -> None:
    with lock:
        try:
            stream.start()
        except portaudio().PortAudioError as error:
            close_stream(stream)
            raise missing(direction, name) from error


def close_stream(stream: Any) -> None:
    with lock:
        stream.close(ignore_errors=True)
        _streams.discard(stream)


def missing(direction: Direction, name: str) -> Problem:
    if direction == "input":
        return Problem("sound.no_such_microphone" if name else "sound.no_microphone", name=name)
    return Problem("sound.no_such_speaker" if name else "sound.no_speaker", name=name)


@cache
def hide_library_noise() -> None:
    """ALSA, JACK and PortAudio print to C's standard error, from any thread, at any time.

    Pointing C's stream elsewhere leaves Python's own alone. MODERATOR_DEBUG=1 keeps the noise.
    """
    if sys.platform == "linux" and not os.environ.get("MODERATOR_DEBUG"):
        with suppress(OSError):
            glibc = ctypes.CDLL("libc.so.6")
            glibc.fopen.restype = ctypes.c_void_p
            # musl answers to that name too, and its stream cannot be changed.
            if hasattr(glibc, "gnu_get_libc_version") and (sink := glibc.fopen(b"/dev/null", b"w")):
                ctypes.c_void_p.in_dll(ctypes.CDLL(None), "stderr").value = sink


def _names(direction: Direction) -> list[str]:
    try:
        with lock:
            look_again()
            return list(dict.fromkeys(device["name"] for device in _devices(direction)))
    except Problem:
        return []


def _devices(direction: Direction) -> list[dict[str, Any]]:
    """Of the default interface only: Windows lists every device once for each of four."""
    sounddevice = portaudio()
    try:
        return [
            device
            for device in sounddevice.query_devices()
            if device[f"max_{direction}_channels"]
            and device["hostapi"] == sounddevice.default.hostapi
        ]
    except sounddevice.PortAudioError:
        return []


def _find(direction: Direction, name: str) -> dict[str, Any] | None:
    sounddevice = portaudio()
    if not name:
        try:
            return dict(sounddevice.query_devices(kind=direction))
        except (sounddevice.PortAudioError, ValueError):
            return None
    devices = _devices(direction)
    exact = [device for device in devices if device["name"] == name]
    # ALSA's card numbers change between plugs, and people type part of a name.
    wanted = name.partition(" (hw:")[0].lower()
    partial = [device for device in devices if wanted in device["name"].lower()]
    return exact[0] if exact else partial[0] if len(partial) == 1 else None
