"""A piece of mono sound."""

import io
import wave
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from moderator.speech.audio.sampling import Samples

_PEAK = 0.8
# Low enough, and with margin enough, to keep a soft first "f" or last "s".
_SILENT_BELOW = 0.005
_MARGIN_SECONDS = 0.015


@dataclass(frozen=True, eq=False)
class Clip:
    samples: Samples
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    def at(self, rate: int) -> "Clip":
        if rate == self.rate:
            return self
        import soxr

        return Clip(soxr.resample(self.samples, self.rate, rate, "MQ"), rate)

    def trimmed(self) -> "Clip":
        """Without the silence around it, and as loud as every other clip."""
        peak = float(np.abs(self.samples).max(initial=0))
        if peak < _SILENT_BELOW:
            return silence(0, self.rate)
        samples = self.samples * np.float32(_PEAK / peak)
        loud = np.flatnonzero(np.abs(samples) > _SILENT_BELOW)
        margin = round(_MARGIN_SECONDS * self.rate)
        return Clip(samples[max(0, loud[0] - margin) : loud[-1] + margin].copy(), self.rate)

    def wav(self) -> bytes:
        content = io.BytesIO()
        with wave.open(content, "wb") as file:
            file.setparams((1, 2, self.rate, 0, "NONE", ""))
            file.writeframes((self.samples.clip(-1, 1) * 32767).astype("<i2").tobytes())
        return content.getvalue()


def silence(seconds: float, rate: int = 22050) -> Clip:
    return Clip(np.zeros(round(seconds * rate), np.float32), rate)


def joined(clips: Sequence[Clip]) -> Clip:
    if not clips:
        return silence(0)
    rate = clips[0].rate
    return Clip(np.concatenate([clip.at(rate).samples for clip in clips]), rate)
