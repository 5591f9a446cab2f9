"""Synthetic players. Every function gives mono float32 samples at 16 kHz."""

import io
import subprocess
from functools import cache
from typing import Any

import numpy as np
import soundfile
import soxr

from moderator.speech.voices import piper
from moderator.speech.voices.clip import Samples
from tests.support.models import model_path

RATE = 16000
# Piper's voices sound like people. A name that begins "espeak:" is one of espeak-ng's.
PEOPLE = ("ljspeech", "john", "cori")
ROBOTS = ("espeak:en-us", "espeak:en-gb+f3", "espeak:en-us+m3")
MANDARIN = "espeak:cmn-latn-pinyin"


@cache
def speak(text: str, voice: str = "john", speed: float = 1.0) -> Samples:
    """The same arguments always give the same sound, with no silence around it."""
    if voice.startswith("espeak:"):
        command = ["espeak-ng", "--stdout", "-v", voice.removeprefix("espeak:")]
        command += ["-s", str(round(155 * speed))]
        wav = subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout
        samples, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    else:
        # Loading comes first, since it switches ONNX Runtime's telemetry off.
        person = _piper(voice)
        from piper import SynthesisConfig

        config = SynthesisConfig(length_scale=1 / speed, noise_scale=0, noise_w_scale=0)
        sentence = text if text[-1] in ".?!" else f"{text}."
        chunks = list(person.synthesize(sentence, config))
        samples = np.concatenate([chunk.audio_float_array for chunk in chunks])
        rate = chunks[0].sample_rate
    samples = soxr.resample(samples, rate, RATE)
    samples *= 0.5 / np.abs(samples).max()
    loud = np.flatnonzero(np.abs(samples) > 0.004)
    return np.asarray(samples[max(0, loud[0] - 160) : loud[-1] + 160], np.float32)


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)


def padded(samples: Samples, before: float = 0.3, after: float = 1.0) -> Samples:
    return np.concatenate([silence(before), samples, silence(after)])


@cache
def _piper(voice: str) -> Any:
    return piper.load(model_path(f"piper-{voice}"))
