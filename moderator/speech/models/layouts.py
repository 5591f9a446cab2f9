"""Finds a model in a folder by the files that it is made of."""

import os
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal

from moderator.problem import Problem
from moderator.speech.recognisers.whisper.convert import WHISPER_FILES

_MOST_FOLDERS = 5000
_VOSK_FILES = (
    "am/final.mdl",
    "conf/mfcc.conf",
    "conf/model.conf",
    "graph/HCLr.fst",
    "graph/Gr.fst",
    "graph/disambig_tid.int",
)


@dataclass(frozen=True)
class Layout:
    kind: Literal["vosk", "hub whisper", "converted whisper", "piper"]
    folder: Path
    weights: Path


def find_model(start: Path, shown: str) -> Layout:
    """The one complete model at or below `start`, which may also be a Piper voice's file."""
    found = [Layout("piper", start.parent, start)] if start.is_file() else _search(start)
    if not found:
        raise Problem("models.no_model", file=shown)
    if len(found) > 1:
        places = ", ".join(sorted(str(each.weights.relative_to(start)) for each in found)[:5])
        raise Problem("models.several", file=shown, places=places)
    layout = found[0]
    if (layout.folder / "graph/HCLG.fst").exists():
        raise Problem("models.fixed_graph", file=shown)
    lacking = [name for name in needed_files(layout) if not _has_content(layout.folder / name)]
    if lacking:
        raise Problem("models.incomplete", file=shown, lacking=", ".join(lacking))
    return layout


def needed_files(layout: Layout) -> tuple[str, ...]:
    match layout.kind:
        case "vosk":
            return _VOSK_FILES
        case "hub whisper":
            return WHISPER_FILES
        case "converted whisper":
            older = (layout.folder / "vocabulary.txt").exists()
            vocabulary = "vocabulary.txt" if older else "vocabulary.json"
            return ("model.bin", "config.json", "tokenizer.json", vocabulary)
        case "piper":
            return (layout.weights.name, layout.weights.name + ".json")


def _search(start: Path) -> list[Layout]:
    found: list[Layout] = []
    for place, below, _ in islice(os.walk(start), _MOST_FOLDERS):
        here = _models_in(Path(place))
        found += here
        below[:] = [] if here else [name for name in below if not name.startswith((".", "__MAC"))]
    return found


def _models_in(folder: Path) -> list[Layout]:
    def has(*names: str) -> bool:
        return any(os.path.lexists(folder / name) for name in names)

    if has(*_VOSK_FILES):
        return [Layout("vosk", folder, folder / "am/final.mdl")]
    if has("model.bin", "vocabulary.json", "vocabulary.txt"):
        return [Layout("converted whisper", folder, folder / "model.bin")]
    if has("model.safetensors", "generation_config.json"):
        return [Layout("hub whisper", folder, folder / "model.safetensors")]
    return [Layout("piper", folder, voice) for voice in folder.glob("[!.]*.onnx")]


def _has_content(file: Path) -> bool:
    return file.is_file() and file.stat().st_size > 0
