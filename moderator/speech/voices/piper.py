"""Piper's neural voices, when that extra is installed."""

import importlib.util
import json
import os
from contextlib import chdir
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

VOICE_FILE = "voice.onnx"


@cache
def is_installed() -> bool:
    return importlib.util.find_spec("piper") is not None


def load(folder: Path) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    options = onnxruntime.SessionOptions()
    # One thread is as quick here, and leaves the others to the recognisers.
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    # An arena would keep the room that the longest sentence took.
    options.enable_cpu_mem_arena = False
    session = onnxruntime.InferenceSession(
        str(folder / VOICE_FILE), options, providers=["CPUExecutionProvider"]
    )
    config = PiperConfig.from_dict(json.loads((folder / f"{VOICE_FILE}.json").read_bytes()))
    return PiperVoice(session=session, config=config)


def speak(text: str, speed: float, folder: str) -> tuple[bytes, int]:
    """Mono float32 samples, and their rate. Only for a process that does nothing else."""
    voice = _loaded(Path(folder))
    from piper import SynthesisConfig
    from piper.phonemize_espeak import ESPEAK_DATA_DIR

    # Without an ending, a lone word is often slurred or cut short.
    sentence = f"{text}." if text[-1].isalnum() else text
    # Its eSpeak cannot open a long path, nor on Windows one that is not ASCII.
    voice.espeak_data_dir = Path()
    with chdir(ESPEAK_DATA_DIR):
        chunks = list(voice.synthesize(sentence, SynthesisConfig(length_scale=1 / speed)))
    return b"".join(chunk.audio_float_array.tobytes() for chunk in chunks), voice.config.sample_rate


_loaded = lru_cache(maxsize=2)(load)
