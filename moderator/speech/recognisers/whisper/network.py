"""Whisper's encoder and decoder, run so that a short guess costs little.

Whisper was trained on 30 seconds, and mishears when given less. But the silence that pads a guess
comes out of the encoder nearly the same every time. So it is encoded once, and each guess attends
to that. Most models need only a few of its frames, each counted for those that it stands for.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moderator.speech.audio.sampling import RATE, Samples, hiss
from moderator.speech.recognisers.memory import release_memory
from moderator.speech.recognisers.whisper.graph import HEAD_WIDTH, Graph
from moderator.speech.recognisers.whisper.spectrogram import HOP, spectrogram
from moderator.speech.recognisers.whisper.weights import Weights

Floats = NDArray[np.float32]

_WINDOW_FRAMES = 1500
_FIRST_SILENT_FRAME = 40
# Encoded afresh after each sound, because what lies next to it is not the same every time.
_MARGIN_FRAMES = 10
# Whisper mishears more when a word starts at once.
LEAD_SAMPLES = RATE // 5
_UNSEEN = np.float32(-1e4)


@dataclass(frozen=True)
class Encoded:
    """A sound as the decoder attends to it: keys and values by layer, and each frame's weight."""

    memory: list[Floats]
    bias: Floats


# What is particular to a sound in its `Encoded`, in a quarter of the room.
Packed = list[NDArray[np.float16]]


