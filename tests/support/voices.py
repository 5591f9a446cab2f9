"""Synthetic players. Every function gives mono float32 samples at 16 kHz."""

import hashlib
import io
import subprocess
import uuid
from functools import cache
from typing import Any

import numpy as np
import soundfile
import soxr

from moderator.speech.audio.sampling import Samples
from moderator.speech.voices import piper
from tests.support import kokoro
from tests.support.models import CACHE, model_path

RATE = 16000
# A plain name is one of Piper's voices. Others begin "espeak:" or "kokoro:".
PEOPLE = ("ljspeech", "john", "cori")
ROBOTS = ("espeak:en-us", "espeak:en-gb+f3", "espeak:en-us+m3")
# Kokoro's are the most natural. Its other voices are kept for benchmarks/commands.py.
ENGLISH_VOICES = ("kokoro:af_heart", "kokoro:am_michael", "kokoro:bf_emma", "kokoro:bm_george")
MANDARIN_VOICES = ("kokoro:zf_xiaoxiao", "kokoro:zm_yunxi", "kokoro:zf_xiaoyi", "kokoro:zm_yunyang")
MANDARIN = MANDARIN_VOICES[0]


@cache
def speak(text: str, voice: str = "john", speed: float = 1.0) -> Samples:
    """The same arguments always give the same sound, with no silence around it."""
    name = hashlib.sha256(repr((text, voice, float(speed))).encode()).hexdigest()
    file = CACHE / "speech" / f"{name}.npy"
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        # Tests that run side by side must not read half a file.
        unfinished = file.with_suffix(f".{uuid.uuid4().hex}.npy")
        np.save(unfinished, _trimmed(*_render(text, voice, speed)))
        unfinished.replace(file)
    return np.asarray(np.load(file), np.float32)


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)


def padded(samples: Samples, before: float = 0.3, after: float = 1.0) -> Samples:
    return np.concatenate([silence(before), samples, silence(after)])


def _render(text: str, voice: str, speed: float) -> tuple[Samples, int]:
    engine, _, name = voice.rpartition(":")
    if engine == "espeak":
        command = ["espeak-ng", "--stdout", "-v", name, "-s", str(round(155 * speed))]
        wav = subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout
        samples, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
        return samples, rate
    sentence = text if text[-1] in ".?!。？！" else f"{text}."
    if engine == "kokoro":
        return kokoro.render(sentence, name, speed), kokoro.RATE
    # Loading comes first, since it switches ONNX Runtime's telemetry off.
    person = _piper(name)
    from piper import SynthesisConfig

    config = SynthesisConfig(length_scale=1 / speed, noise_scale=0, noise_w_scale=0)
    chunks = list(person.synthesize(sentence, config))
    return np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate


def _trimmed(samples: Samples, rate: int) -> Samples:
    samples = soxr.resample(samples, rate, RATE)
    samples *= 0.5 / np.abs(samples).max()
    loud = np.flatnonzero(np.abs(samples) > 0.004)
    return samples[max(0, loud[0] - 160) : loud[-1] + 160]


@cache
def _piper(voice: str) -> Any:
    return piper.load(model_path(f"piper-{voice}"))
