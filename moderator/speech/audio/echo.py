"""Takes the moderator's own voice out of the microphone, so that it can be interrupted.

The delay is found by cross-correlation, the room's echo is learnt by a partitioned
frequency-domain Kalman filter, and what is left is let through only when it is too loud to be
echo. While nothing plays, the microphone's samples pass untouched.

WebRTC's canceller removes more echo, but with it most words said over the moderator are lost.
"""

from collections import deque

import numpy as np

from moderator.speech.audio.sampling import RATE, Samples

# Lengths are in samples, unless they are named as blocks. A block is 16 ms.
_BLOCK = 256
# The filter models so many blocks of the room's ringing, from this far before the loudest echo.
_PARTITIONS, _LEAD = 16, 96
_HEARD_KEPT = 32 * _BLOCK
# The stretch of what was heard that is looked for in what was played.
_MATCHED = 20 * _BLOCK
_TAPER = np.hanning(_MATCHED).astype(np.float32) ** 0.5
# A match is an echo if it is so many times the usual one, and has at least this correlation.
_CLEAR_PEAK, _LEAST_CORRELATION = 14, 0.1
_LONGEST_DELAY = RATE
_ALIGN_EVERY_BLOCKS = 6
_SILENT_POWER = 1e-7
# The share of the filter's certainty that lasts from one block to the next, since rooms change.
_STEADINESS = 0.998
# A sound with so many times the power of the echo that is left is a player's voice.
_VOICE_OVER_RESIDUE = 8.0
# It is then let through for this long, so that a word's soft end is kept.
_HANGOVER_BLOCKS = 20
# A voice over the moderator's that lasts longer than this may be echo after all.
_REMARK_BLOCKS = 60


class EchoCanceller:
    """Both sides are at 16 kHz, and come in the order in which the sound card gave them."""

    def __init__(self) -> None:
        self._played = np.zeros(_HEARD_KEPT + _LONGEST_DELAY + 2 * _BLOCK, np.float32)
        self._heard = np.zeros(_HEARD_KEPT, np.float32)
        self._waiting = np.zeros(0, np.float32)
        self._played_count = self._heard_count = self._last_sound = self._blocks = 0
        # Heard sample n holds the echo of played sample n + offset.
        self._offset: int | None = None
        self._filter, self._gate = _KalmanFilter(), _ResidueGate()
        # How long after a sample is played its echo arrives here, once that is known.
        self.delay_seconds: float | None = None

    def played(self, samples: Samples) -> None:
        self._played = np.concatenate([self._played, samples])[-len(self._played) :]
        self._played_count += len(samples)
        if np.abs(samples).max(initial=0) > 1e-3:
            self._last_sound = self._played_count

    def clean(self, samples: Samples) -> Samples:
        """May hold back up to 16 ms, which comes with the next call."""
        waiting = np.concatenate([self._waiting, samples])
        whole = len(waiting) - len(waiting) % _BLOCK
        self._waiting = waiting[whole:]
        blocks = [self._clean_block(block) for block in waiting[:whole].reshape(-1, _BLOCK)]
        return np.concatenate([waiting[:0], *blocks])

    def room_noise(self, length: int) -> Samples:
        """Stands in for sound that is withheld. Zeros would pass for a very quiet room."""
        return self._gate.noise(length)

    def _clean_block(self, block: Samples) -> Samples:
        self._heard = np.concatenate([self._heard[_BLOCK:], block])
        self._heard_count += _BLOCK
        self._blocks += 1
        if not self._last_sound or self._played_count - self._last_sound > _LONGEST_DELAY:
            self._gate.note_quiet(block)
            return block
        # While the echo is being removed, it is where it was.
        if self._blocks % _ALIGN_EVERY_BLOCKS == 0 and not self._filter.is_working:
            self._align()
        if self._offset is None:
            # No echo has been found: earphones, perhaps, or the first moments of the first line.
            recent = self._played[-16 * _BLOCK :].reshape(-1, _BLOCK)
            return self._gate.apply(block, float(np.square(recent).mean(axis=1).max()))
        rest = self._filter.subtract(self._reference(0), block)
        return self._gate.apply(rest, self._filter.loudness)

    def _reference(self, blocks_ago: int) -> Samples:
        """The two played blocks whose echo ends with that heard block."""
        assert self._offset is not None
        end = self._heard_count - blocks_ago * _BLOCK + self._offset + _LEAD
        end += len(self._played) - self._played_count
        found = self._played[max(0, end - 2 * _BLOCK) : max(0, end)]
        return np.pad(found, (0, 2 * _BLOCK - len(found)))

    def _align(self) -> None:
        """Looks for the last moments of what was heard in what was played."""
        played = self._played[-_MATCHED - _LONGEST_DELAY :]
        heard = self._heard[-_MATCHED:] * _TAPER
        size = 2 * _MATCHED + _LONGEST_DELAY
        cross = np.fft.rfft(played, size) * np.fft.rfft(heard, size).conj()
        weight = np.abs(cross)
        whitened = cross / (weight + 0.01 * weight.mean() + 1e-12)
        match = np.abs(np.fft.irfft(whitened, size)[:_LONGEST_DELAY])
        peak = int(match.argmax())
        if match[peak] <= _CLEAR_PEAK * np.sqrt(np.square(match).mean()):
            return
        # Whitening also makes clear peaks out of a player's voice and a sentence's edge.
        source = played[peak : peak + _MATCHED] * _TAPER
        least = _LEAST_CORRELATION * np.linalg.norm(source) * np.linalg.norm(heard)
        if abs(source @ heard) <= least:
            return
        delay = _LONGEST_DELAY - peak
        offset = self._played_count - delay - self._heard_count
        if self._offset is not None:
            # A room has several strong echoes. Move only when the old one has gone.
            old = peak + self._offset - offset
            if 0 <= old < len(match) and match[max(0, old - 3) : old + 4].max() > 0.3 * match[peak]:
                return
        # A dropped buffer shifts the echo. The filter catches up on what was just heard.
        self._offset, self.delay_seconds = offset, delay / RATE
        self._filter.relearn()
        history = self._heard.reshape(-1, _BLOCK)
        for blocks_ago in range(len(history) - 1, 0, -1):
            learn = blocks_ago < _MATCHED // _BLOCK // 2
            self._filter.subtract(self._reference(blocks_ago), history[-1 - blocks_ago], learn)


