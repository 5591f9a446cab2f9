"""The first game starts at once, while its models are fetched from a local server."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

from moderator.problem import Problem
from moderator.speech.models import history
from tests.support.sound_card import wait_until
from tests.support.terminal import NO_DEVICES, Terminal
from tests.support.voices import padded, speak

GAME = "play", "cluesome", "--players", "Ann, Bo, Cy, Di, Ed"
RUN = "from moderator.cli.main import main; main()"
# In the microphone's place: a file, said once, as soon as there is a recogniser to hear it.
MICROPHONE = """
import os, numpy
from moderator.speech.listening.live import Captured, LiveListening
feed = LiveListening._feed
def with_the_file(listening, source, arrived):
    if listening.is_ready and os.path.exists({file!r}):
        arrived = [Captured(numpy.load({file!r}), False)]
        os.remove({file!r})
    feed(listening, source, arrived)
LiveListening._feed = with_the_file
"""


@pytest.fixture
def catalogue(server, vosk_zip, monkeypatch):
    """Python that replaces the game's catalogue."""
    offer = server.offer("vosk-test", "vosk", {"v.zip": vosk_zip.read_bytes()}, first_run=True)
    monkeypatch.delenv("MODERATOR_OFFLINE")
    return (
        "import pickle; from moderator.speech.models import catalogue\n"
        f"catalogue.offers = lambda: pickle.loads({pickle.dumps([offer])!r})"
    )


def test_the_moderator_starts_to_listen_when_a_model_has_arrived(catalogue, tmp_path):
    said = tmp_path / "said.npy"
    first = f"{catalogue}\n{MICROPHONE.format(file=str(said))}"
    with Terminal(*GAME, env=NO_DEVICES, first=first) as terminal:
        terminal.expect("You can play by typing in the meantime.")
        terminal.expect("Downloading vosk-test: [##########] 100%")
        terminal.type("", then="vosk-test is installed.")
        np.save(tmp_path / "unfinished.npy", padded(speak("moderator, next"), after=2))
        (tmp_path / "unfinished.npy").rename(said)
        terminal.expect("Pass your cards")
        assert "No speech model" not in terminal.output


def test_a_failed_download_is_explained_and_not_tried_at_the_next_game(catalogue, server):
    server.faults["v.zip"] = "error_page"
    with Terminal(*GAME, env=NO_DEVICES, first=catalogue) as terminal:
        terminal.expect("a web page came instead")
        terminal.expect("so type instead of speaking")
        terminal.type("next", then="Pass your cards")
    server.requests.clear()
    with Terminal("resume", env=NO_DEVICES, first=catalogue) as terminal:
        terminal.expect("so type instead of speaking")
    assert not server.requests


@pytest.mark.lengthy
def test_the_demo_goes_on_with_a_download_that_was_killed_and_is_heard(catalogue, server, home):
    command = [sys.executable, "-c", f"{catalogue}\n{RUN}", "demo"]
    server.faults["v.zip"] = "stalled"
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as first:
        wait_until(lambda: any(each.stat().st_size > 10**7 for each in home.rglob("v.zip")))
        first.kill()
    server.faults.clear()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as second:
        opening = second.stdout.readline()
        said = next(line for line in second.stdout if "Alice " in line[:10])
        second.kill()
    assert "I listen with vosk-test" in opening and "Alice says:" in said
    assert [headers["Range"] == "bytes=0-" for _, headers in server.requests] == [True, False]


def test_a_demo_that_gets_no_model_says_why_and_is_typed(catalogue, server):
    history.note_failure("vosk-test", Problem("models.unreachable", name="vosk-test", source=""))
    server.faults["v.zip"] = "refused"
    command = [sys.executable, "-c", f"{catalogue}\n{RUN}", "demo"]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "error 404. To try again, run: moderator models get vosk-test" in run.stderr
    assert "all of it typed" in run.stdout
