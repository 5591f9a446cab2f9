import json
import subprocess
import sys

import pytest
import soundfile

from tests.support.commands import refusal
from tests.support.hearing import said
from tests.support.models import link_models
from tests.support.voices import MANDARIN, RATE, silence


def transcribe(folder, *arguments, **sounds):
    for name, sound in sounds.items():
        soundfile.write(folder / f"{name}.flac", sound, RATE)
    command = [sys.executable, "-m", "moderator", "transcribe", *arguments]
    run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    return run.returncode, run.stdout.splitlines(), run.stderr.splitlines()


def test_a_line_a_file_and_a_bad_file_stops_no_other(home, tmp_path):
    link_models(home, "vosk")
    files = ["./a.flac", "gone.wav", "b.flac"]
    status, lines, errors = transcribe(tmp_path, *files, "--json", a=said("Elephant"), b=silence(1))
    word, nothing = map(json.loads, lines)
    assert list(word) == ["file", "text", "alternatives", "seconds"]
    assert (word["file"], word["text"]) == ("./a.flac", "elephant")
    assert len(word["alternatives"]) <= 4
    assert (nothing["text"], nothing["alternatives"]) == ("", [])
    assert status == 1
    assert errors == ["gone.wav cannot be read: No such file or directory."]


@pytest.mark.lengthy
def test_mandarin_commands_go_by_their_english_names(home, tmp_path):
    link_models(home, "whisper")
    sound = said("主持人，下一步", voice=MANDARIN)
    run = transcribe(tmp_path, "--commands", "--language", "zh", "--json", "a.flac", a=sound)
    assert run == (0, ['{"file": "a.flac", "commands": ["next"]}'], [])


def test_with_no_model_it_says_how_to_get_one(tmp_path):
    soundfile.write(file := tmp_path / "a.flac", silence(1), RATE)
    assert "moderator models get" in refusal("transcribe", file, "--json")


def test_an_unknown_language_is_refused():
    assert "klingon" in refusal("transcribe", "a.flac", "--language", "klingon")