class Network:
    def __init__(self, file: Path, threads: int, silence_stride: int) -> None:
        weights = Weights(file)
        self.width, self._bands, _ = weights.stored("encoder/conv1/weight").shape
        self._embeddings, self._steps = weights.quantised("decoder/embeddings/weight")
        self._positions = weights.floats("decoder/position_encodings/encodings")
        self._encoder, self._memory_names = _encoder(weights, threads)
        release_memory()
        self._decoder = _decoder(weights, threads)
        nothing = np.zeros((self.width // HEAD_WIDTH, 0, HEAD_WIDTH), np.float32)
        self._no_past = [nothing] * len(self._memory_names)
        self._no_encoder_past = [nothing] * 2 * len(_layers(weights, "encoder"))
        self.keep_silence(silence_stride)

    def keep_silence(self, stride: int) -> None:
        """Encode one silent frame in so many, as it is after half a second of hiss."""
        self._silent_frames = np.arange(_FIRST_SILENT_FRAME, _WINDOW_FRAMES, stride)
        self.silence_stride = stride
        count, silent = _FIRST_SILENT_FRAME, len(self._silent_frames)
        places = np.concatenate([self._silent_frames, np.arange(count)])
        inputs = self._sound(hiss(), count, places) | _named("past", self._no_encoder_past)
        outputs = self._encoder.run(None, inputs | {"bias": self._bias(count)})
        self._silence = [outputs.pop(0)[:, :silent].copy() for _ in range(len(outputs))]
        self._wordless = self.encode(hiss())

    def read_prompt(self, tokens: Sequence[int]) -> list[Floats]:
        """The past that a prompt leaves. It hardly depends on the sound, so it can be kept."""
        if not tokens:
            return self._no_past
        places, visible = range(len(tokens)), np.tri(len(tokens), dtype=bool)
        _, past = self.decode(self._wordless, self._no_past, tokens, places, visible, [0])
        return past

    def encode(self, samples: Samples) -> Encoded:
        samples = np.pad(samples, (LEAD_SAMPLES, 0))
        count = len(samples) // (2 * HOP) + _MARGIN_FRAMES
        count = min(max(count, _FIRST_SILENT_FRAME), _WINDOW_FRAMES)
        bias, layers = self._bias(count), len(self._memory_names)
        inputs = self._sound(samples, count, np.arange(count))
        inputs |= _named("past", self._silence[layers:]) | {"bias": bias}
        memory = zip(self._silence, self._encoder.run(self._memory_names, inputs), strict=False)
        return Encoded([np.concatenate(pair, axis=1) for pair in memory], bias)

    def pack(self, sound: Encoded) -> Packed:
        return [each[:, len(self._silent_frames) :].astype(np.float16) for each in sound.memory]

    def unpack(self, packed: Packed) -> Encoded:
        pairs = zip(self._silence, packed, strict=False)
        memory = [np.concatenate(pair, axis=1, dtype=np.float32) for pair in pairs]
        return Encoded(memory, self._bias(packed[0].shape[1]))

    def decode(
        self,
        sound: Encoded,
        past: list[Floats],
        tokens: Sequence[int],
        places: Sequence[int],
        visible: NDArray[np.bool_],
        wanted: Sequence[int],
    ) -> tuple[Floats, list[Floats]]:
        """The chances of what follows each wanted token, and the past with these tokens added.

        `visible` is [token, past and tokens]. With it, one call can hold many branches of a tree.
        """
        rows = self._embeddings[list(tokens)] * self._steps[list(tokens), None]
        inputs = {
            "rows": rows + self._positions[list(places)],
            "mask": np.where(visible, np.float32(0), _UNSEEN),
            "bias": sound.bias,
            "wanted": np.array(wanted, np.int64),
        }
        inputs |= _named("past", past) | _named("memory", sound.memory)
        chances, *past = self._decoder.run(None, inputs)
        return chances, past

    def _bias(self, count: int) -> Floats:
        """The weights of the silent frames, less those that a sound covers, then of the sound's."""
        silent = np.where(self._silent_frames < count, _UNSEEN, np.log(self.silence_stride))
        return np.pad(silent, (0, count)).astype(np.float32)

    def _sound(
        self, samples: Samples, count: int, places: NDArray[np.int64]
    ) -> dict[str, NDArray[np.generic]]:
        return {
            "spectrogram": spectrogram(samples, 2 * (count + 4), self._bands)[None],
            "frames": np.minimum(places, count + 1).astype(np.int64),
            "places": places.astype(np.int64),
        }


def _named(prefix: str, values: list[Floats]) -> dict[str, NDArray[np.generic]]:
    return {f"{prefix}{index}": each for index, each in enumerate(values)}


def _layers(weights: Weights, half: str) -> list[str]:
    names = (f"{half}/layer_{index}" for index in itertools.count())
    return list(itertools.takewhile(lambda name: f"{name}/ffn/linear_0/weight" in weights, names))


def _encoder(weights: Weights, threads: int) -> tuple[Any, list[str]]:
    graph = Graph(weights)
    x = graph.convolve(graph.input("spectrogram"), "encoder/conv1", stride=1)
    x = graph.convolve(x, "encoder/conv2", stride=2)
    x = graph.op("Transpose", graph.op("Squeeze", x, [0]), perm=[1, 0])
    x = graph.op("Gather", x, graph.input("frames", "int64"))
    positions = weights.floats("encoder/position_encodings/encodings")
    x = graph.op("Add", x, graph.op("Gather", positions, graph.input("places", "int64")))
    bias = graph.input("bias")
    past: list[str] = []
    for layer in _layers(weights, "encoder"):
        x = graph.feed_forward(graph.attend_to_itself(x, layer, bias, past), layer)
    x = graph.normalise(x, "encoder")
    memory = [
        part
        for layer in _layers(weights, "decoder")
        for part in graph.heads(graph.linear(x, f"{layer}/attention/linear_1"), 2)
    ]
    return graph.session(memory + past, threads), memory


def _decoder(weights: Weights, threads: int) -> Any:
    graph = Graph(weights)
    x, mask, bias = graph.input("rows"), graph.input("mask"), graph.input("bias")
    past: list[str] = []
    for index, layer in enumerate(_layers(weights, "decoder")):
        x = graph.attend_to_itself(x, layer, mask, past)
        name = f"{layer}/attention"
        (queries,) = graph.heads(graph.linear(graph.normalise(x, name), f"{name}/linear_0"), 1)
        keys, values = (graph.input(f"memory{2 * index + part}") for part in (0, 1))
        heard = graph.linear(graph.attend(queries, keys, values, bias), f"{name}/linear_2")
        x = graph.feed_forward(graph.op("Add", x, heard), layer)
    x = graph.normalise(graph.op("Gather", x, graph.input("wanted", "int64")), "decoder")
    chances = graph.op("Softmax", graph.linear(x, "decoder/projection"), axis=-1)
    return graph.session([chances, *past], threads)
