"""Tries a model on a known phrase, to learn what it is and that it works.

This happens in a process of its own, because a damaged model can crash its library.
"""

import json
import subprocess
import sys
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from moderator.child import child_command, child_environment
from moderator.language import language_codes, language_named
from moderator.problem import Problem
from moderator.speech.blocked import blocked_library
from moderator.speech.likeness import same_sound
from moderator.speech.models.catalogue import Engine
from moderator.speech.recognisers.interface import Recogniser, Request, Sound
from moderator.speech.recognisers.known_phrase import known_phrase
from moderator.speech.recognisers.vosk import Vosk
from moderator.speech.recognisers.whisper.recogniser import Whisper
from moderator.speech.voices import piper

_TIMEOUT_SECONDS = 600
# OpenAI's sizes, by the width of the encoder.
_WHISPER_SIZES = {384: "tiny", 512: "base", 768: "small", 1024: "medium", 1280: "large"}


def try_out(engine: Engine, folder: Path, shown: str) -> tuple[str, tuple[str, ...]]:
    """A name that describes the model, and the languages that it serves (none means all)."""
    try:
        run = subprocess.run(
            child_command(__name__, engine),
            env=child_environment(),
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
            check=True,
        )
        name, languages, cause = json.loads(run.stdout.splitlines()[-1])
    except (subprocess.SubprocessError, ValueError, IndexError) as error:
        raise Problem("models.does_not_load", file=shown) from error
    if cause:
        raise Problem("models.library_blocked", cause=cause)
    if not languages:
        names = ", ".join(language_named(code).say("language.name") for code in language_codes())
        key = "models.other_language" if engine == "piper" else "models.does_not_hear"
        raise Problem(key, file=shown, languages=names)
    return name, () if set(languages) == set(language_codes()) else tuple(languages)


def _hears(recogniser: Recogniser, code: str, among: int) -> bool:
    text, samples = known_phrase(language_named(code))
    heard = recogniser.transcribe(Sound(samples, language_named(code)), Request())
    return bool(same_sound(text, [each.text for each in heard[:among]], language_named(code)))


def _vosk() -> tuple[str, list[str]]:
    model = Vosk(Path())
    # A small Vosk model often has the right words as a later choice.
    heard = (code for code in language_codes() if _hears(model, code, among=5))
    # It knows one language, and is slow to give up on another.
    codes = list(islice(heard, 1))
    return "-".join(["vosk", *codes]).lower(), codes


def _whisper() -> tuple[str, list[str]]:
    model = Whisper(Path())
    name = f"whisper-{_WHISPER_SIZES.get(model.network.width, model.network.width)}"
    name, codes = (name, language_codes()) if model.is_multilingual else (f"{name}-en", ("en",))
    return name, [code for code in codes if _hears(model, code, among=1)]


def _piper() -> tuple[str, list[str]]:
    config: dict[str, Any] = json.loads(Path(f"{piper.VOICE_FILE}.json").read_bytes())
    try:
        language = language_named(config["language"]["family"])
    except KeyError:
        return "piper", []
    if piper.is_installed():
        sound, _ = piper.speak(language.say("models.known_phrase"), 1.0, ".")
        if not np.frombuffer(sound, np.float32).std() > 0:
            raise ValueError("the voice is silent")
    return f"piper-{language.code.lower()}", [language.code]


if __name__ == "__main__":
    try:
        result = [*{"vosk": _vosk, "whisper": _whisper, "piper": _piper}[sys.argv[1]](), ""]
    except Exception as error:
        if not blocked_library(error):
            raise
        result = ["", [], str(error)]
    print(json.dumps(result))
