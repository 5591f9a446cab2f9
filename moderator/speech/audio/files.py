"""Audio files of any common format, rate and number of channels, as the recognisers need them."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from moderator.problem import Problem
from moderator.speech.audio.sampling import RATE, Samples

LONGEST_MINUTES = 120
_SLOWEST_RATE = 4000
_BLOCK = 1 << 16


def read_audio(file: str | Path) -> Samples:
    """All of a short file. Raises Problem."""
    return np.concatenate([np.zeros(0, np.float32), *stream_audio(file)])


def stream_audio(file: str | Path) -> Iterator[Samples]:
    """Mono at 16 kHz, a block at a time. Raises Problem, at the first block where it can."""
    length, peak = 0, 1.0
    try:
        with Path(file).open("rb") as opened:
            if not opened.read(1):
                raise Problem("hearing.file_empty", file=file)
        for block in _read(file):
            length += len(block)
            if length > LONGEST_MINUTES * 60 * RATE:
                raise _too_long(file)
            # Some programs write floats at the scale of whole numbers.
            peak = max(peak, float(np.abs(block).max(initial=0)))
            yield block / np.float32(peak)
    except OSError as error:
        raise Problem("hearing.file_unreadable", file=file, cause=error.strerror) from error


def _read(file: str | Path) -> Iterator[Samples]:
    import soundfile

    given = 0
    try:
        with Path(file).open("rb") as opened, soundfile.SoundFile(opened) as sound:
            if sound.samplerate < _SLOWEST_RATE:
                raise Problem("hearing.file_rate", file=file, rate=sound.samplerate)
            # A stream that was saved as it came has no length, which reads as an enormous one.
            if LONGEST_MINUTES * 60 * sound.samplerate < sound.frames < 1 << 62:
                raise _too_long(file)
            for block in _resampled(_blocks(sound), sound.samplerate):
                given += len(block)
                yield block
    except soundfile.SoundFileError:
        # FFmpeg also reads past damage in mid-file, and goes on from there.
        for block in _by_ffmpeg(file):
            yield block[given:]
            given = max(0, given - len(block))


def _blocks(sound: Any) -> Iterator[Samples]:
    while len(block := sound.read(_BLOCK, "float32", always_2d=True)):
        yield _mono(np.clip(np.nan_to_num(block), -1e6, 1e6))


def _mono(block: Samples) -> Samples:
    mixed: Samples = block.mean(axis=1)
    powers = np.square(block).sum(axis=0)
    # Channels that were wired against each other cancel out.
    cancelled = np.square(mixed).sum() < powers.mean() / 100
    return block[:, powers.argmax()].copy() if cancelled else mixed


def _resampled(blocks: Iterable[Samples], rate: int) -> Iterator[Samples]:
    import soxr

    if rate == RATE:
        yield from blocks
        return
    stream = soxr.ResampleStream(rate, RATE, 1)
    yield from map(stream.resample_chunk, blocks)
    yield stream.resample_chunk(np.zeros(0, np.float32), last=True)


def _by_ffmpeg(file: str | Path) -> Iterator[Samples]:
    """What phones and browsers record: M4A, WebM and the like."""
    import av

    try:
        # Playlists and the like may name other files or addresses. None is ever opened.
        options = {"protocol_whitelist": "none"}
        with Path(file).open("rb") as opened, av.open(opened, "r", options=options) as container:
            if (container.duration or 0) > LONGEST_MINUTES * 60 * av.time_base:
                raise _too_long(file)
            resampler = av.AudioResampler("flt", "mono", RATE)
            for frame in chain(container.decode(audio=0), [None]):
                for part in resampler.resample(frame):
                    yield np.nan_to_num(part.to_ndarray()[0]).astype(np.float32)
    except (av.FFmpegError, IndexError, ValueError) as error:
        raise Problem("hearing.file_not_audio", file=file) from error


def _too_long(file: str | Path) -> Problem:
    return Problem("hearing.file_too_long", file=file, minutes=LONGEST_MINUTES)
