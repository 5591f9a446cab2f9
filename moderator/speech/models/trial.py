"""Loads a model once, to learn what it is and that it works.

This happens in a process of its own, because a damaged model can crash its library.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from moderator.language import language, language_codes
from moderator.problem import Problem
from moderator.speech.child import child_command, child_environment
from moderator.speech.models.catalogue import Engine
from moderator.speech.voices import piper

_TIMEOUT_SECONDS = 300
# OpenAI's sizes, by the width of the encoder.
_WHISPER_SIZES = {384: "tiny", 512: "base", 768: "small", 1024: "medium", 1280: "large"}


def try_out(engine: Engine, folder: Path, shown: str) -> tuple[str, tuple[str, ...]]:
    """A name that describes the model, and the languages that it serves (none means all)."""
    try:
        run = subprocess.run(
            child_command(__name__, engine),
            env=child_environment(),
            # Vosk cannot open a path with non-ASCII letters on Windows.
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
            check=True,
        )
        name, languages = json.loads(run.stdout.splitlines()[-1])
    except (subprocess.SubprocessError, ValueError, IndexError) as error:
        raise Problem("models.does_not_load", file=shown) from error
    if languages is None:
        names = ", ".join(language(code).say("language.name") for code in language_codes())
        raise Problem("models.other_language", file=shown, languages=names)
    return name, tuple(languages)


def _vosk() -> tuple[str, list[str] | None]:
    import vosk

    vosk.SetLogLevel(-2)
    model = vosk.Model(".")
    vosk.KaldiRecognizer(model, 16000).AcceptWaveform(bytes(16000))
    for code in language_codes():
        words = language(code).data("models.telltale_words")
        if all(model.vosk_model_find_word(word) >= 0 for word in words):
            return f"vosk-{code.lower()}", [code]
    return "vosk", None


def _whisper() -> tuple[str, list[str] | None]:
    from moderator.speech.recognisers.whisper.model import Whisper

    model = Whisper(Path())
    width = model.network.width
    name = f"whisper-{_WHISPER_SIZES.get(width, width)}"
    return (name, []) if model.tokens.is_multilingual else (f"{name}-en", ["en"])


def _piper() -> tuple[str, list[str] | None]:
    config: dict[str, Any] = json.loads(Path(f"{piper.VOICE_FILE}.json").read_bytes())
    if piper.is_installed():
        piper.load(Path())
    try:
        code = language(config["language"]["family"]).code
    except KeyError:
        return "piper", None
    return f"piper-{code.lower()}", [code]


if __name__ == "__main__":
    print(json.dumps({"vosk": _vosk, "whisper": _whisper, "piper": _piper}[sys.argv[1]]()))
