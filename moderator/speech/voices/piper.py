"""Piper's neural voices, when that extra is installed."""

import importlib.util
import logging
import os
from pathlib import Path
from typing import Any


def is_installed() -> bool:
    return importlib.util.find_spec("piper") is not None


def load(folder: Path) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from piper import PiperVoice

    logging.getLogger("piper").setLevel(logging.CRITICAL)
    return PiperVoice.load(folder / "voice.onnx")
