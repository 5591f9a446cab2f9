"""Keeps the speaker and the microphone open, and says when one goes or comes back."""

import threading
import time
from collections.abc import Callable

from moderator.problem import Problem
from moderator.settings import Settings
from moderator.speech.audio import devices
from moderator.speech.audio.device_list import DeviceList, SystemDevice, device_list
from moderator.speech.audio.streams import Block, CardMicrophone, CardSpeaker, DeviceStream

_LOOK_EVERY_SECONDS = 0.5
_RETRY_EVERY_SECONDS = 3.0
_FOLLOWS_THE_SYSTEM = ("", "default", "pulse", "pipewire")


def follows_the_system(name: str) -> bool:
    """Whether this stands for whichever device is the system's default at the moment."""
    return name in _FOLLOWS_THE_SYSTEM or name.startswith("Microsoft Sound Mapper")


class SoundCard:
    def __init__(
        self,
        settings: Settings,
        hand_over: Callable[[Block], None],
        notify: Callable[[Problem], None],
        listens: bool = True,
    ) -> None:
        self.speaker = CardSpeaker(hand_over)
        self.microphone = CardMicrophone(hand_over, self.speaker)
        # Set once the first attempt to open the devices is over.
        self.tried = threading.Event()
        # Why a device is not open. Replaced whole, so that other threads can read it.
        self.faults: dict[DeviceStream, Problem] = {}
        self._settings = settings
        self._notify, self._listens = notify, listens
        self._chosen: dict[DeviceStream, str] = {}
        self._listed = DeviceList()
        self._unplugged: SystemDevice | None = None
        self._retry_at = 0.0
        self._wake, self._closing = threading.Event(), False
        self._thread = threading.Thread(target=self._run, name="sound card", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def look_again(self) -> None:
        self._retry_at = 0.0
        self._wake.set()

    def close(self) -> None:
        self._closing = True
        self._wake.set()
        # A callback that fires while Python is shutting down crashes it.
        if self._thread.is_alive():
            self._thread.join(timeout=2)

    def _run(self) -> None:
        try:
            while not self._closing:
                self._tend()
                self.tried.set()
                self._wake.wait(_LOOK_EVERY_SECONDS)
                self._wake.clear()
        finally:
            self.tried.set()
            self.speaker.close()
            self.microphone.close()

    def _tend(self) -> None:
        chosen: dict[DeviceStream, str] = {self.speaker: self._settings.speaker}
        if self._listens:
            chosen[self.microphone] = self._settings.microphone
        before, self._listed = self._listed, device_list()
        # A stream whose device is unplugged silently moves to another, so any change reopens both.
        changed = chosen != self._chosen or self._listed != before
        if changed or any(stream.is_stalled for stream in chosen):
            for stream in chosen:
                stream.close()
        elif not self.faults or time.monotonic() < self._retry_at:
            return
        self._chosen, self._retry_at = chosen, time.monotonic() + _RETRY_EVERY_SECONDS
        replacement = self._follow_microphone(before)
        self._report(self._open())
        if replacement and self.microphone.is_open:
            self._notify(Problem("sound.microphone_changed", name=replacement.name))

    def _follow_microphone(self, before: DeviceList) -> SystemDevice | None:
        """Notes that the system's microphone was unplugged. Gives any that took its place."""
        was, now = before.default_input, self._listed.default_input
        present = {device.address for device in self._listed.inputs}
        if not follows_the_system(self._settings.microphone) or not now:
            self._unplugged = None
        elif self._unplugged:
            if self._unplugged.address in present or not now.is_monitor:
                self._unplugged = None
        elif was and was.address not in present:
            if not now.is_monitor:
                return now
            self._unplugged = was
        return None

    def _open(self) -> dict[DeviceStream, Problem]:
        try:
            devices.look_again()
        except Problem as problem:
            return dict.fromkeys(self._chosen, problem)
        faults: dict[DeviceStream, Problem] = {}
        for stream, name in self._chosen.items():
            if stream is self.microphone and self._unplugged:
                faults[stream] = devices.missing("input", "")
            elif not stream.is_open:
                try:
                    stream.open(name)
                except Problem as problem:
                    faults[stream] = problem
        return faults

    def _report(self, faults: dict[DeviceStream, Problem]) -> None:
        lost = [problem for stream, problem in faults.items() if stream not in self.faults]
        back = [stream for stream in self.faults if stream not in faults]
        self.faults = faults
        for stream in self._chosen:
            stream.is_missing = stream in faults
        if len(lost) == 2 and lost[0] is not lost[1]:
            self._notify(Problem("sound.no_devices"))
        elif lost:
            self._notify(lost[0])
        if len(back) == 2:
            self._notify(Problem("sound.devices_back"))
        elif back:
            is_speaker = back[0] is self.speaker
            self._notify(Problem("sound.speaker_back" if is_speaker else "sound.microphone_back"))
