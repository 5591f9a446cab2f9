"""Phones and tablets that send sound, without a browser."""

import ssl
import threading
import time
from base64 import b64decode
from collections import deque
from typing import Any, Self

import httpx
import numpy as np

from moderator.paths import home
from moderator.speech.audio.sampling import Samples
from moderator.speech.voices.clip import Clip
from moderator.web.server.limits import SOUND_TYPE
from tests.support.laptop import NETWORK

RATE = 16000
_DEVICE_RATE, _PIECE_SECONDS = 48000, 0.08


def post_sound(client: httpx.Client, url: str, samples: Samples, **fields: Any) -> httpx.Response:
    return client.post(
        url,
        params={"rate": RATE} | fields,
        content=(samples.clip(-1, 1) * 32767).astype("<i2").tobytes(),
        headers={"Content-Type": SOUND_TYPE, "Accept": "application/json"},
    )


def secure_client() -> httpx.Client:
    """It trusts the laptop's certificate, and no other."""
    trusted = ssl.create_default_context(cafile=home() / "certificates" / f"{NETWORK}.pem")
    return httpx.Client(verify=trusted, trust_env=False, timeout=30)


def way_on(client: httpx.Client, url: str) -> str:
    """Where "Continue" leads from the page about the warning."""
    return "https://" + client.get(url).text.split('href="https://')[1].split('"')[0]


class Tablet:
    """Sends a room's sound in real time. What it is given to play, it hears at full volume."""

    def __init__(self, link: str) -> None:
        self._client = secure_client()
        self._url = way_on(self._client, link)
        # By time.monotonic(): when a player last finished, and each start of the moderator's voice.
        self.spoke_at = self.played_at = 0.0
        self.voice_began_at: list[float] = []
        self._speech_from = self._voice_from = 0.0
        self._speech: deque[Samples] = deque()
        self._voice: deque[tuple[int, Samples]] = deque()
        self._progress: dict[str, Any] = {"session": "", "received": 0, "played": 0}
        self._leaving = threading.Event()
        self._thread = threading.Thread(target=self._run)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._leaving.set()
        self._thread.join()
        self._client.close()

    @property
    def is_hearing(self) -> bool:
        return bool(self._speech)

    def is_quiet_for(self, seconds: float) -> bool:
        is_busy = self._speech or self._voice
        return not is_busy and time.monotonic() > max(self.spoke_at, self.played_at) + seconds

    def hear(self, samples: Samples) -> None:
        """A player speaks. It does not wait."""
        self._speech_from = time.monotonic()
        self._speech.extend(_pieces(Clip(samples, RATE)))

    def _run(self) -> None:
        hiss, due = np.random.default_rng(1), time.monotonic()
        while not self._leaving.wait(max(0.0, (due := due + _PIECE_SECONDS) - time.monotonic())):
            piece = hiss.normal(0, 3e-4, round(_DEVICE_RATE * _PIECE_SECONDS)).astype(np.float32)
            # A busy machine sends pieces late, and those must hold no sound from later on.
            if self._speech and due > self._speech_from:
                speech, self.spoke_at = self._speech.popleft(), due
                piece[: len(speech)] += speech
            if self._voice and due > self._voice_from:
                (number, voice), self.played_at = self._voice.popleft(), due
                piece[: len(voice)] += voice
                if not (self._voice and self._voice[0][0] == number):
                    self._progress["played"] = number
            fields = {"name": "tablet", "rate": _DEVICE_RATE, "ended": due} | self._progress
            reply = post_sound(self._client, f"{self._url}/sound", piece, **fields)
            self._obey(**reply.raise_for_status().json())

    def _obey(self, session: str, rate: int = 0, hushed: int = 0, clips: Any = ()) -> None:
        if session != self._progress["session"]:
            self._progress = {"session": session, "received": 0, "played": 0}
        self._voice = deque(each for each in self._voice if each[0] > hushed)
        if clips and not self._voice:
            self.voice_began_at.append(time.monotonic())
            self._voice_from = time.monotonic()
        for number, encoded in clips:
            samples = np.frombuffer(b64decode(encoded), "<i2").astype(np.float32) / 2**15
            self._voice.extend((number, each) for each in _pieces(Clip(samples, rate)))
            self._progress["received"] = number


def _pieces(clip: Clip) -> list[Samples]:
    samples, size = clip.at(_DEVICE_RATE).samples, round(_DEVICE_RATE * _PIECE_SECONDS)
    return [samples[at : at + size] for at in range(0, len(samples), size)]
