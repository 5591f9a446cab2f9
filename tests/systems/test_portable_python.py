"""A Python that is built to run on every Linux lacks some of the newer system calls."""

import subprocess
import sys

import pytest

SPEAKS = """
import os
vars(os).pop("memfd_create", None)
from moderator.speech.voices.system import SystemVoice
sound = SystemVoice().speak("Hello there", 170, ["en-us"])
os._exit(0 if sound.startswith(b"RIFF") and len(sound) > 10_000 else 1)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux speaks into memory")
def test_the_systems_voice_needs_no_memfd_create():
    subprocess.run([sys.executable, "-c", SPEAKS], check=True)
