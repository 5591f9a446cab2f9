"""Voice, keys and pages drive one and the same game."""

import pytest
from playwright.sync_api import expect

from tests.support.laptop import COMMAND, serving
from tests.support.models import link_models
from tests.support.screens import at, connected, press
from tests.support.sound_card import VirtualSoundCard
from tests.support.voices import speak


@pytest.mark.realtime
def test_what_is_said_in_the_room_shows_on_the_hosts_page(browser, home):
    link_models(home, "vosk")
    with (
        VirtualSoundCard() as card,
        serving([*COMMAND, "--no-browser", "--port", "0"], card.env) as link,
        browser.new_page() as page,
    ):
        state = page.locator("#sound .state")

        def say(text):
            expect(state).to_have_text("Listening")
            card.play(speak(text, "john"))

        page.goto(f"{link}/sound")
        expect(state).to_have_text("Listening")
        card.play(speak("Is this thing on?", "john"), wait=False)
        page.wait_for_function("() => document.querySelector('meter').value > 0.3")
        assert page.locator("#microphone option").count() > 1

        page.goto(link)
        connected(page).fill("#names", "Alice, Robert, Carol, David, Susan")
        press(page, "Start the game")
        expect(state).to_have_text("Speaking")
        connected(page).keyboard.press("Escape")
        say("moderator, next")
        press(at(page, "Pass the cards"), "Start the first turn")
        for key, title in (("5", "Alice picks a card"), ("n", "Alice gives a clue")):
            at(page, title).keyboard.press(key)
        press(page, "Pens down")
        expect(state).to_have_text("Speaking")
        say("umbrella")
        expect(page.get_by_label("Robert", exact=True)).to_have_value("umbrella")
