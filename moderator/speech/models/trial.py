"""Tries a model on a known phrase, to learn what it is and that it works.

This happens in a process of its own, because a damaged model can crash its library.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np

from moderator.language import Language, language, language_codes
from moderator.problem import Problem
from moderator.speech.audio.sampling import RATE
from moderator.speech.child import child_command, child_environment
from moderator.speech.likeness import same_sound
from moderator.speech.models.catalogue import Engine
from moderator.speech.recognisers.interface import Request
from moderator.speech.recognisers.known_phrase import known_phrase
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
    if not languages:
        names = ", ".join(language(code).say("language.name") for code in language_codes())
        key = "models.other_language" if engine == "piper" else "models.does_not_hear"
        raise Problem(key, file=shown, languages=names)
    return name, () if set(languages) == set(language_codes()) else tuple(languages)


def _vosk() -> tuple[str, list[str]]:
    import vosk

    vosk.SetLogLevel(-2)
    model = vosk.Model(".")
    for tongue in map(language, language_codes()):
        text, samples = known_phrase(tongue)
        recogniser = vosk.KaldiRecognizer(model, RATE)
        # Vosk only proposes, so the phrase need not be its first choice.
        recogniser.SetMaxAlternatives(5)
        recogniser.AcceptWaveform((samples * 32767).astype("<i2").tobytes())
        heard = [each["text"] for each in json.loads(recogniser.FinalResult())["alternatives"]]
        if same_sound(text, heard, tongue):
            return f"vosk-{tongue.code.lower()}", [tongue.code]
    return "vosk", []


def _whisper() -> tuple[str, list[str]]:
    from moderator.speech.recognisers.whisper.recogniser import Whisper

    model = Whisper(Path())

    def hears(tongue: Language) -> bool:
        text, samples = known_phrase(tongue)
        heard = [each.text for each in model.recognise(samples, Request(tongue))]
        return bool(same_sound(text, heard[:1], tongue))

    name = f"whisper-{_WHISPER_SIZES.get(model.network.width, model.network.width)}"
    name, codes = (name, language_codes()) if model.is_multilingual else (f"{name}-en", ("en",))
    return name, [code for code in codes if hears(language(code))]


def _piper() -> tuple[str, list[str]]:
    config: dict[str, Any] = json.loads(Path(f"{piper.VOICE_FILE}.json").read_bytes())
    try:
        tongue = language(config["language"]["family"])
    except KeyError:
        return "piper", []
    if piper.is_installed():
        sound, _ = piper.speak(tongue.say("models.known_phrase"), 1.0, ".")
        if not np.frombuffer(sound, np.float32).std() > 0:
            raise ValueError("the voice is silent")
    return f"piper-{tongue.code.lower()}", [tongue.code]


if __name__ == "__main__":
    print(json.dumps({"vosk": _vosk, "whisper": _whisper, "piper": _piper}[sys.argv[1]]()))
