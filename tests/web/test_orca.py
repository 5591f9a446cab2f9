"""A writer's and a guesser's round, by what a real screen reader says."""

import tempfile
from pathlib import Path

import pytest

from tests.support.browser import chromium
from tests.support.by_ear import CHECK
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
        yield running


@pytest.fixture
def page(orca):
    flag = "--force-renderer-accessibility"
    with chromium(flag, whole=True, headless=False, env=orca.env) as browser:
        yield browser.new_page(no_viewport=True)


def test_every_prompt_is_said_once_and_no_secret_before_the_check(laptop, orca, page):
    host = start(laptop, "duplicates", "phones", "Ann, Bo, Cy, Di")
    ann, bo, cy, di = (sit(laptop, seat) for seat in range(4))
    bo.post("mode", mode="reader")
    captions = laptop.live.conversation.captions
    told = captions.count

    def hear(*prompts, keys="", never=()):
        """These, and every caption since the last time, each once."""
        nonlocal told
        if keys:
            orca.press(*keys.split())
        said = orca.hear(prompts[-1])
        new = [line.text for number, line in captions.recent if number > told]
        told = captions.count
        assert {text: said.count(text) for text in {*prompts, *new}} == dict.fromkeys(
            {*prompts, *new}, 1
        ), said
        assert not [secret for secret in never if secret in said], said

    page.goto(bo.url)
    connected(page)
    orca.look_at_browser()
    hear("What now?")

    # Bo writes.
    host.press("next")
    target = f"The target is {laptop.target()}."
    hear("Press A to hear the target.", never=[laptop.target()])
    page.reload()
    hear("Press A to hear the target.", never=[laptop.target()])
    hear(CHECK, keys="w", never=["Your clue entry"])
    hear("Nothing was read.", keys="o", never=[laptop.target()])
    hear(CHECK, keys="a", never=[laptop.target()])
    hear(target, keys="y")
    hear(target, keys="r")
    hear("Your clue entry", keys="w")
    hear("Your clue is m x. It would be removed", keys="m space x Return")
    hear("Press D to say it, or W to write it.", keys="0")
    hear("Your clue entry", keys="w")
    hear("Your clue is moat.", keys="m o a t Return")
    assert [cy.post("clue", text="moat"), di.post("clue", text="wry")] == [None, None]
    hear("Press A to hear the comparison.", never=["moat", "wry"])
    hear(CHECK, keys="a", never=["moat", "wry"])
    hear("Bo: moat. Removed, written more than once.", "Di: wry. It stays.", keys="y")
    host.press("next", "pass", "confirm")
    hear("The target was")

    # Bo guesses.
    host.press("next")
    secrets = [laptop.target(), "glyph"]
    hear("You guess this round.", never=secrets)
    for phone, text in ((ann, "zephyr"), (cy, "glyph"), (di, "glyph")):
        phone.post("clue", text=text)
    hear("Writers, compare.", never=[*secrets, "zephyr"])
    host.press("next")
    hear("Press A to hear the clues.", never=secrets)
    hear("Clue 1 of 1: zephyr.", keys="a", never=secrets)
    hear("zephyr: Z, E, P, H, Y, R.", keys="s")
    hear("Your guess entry", keys="w")
    hear("Wait for the host to confirm your guess.", keys="f o g Return", never=secrets)
    assert laptop.live.view().playing.guess.text == "fog"
