"""Voice, keys and pages drive one and the same game."""

import pytest
from playwright.sync_api import expect

from moderator.settings import Settings
from tests.support.laptop import COMMAND, serving
from tests.support.models import link_models
from tests.support.screens import at, connected, press
from tests.support.sound_card import VirtualSoundCard, wait_until
from tests.support.voices import speak


@pytest.mark.realtime
@pytest.mark.lengthy
def test_what_is_said_in_the_room_shows_on_the_hosts_page(browser, home):
    link_models(home, "both")
    Settings(speed=1.6, last_game={"names": "Alice, Robert, Carol, David, Susan"}).save()
    with (
        VirtualSoundCard() as card,
        serving([*COMMAND, "--no-browser", "--port", "0"], card.env) as link,
        browser.new_page() as page,
        card.record("room") as speaker,
    ):
        state = page.locator("#sound .state")

        def say(text, until):
            """Like a player, it waits until the moderator has finished."""
            speaker.run_on(1)
            wait_until(lambda: speaker.is_quiet_for(1))
            card.play(speak(text, "john"))
            expect(page.locator(until)).to_be_visible(timeout=20_000)

        page.goto(f"{link}/sound")
        expect(state).to_have_text("Listening")
        card.play(speak("Is this thing on?", "john"), wait=False)
        page.wait_for_function("() => document.querySelector('meter').value > 0.3")
        assert page.locator("#microphone option").count() > 1

        page.goto(link)
        connected(page)
        say("moderator, let's play again", until="#setting-up :text('Start the game?')")
        say("moderator, start", until="h1:text('Write your cards')")
        expect(state).to_have_text("Speaking")
        connected(page).keyboard.press("Escape")
        say("moderator, next", until="h1:text('Pass the cards')")
        press(at(page, "Pass the cards"), "Start the first turn")
        at(page, "Alice picks a card").keyboard.press("5")
        say("moderator, pens down", until="#guesses")
        at(page, "Robert, what did you write?")
        say("hospital", until="#guesses form:first-of-type input[value=hospital i]")
