"""A writer's and a guesser's round, by what a real screen reader says."""

import tempfile
from pathlib import Path

import pytest

from tests.support.browser import chromium
from tests.support.forms import sit, start
from tests.support.orca import screen_reader
from tests.support.screens import connected
from tests.support.sound_card import VirtualSoundCard

pytestmark = [pytest.mark.slow, pytest.mark.realtime]


@pytest.fixture
def orca():
    # Not pytest's folder: a socket's path is limited to 107 bytes.
    with (
        tempfile.TemporaryDirectory() as folder,
        VirtualSoundCard() as card,
        screen_reader(Path(folder), card) as running,
    ):
        try:
            yield running
        finally:
            Path("/tmp/seats-orca.log").write_text("".join(running.log))


def test_a_writers_and_a_guessers_round(laptop, orca):
    host = start(laptop, "duplicates", "phones", "Ann, Bo, Cy, Di")
    ann, bo, cy, di = (sit(laptop, seat) for seat in range(4))
    bo.post("mode", mode="reader")

    def hear(text=""):
        import time; time.sleep(4)
        print("SAID", text, "::", orca.hear(""), flush=True)

    with chromium("--force-renderer-accessibility", headless=False, env=orca.env) as browser:
        page = browser.new_page(no_viewport=True)
        page.goto(bo.url)
        connected(page)
        import subprocess
        subprocess.run("xdotool search --onlyvisible --class chromium windowfocus".split(), env=orca.env)
        hear("open"); hear("open")
        host.press("next"); hear("round")
        page.reload(); hear("reload")
        for keys in ("w", "o", "a", "y", "w", "m o a t Return", "w t w o space x Return", "0"):
            orca.press(*keys.split()); hear(keys)
