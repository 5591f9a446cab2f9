"""Private speech, on one named device or not at all.

sounddevice would let the sound server move a stream to the room's speaker when the earphones
vanish. miniaudio, given an explicit device, forbids the move.
"""

import re
import threading
import time
from collections.abc import Callable, Generator

from moderator.problem import Problem
from moderator.speech.audio.device_list import DeviceList, SystemDevice, device_list
from moderator.speech.audio.playback_buffer import SAMPLE_BYTES, PlaybackBuffer
from moderator.speech.audio.sound_card import follows_the_system
from moderator.speech.events import Event, Finished, Notice
from moderator.speech.voices.clip import silence
from moderator.speech.voices.synthesiser import synthesiser
from moderator.speech.voices.text import pieces

_RATE = 48000
_BUFFER_MILLISECONDS = 30
# Earphones that have been idle swallow the start, and closing a device cuts the end.
_LEAD_SECONDS, _TRAIL_SECONDS = 0.15, 0.25
_WATCH_EVERY_SECONDS = 0.1
_STALLED_AFTER_SECONDS = 3.0


def earphone_devices() -> list[str]:
    return list(dict.fromkeys(device.name for device in _real_outputs(device_list())))


def find_earphones(name: str, room_speaker: str, now: DeviceList) -> SystemDevice:
    """Raises Problem unless they are connected, and certainly not the room's speaker."""
    if not name:
        raise Problem("sound.earphones.none_chosen")
    found = [device for device in _real_outputs(now) if device.name == name]
    if not found:
        raise Problem("sound.earphones.missing", name=name)
    room = _room_speakers(room_speaker, now)
    if any(device in room for device in found):
        raise Problem("sound.earphones.room_speaker", name=name)
    return found[0]


def _real_outputs(now: DeviceList) -> list[SystemDevice]:
    """With no sound server, ALSA's aliases could lead anywhere. Only a card's outputs count."""
    if now.backend is None or now.backend.name != "ALSA":
        return list(now.outputs)
    return [device for device in now.outputs if re.fullmatch(rb"(hw)?:\d+,\d+", device.address)]


def _room_speakers(name: str, now: DeviceList) -> list[SystemDevice]:
    """The two libraries name devices differently, so in doubt the system's default counts."""
    named = []
    if not follows_the_system(name):
        card = re.search(r"\(hw(:\d+,\d+)\)", name)
        named = [
            device
            for device in now.outputs
            # Windows cuts the speaker's name short.
            if device.name.lower().startswith(name.lower())
            or (card and device.address.endswith(card[1].encode()))
        ]
    defaults = [device for device in _real_outputs(now) if device.is_default]
    return named or defaults or _real_outputs(now)[:1]


class Earphones:
    """A line ends with one `Finished`, or one `Notice`. A line that is replaced gives neither."""

    def __init__(
        self, device_name: str, room_speaker_name: str, emit: Callable[[Event], None]
    ) -> None:
        self._names = device_name, room_speaker_name
        self._emit = emit
        self._line: _Line | None = None

    def say(self, text: str, language: str, speed: float = 1.0) -> None:
        self.close()
        self._line = line = _Line(*self._names)
        arguments = line, text, language, speed
        threading.Thread(target=self._speak, args=arguments, name="earphones", daemon=True).start()

    def hush(self) -> None:
        if line := self._line:
            line.stop()

    def close(self) -> None:
        line, self._line = self._line, None
        if line:
            line.stop()

    def _speak(self, line: "_Line", text: str, language: str, speed: float) -> None:
        outcome: Event = Finished()
        try:
            line.speak(text, language, speed)
        except Problem as problem:
            outcome = Notice(problem)
        if line is self._line:
            self._emit(outcome)


class _Line:
    def __init__(self, name: str, room_speaker: str) -> None:
        self._name, self._room_speaker = name, room_speaker
        self._stopped = threading.Event()
        self._buffer = PlaybackBuffer(_RATE)
        self._asked_at = 0.0

    def stop(self) -> None:
        self._stopped.set()

    def speak(self, text: str, language: str, speed: float) -> None:
        import miniaudio

        now = device_list()
        device = find_earphones(self._name, self._room_speaker, now)
        try:
            with miniaudio.PlaybackDevice(
                output_format=miniaudio.SampleFormat.FLOAT32,
                nchannels=1,
                sample_rate=_RATE,
                buffersize_msec=_BUFFER_MILLISECONDS,
                device_id=device.handle,
                backends=[now.backend],
                app_name="moderator",
            ) as playback:
                source = self._source()
                next(source)
                self._asked_at = time.monotonic()
                playback.start(source)
                self._play(text, language, speed, device)
        except miniaudio.MiniaudioError:
            raise Problem("sound.earphones.gone", name=self._name) from None
        finally:
            self._buffer.clear()

    def _play(self, text: str, language: str, speed: float, device: SystemDevice) -> None:
        for number, piece in enumerate(pieces(text, language)):
            if self._stopped.is_set():
                return
            clip = synthesiser.render_piece(piece, language, speed, private=True)
            self._watch(device)
            pause = piece.pause_seconds / speed if number else _LEAD_SECONDS
            self._buffer.append(silence(pause, _RATE))
            self._buffer.append(clip)
        self._buffer.append(silence(_TRAIL_SECONDS, _RATE))
        while self._buffer and not self._stopped.wait(_WATCH_EVERY_SECONDS):
            self._watch(device)

    def _watch(self, device: SystemDevice) -> None:
        stalled = time.monotonic() - self._asked_at > _STALLED_AFTER_SECONDS
        if stalled or device.address not in [each.address for each in device_list().outputs]:
            self.stop()
            raise Problem("sound.earphones.gone", name=self._name)

    def _source(self) -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            self._asked_at = time.monotonic()
            frames = (
                yield b"" if self._stopped.is_set() else self._buffer.take(frames * SAMPLE_BYTES)
            )
