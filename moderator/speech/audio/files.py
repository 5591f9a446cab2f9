"""Audio files of any common format, rate and number of channels, as the recognisers need them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from moderator.problem import Problem
from moderator.speech.audio.sampling import RATE, Samples

LONGEST_MINUTES = 120
_SLOWEST_RATE = 4000
_BLOCK = 1 << 16


def stream_audio(file: str | Path) -> Iterator[Samples]:
    """Mono at 16 kHz, a block at a time. Raises Problem, at the first block where it can."""
    import av

    length, peak = 0, 1.0
    try:
        with Path(file).open("rb") as opened:
            if not opened.peek(1):
                raise Problem("hearing.file_empty", file=file)
            for block in _decoded(opened, file):
                length += len(block)
                if length > LONGEST_MINUTES * 60 * RATE:
                    raise _too_long(file)
                # Some programs write floats at the scale of whole numbers.
                peak = max(peak, float(np.abs(block).max(initial=0)))
                yield block / np.float32(peak)
    except (av.FFmpegError, IndexError, ValueError) as error:
        raise Problem("hearing.file_not_audio", file=file) from error
    except OSError as error:
        raise Problem("hearing.file_unreadable", file=file, cause=error.strerror) from error


def _decoded(opened: BinaryIO, file: str | Path) -> Iterator[Samples]:
    import av

    # Playlists and the like may name other files or addresses. None is ever opened.
    with av.open(opened, "r", options={"protocol_whitelist": "none"}) as container:
        if (rate := container.streams.audio[0].rate) < _SLOWEST_RATE:
            raise Problem("hearing.file_rate", file=file, rate=rate)
        if (container.duration or 0) > LONGEST_MINUTES * 60 * av.time_base:
            raise _too_long(file)
        resampler = av.AudioResampler("flt", rate=RATE, frame_size=_BLOCK)
        for frame in chain(_undamaged(container.demux(audio=0)), [None]):
            for part in resampler.resample(frame):
                channels = np.nan_to_num(part.to_ndarray()).reshape(part.samples, -1)
                yield _mono(channels.clip(-1e6, 1e6).astype(np.float32))


def _undamaged(packets: Iterable[Any]) -> Iterator[Any]:
    import av

    for packet in packets:
        with suppress(av.InvalidDataError):
            yield from packet.decode()


def _mono(block: Samples) -> Samples:
    mixed: Samples = block.mean(axis=1)
    powers = np.square(block).sum(axis=0)
    # Channels that were wired against each other cancel out.
    cancelled = np.square(mixed).sum() < powers.mean() / 100
    return block[:, powers.argmax()].copy() if cancelled else mixed


def _too_long(file: str | Path) -> Problem:
    return Problem("hearing.file_too_long", file=file, minutes=LONGEST_MINUTES)