class _KalmanFilter:
    def __init__(self) -> None:
        shape = (_PARTITIONS, _BLOCK + 1)
        self._spectra = np.zeros(shape, np.complex64)
        self._weights = np.zeros(shape, np.complex64)
        self._variance = np.zeros(shape)
        self._heard_power = self._rest_power = 0.0
        self._near_power = np.zeros(_BLOCK + 1)
        # The power of what was played, dying away as a room's echo does.
        self.loudness = 0.0

    @property
    def is_working(self) -> bool:
        return 4 * self._rest_power < self._heard_power

    def relearn(self) -> None:
        # Later echoes are expected to be fainter.
        self._variance[:] = 0.6 ** np.arange(_PARTITIONS)[:, None]

    def subtract(self, reference: Samples, heard: Samples, learn: bool = True) -> Samples:
        self.loudness = max(0.7 * self.loudness, float(np.square(reference).mean()))
        self._spectra[1:] = self._spectra[:-1]
        self._spectra[0] = np.fft.rfft(reference)
        power = np.square(np.abs(self._spectra))
        if power.max() < _SILENT_POWER:
            self.loudness = 0.0
            return heard
        echo = np.fft.irfft((self._weights * self._spectra).sum(axis=0))[_BLOCK:]
        rest: Samples = (heard - echo).astype(np.float32)

        heard_power, rest_power = float(heard @ heard), float(rest @ rest)
        self._heard_power = 0.7 * self._heard_power + heard_power
        self._rest_power = 0.7 * self._rest_power + rest_power
        if learn:
            self._learn(rest, power)
        # A filter that is wrong would add the moderator's voice instead of removing it.
        return rest if rest_power < 2 * heard_power + _SILENT_POWER else heard

    def _learn(self, rest: Samples, power: Samples) -> None:
        error = np.fft.rfft(np.concatenate([np.zeros(_BLOCK), rest]))
        self._near_power = 0.5 * self._near_power + 0.5 * np.square(np.abs(error))
        gain = self._variance / ((self._variance * power).sum(axis=0) + 2 * self._near_power + 1e-6)
        change = np.fft.irfft(gain * self._spectra.conj() * error)
        change[:, _BLOCK:] = 0
        self._weights += np.fft.rfft(change)
        self._variance *= _STEADINESS * (1 - 0.5 * gain * power)
        self._variance += (1 - _STEADINESS) * (np.square(np.abs(self._weights)) + 1e-4)


class _ResidueGate:
    """Replaces what may be residual echo with noise as quiet as the room."""

    def __init__(self) -> None:
        self._leaks: deque[float] = deque(maxlen=150)
        self._quiet: deque[float] = deque(maxlen=200)
        self._open_blocks = self._blocks_since_closed = 0
        self._noise = np.random.default_rng(0)

    def note_quiet(self, block: Samples) -> None:
        self._quiet.append(float(np.square(block).mean()))

    def apply(self, block: Samples, loudness: float) -> Samples:
        power = float(np.square(block).mean())
        self._quiet.append(power)
        floor = self._floor
        self._blocks_since_closed = self._blocks_since_closed + 1 if self._open_blocks > 0 else 0
        if loudness > 1e-4 and not 0 < self._blocks_since_closed < _REMARK_BLOCKS:
            self._leaks.append(power / loudness)
        # Until enough has played to tell, assume that all of it comes back.
        leak = sorted(self._leaks)[len(self._leaks) * 3 // 5] if len(self._leaks) > 40 else 1.0
        self._open_blocks -= 1
        if power > _VOICE_OVER_RESIDUE * max(leak, 1e-4) * loudness + 4 * floor:
            self._open_blocks = _HANGOVER_BLOCKS
        if self._open_blocks > 0 or leak * loudness <= floor / 10 + _SILENT_POWER**2:
            return block
        return self.noise(len(block))

    def noise(self, length: int) -> Samples:
        return self._noise.normal(0, self._floor**0.5, length).astype(np.float32)

    @property
    def _floor(self) -> float:
        return sorted(self._quiet)[len(self._quiet) // 10] if self._quiet else 0.0
