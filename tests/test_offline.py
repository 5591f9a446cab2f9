"""After set-up, nothing needs the internet, and nothing tries it."""

import subprocess
import sys

import pytest
import soundfile

from tests.support.models import link_models
from tests.support.offline import Offline
from tests.support.sound_card import VirtualSoundCard, wait_until
from tests.support.terminal import Terminal
from tests.support.voices import RATE, ROBOTS, padded, speak

PLAYERS = ("Ann", "Bo", "Cy", "Di", "Ed")
# A listener and its caller, both in the namespace, at an address that counts as another machine.
PHONING_HOME = """
import socket
with socket.create_server(("127.0.0.2", 8123)) as home:
    socket.create_connection(home.getsockname()).close()
"""


def test_an_attempt_would_be_noticed():
    with Offline() as offline:
        subprocess.run(offline.watched(sys.executable, "-c", PHONING_HOME), check=True)
        assert offline.attempts() == ["127.0.0.2:8123"]


@pytest.fixture
def scratch(home, tmp_path, monkeypatch):
    """Real models, since a library could be the one to call out, and a watched folder for files."""
    link_models(home, "both", "piper")
    (folder := tmp_path / "scratch").mkdir()
    for name in ("HOME", "TMPDIR", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(folder))
    return folder


def files_in(*folders):
    return {file.name for folder in folders for file in folder.rglob("*") if file.is_file()}


def test_a_whole_game_attempts_no_connection_and_keeps_no_recording(home, scratch):
    play = ("play", "cluesome", "--players", ", ".join(PLAYERS), "--cards", "1")
    with Offline() as offline, VirtualSoundCard() as card, card.record("room") as room:
        with Terminal(*play, env=card.env, inside=offline.watched()) as terminal:
            terminal.expect("Now write")
            wait_until(lambda: room.loud_at)
            card.play(padded(speak("table talk", ROBOTS[0])))
            terminal.type("next\rnext")
            for author in (PLAYERS[-1], *PLAYERS[:-1]):
                terminal.type(f"{author}\rnext\rfox\rtiger\rpass\ryes\rfox")
                terminal.type("confirm", then="Cluesome!")
            terminal.expect("win")
            assert terminal.leave() == 0
        assert offline.attempts() == []
    assert files_in(home, scratch) <= {"games.db", "1.lock"}


def test_recognising_speech_attempts_no_connection(scratch, tmp_path):
    soundfile.write(clip := tmp_path / "clip.wav", padded(speak("banana")), RATE)
    with Offline() as offline:
        command = offline.watched(sys.executable, "-m", "moderator", "transcribe", clip)
        assert "banana" in subprocess.check_output(command, text=True).lower()
        assert offline.attempts() == []
    assert files_in(scratch) == set()
