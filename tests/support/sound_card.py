"""A private PulseAudio server with a microphone, a room speaker and earphones.

    with VirtualSoundCard() as card:
        card.echo()
        subprocess.Popen([...], env=os.environ | card.env)     # or card.use(monkeypatch)
        with card.record("room") as room:
            card.play(samples)

The microphone and the room speaker are the system's defaults, and sounddevice also knows them as
MICROPHONE and SPEAKER. The earphones are EARPHONES. Samples are mono float32 at 16 kHz.
"""

import ctypes.util
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self, TypeVar

import numpy as np
import pytest

from moderator.speech.audio.sampling import Samples

RATE = 16000
MICROPHONE, SPEAKER, EARPHONES = "virtual_microphone", "virtual_speaker", "earphones"
# Each is a null sink. What is played into "microphone" comes out of its monitor.
DEVICES = ("room", "earphones", "microphone")
_RAW = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1"]

_Found = TypeVar("_Found")


def wait_until(condition: Callable[[], _Found], seconds: float = 60.0) -> _Found:
    """Gives the condition's first true value. The limit only keeps a failing test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return value


class VirtualSoundCard:
    def __init__(self) -> None:
        if sys.platform != "linux" or not all(map(shutil.which, ("pulseaudio", "pactl", "pacat"))):
            pytest.fail("the virtual sound card needs Linux and PulseAudio")
        # Not pytest's folder: a socket's path is limited to 107 bytes.
        self.folder = Path(tempfile.mkdtemp(prefix="card-"))
        self._server: subprocess.Popen[bytes] | None = None
        self._players: list[subprocess.Popen[bytes]] = []
        self.env = {
            "PULSE_SERVER": f"unix:{self.folder}/socket",
            "PULSE_COOKIE": f"{self.folder}/cookie",
            "PULSE_CLIENTCONFIG": f"{self.folder}/client.conf",
            "ALSA_CONFIG_PATH": f"{self.folder}/alsa.conf",
            "JACK_NO_START_SERVER": "1",
        }
        (self.folder / "client.conf").write_text("autospawn = no\nenable-shm = no\n")
        (self.folder / "alsa.conf").write_text(
            "pcm.default { type pulse }\n"
            f'pcm.{SPEAKER} {{ type asym playback.pcm {{ type pulse device "room" }} }}\n'
            f"pcm.{MICROPHONE} {{ type asym capture.pcm "
            '{ type pulse device "microphone.monitor" } }\n'
        )

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def use(self, monkeypatch: pytest.MonkeyPatch) -> None:
        """Point this process, and its children, at the card."""
        for name, value in self.env.items():
            monkeypatch.setenv(name, value)
        # ALSA reads its configuration once.
        ctypes.CDLL(ctypes.util.find_library("asound")).snd_config_update_free_global()

    def offer_to_browsers(self) -> None:
        """Chromium takes no monitor for a microphone."""
        copy = "master=microphone.monitor", "source_name=browser_microphone"
        self._pactl("load-module", "module-remap-source", *copy)
        self._pactl("set-default-source", "browser_microphone")

    def start(self) -> None:
        """Also brings the server back after `stop`."""
        script = [
            "load-module module-native-protocol-unix "
            f"socket={self.folder}/socket auth-cookie={self.folder}/cookie",
            *(f"load-module {' '.join(_sink(device))}" for device in DEVICES),
            "set-default-sink room",
            "set-default-source microphone.monitor",
        ]
        (self.folder / "server.pa").write_text("\n".join(script) + "\n")
        private = dict.fromkeys(
            ("HOME", "XDG_CONFIG_HOME", "PULSE_RUNTIME_PATH", "PULSE_STATE_PATH"), str(self.folder)
        )
        private["DBUS_SESSION_BUS_ADDRESS"] = f"unix:path={self.folder}/no-bus"
        options = "--daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm=yes"
        self._server = subprocess.Popen(
            ["pulseaudio", "-n", "-F", f"{self.folder}/server.pa", *options.split()],
            env=os.environ | self.env | private,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        wait_until(lambda: "microphone" in self._pactl("get-default-source", check=False))

    def stop(self) -> None:
        """The sound server dies, without a word to its clients."""
        for process in filter(None, [*self._players, self._server]):
            process.kill()
            process.wait()
        self._server, self._players = None, []
        (self.folder / "socket").unlink(missing_ok=True)

    def echo(self, decibels: int = -12) -> None:
        """Let the room speaker leak into the microphone."""
        ends = "source=room.monitor sink=microphone source_dont_move=true sink_dont_move=true"
        self._pactl("load-module", "module-loopback", ends, "latency_msec=30 adjust_time=0")
        inputs = self._pactl("list", "short", "sink-inputs").splitlines()
        (loopback,) = (line.split()[0] for line in inputs if "module-loopback" in line)
        self._pactl("--", "set-sink-input-volume", loopback, f"{decibels}dB")

    def unplug(self, device: str) -> None:
        for line in self._pactl("list", "short", "modules").splitlines():
            if f"sink_name={device} " in line:
                self._pactl("unload-module", line.split()[0])

    def replug(self, device: str) -> None:
        self._pactl("load-module", *_sink(device))

    def make_default(self, device: str) -> None:
        self._pactl("set-default-sink", device)

    def mute_microphone(self, muted: bool = True) -> None:
        self._pactl("set-source-mute", "microphone.monitor", str(int(muted)))

    def play(self, samples: Samples, wait: bool = True) -> None:
        """Say something into the microphone."""
        with tempfile.TemporaryFile(dir=self.folder) as sound:
            sound.write(np.asarray(samples, "<f4").tobytes())
            sound.seek(0)
            command = ["pacat", "--device=microphone", "--latency-msec=60", *_RAW]
            player = subprocess.Popen(command, stdin=sound, env=os.environ | self.env)
        self._players = [each for each in self._players if each.poll() is None] + [player]
        if wait:
            player.wait(len(samples) / RATE + 30)

    def record(self, device: str) -> "Recording":
        """A context manager that records "room", "earphones" or "microphone"."""
        return Recording(device, os.environ | self.env)

    def _pactl(self, *arguments: str, check: bool = True) -> str:
        env = os.environ | self.env | {"LC_ALL": "C"}
        run = subprocess.run(["pactl", *arguments], env=env, capture_output=True, check=check)
        return run.stdout.decode()


class Recording:
    def __init__(self, device: str, env: dict[str, str]) -> None:
        command = ["pacat", "--record", f"--device={device}.monitor", "--latency-msec=10", *_RAW]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, env=env)
        self._chunks: list[Samples] = []
        # By time.monotonic(): when each 10 ms that was not silent arrived.
        self.loud_at: list[float] = []
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self) -> Self:
        wait_until(lambda: self._chunks)
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._reader.join()
        self._process.communicate()

    @property
    def samples(self) -> Samples:
        return np.concatenate(self._chunks[:])

    def is_quiet_for(self, seconds: float) -> bool:
        return not self.loud_at or time.monotonic() - self.loud_at[-1] >= seconds

    def run_on(self, seconds: float) -> None:
        """Wait until that much more has been recorded."""
        enough = len(self._chunks) + round(seconds * 100)
        wait_until(lambda: len(self._chunks) >= enough)

    def _read(self) -> None:
        assert self._process.stdout
        while len(data := self._process.stdout.read(4 * RATE // 100)) == 4 * RATE // 100:
            self._chunks.append(np.frombuffer(data, "<f4"))
            if np.abs(self._chunks[-1]).max() > 0.003:
                self.loud_at.append(time.monotonic())


def _sink(device: str) -> tuple[str, str]:
    # norewinds caps an idle sink's block at 50 ms instead of 2 s.
    settings = f"sink_name={device} rate=48000 channels=1 norewinds=1"
    return "module-null-sink", f"{settings} sink_properties=device.description={device}"
