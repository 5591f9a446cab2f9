"""The tensors in a CTranslate2 model.bin, the form in which Whisper models are kept and shared."""

import struct
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

_VERSIONS, _REVISION = (4, 5, 6), 3
_TYPES = ("float32", "int8", "int16", "int32", "float16")


class Weights:
    """Reads each tensor only when asked. Raises ValueError, KeyError or OSError for a bad file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._places: dict[str, tuple[int, str, tuple[int, ...]]] = {}
        try:
            with path.open("rb") as file:
                self._index(file)
        except (struct.error, IndexError) as error:
            raise ValueError(f"{path.name} is cut short or damaged") from error

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def stored(self, name: str) -> NDArray[Any]:
        offset, kind, shape = self._places[name]
        return np.fromfile(self._path, kind, int(np.prod(shape)), offset=offset).reshape(shape)

    def floats(self, name: str) -> NDArray[np.float32]:
        values = self.stored(name).astype(np.float32)
        if f"{name}_scale" in self:
            values /= self.stored(f"{name}_scale").reshape(-1, *[1] * (values.ndim - 1))
        return values

    def quantised(self, name: str) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
        """A matrix in whole numbers, and for each row what one of them is worth."""
        if self._places[name][1] == "int8":
            return self.stored(name), np.reciprocal(self.floats(f"{name}_scale"))
        values, scale = in_8_bits(self.floats(name))
        return values, np.reciprocal(scale)

    def _index(self, file: BinaryIO) -> None:
        def number(form: str) -> int:
            return int(struct.unpack(form, file.read(struct.calcsize(form)))[0])

        def text() -> str:
            return file.read(number("<H"))[:-1].decode()

        if number("<I") not in _VERSIONS or text() != "WhisperSpec":
            raise ValueError(f"{self._path.name} is not a Whisper model")
        number("<I")
        for _ in range(number("<I")):
            name = text()
            shape = tuple(number("<I") for _ in range(number("<B")))
            kind, size = _TYPES[number("<B")], number("<I")
            self._places[name] = file.tell(), kind, shape
            file.seek(size, 1)
        for _ in range(number("<I")):
            alias, name = text(), text()
            self._places[alias] = self._places[name]
            if f"{name}_scale" in self:
                self._places[f"{alias}_scale"] = self._places[f"{name}_scale"]


def in_8_bits(values: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers, and what each row was multiplied by to make them."""
    rows = values.reshape(len(values), -1)
    scale = 127 / np.maximum(np.abs(rows).max(axis=1), 1e-9)
    return np.rint(rows * scale[:, None]).astype(np.int8).reshape(values.shape), scale


def write_weights(path: Path, tensors: dict[str, Any]) -> None:
    def text(name: str) -> bytes:
        return struct.pack("<H", len(name) + 1) + name.encode() + b"\0"

    with path.open("wb") as file:
        file.write(struct.pack("<I", _VERSIONS[-1]) + text("WhisperSpec"))
        file.write(struct.pack("<II", _REVISION, len(tensors)))
        for name, each in tensors.items():
            sizes = each.ndim, *each.shape, _TYPES.index(each.dtype.name), each.nbytes
            file.write(text(name) + struct.pack(f"<B{each.ndim}IBI", *sizes) + each.tobytes())
        # One alias: the output layer shares the embeddings.
        file.write(struct.pack("<I", 1))
        file.write(text("decoder/projection/weight") + text("decoder/embeddings/weight"))
