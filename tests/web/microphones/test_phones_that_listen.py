"""A real browser's microphone, past its warning about the certificate, to the score."""

import re

import pytest
import soundfile
from playwright.sync_api import expect

from tests.support.browser import chromium
from tests.support.forms import start
from tests.support.screens import at, connected, look, press
from tests.support.sound_card import wait_until
from tests.support.voices import RATE, padded, speak


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """Its microphone says one word, a second after it is opened."""
    file = tmp_path_factory.mktemp("microphone") / "word.wav"
    soundfile.write(file, padded(speak("hospital"), before=1), RATE, "PCM_16")
    fake = "--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={file}%noloop"
    with chromium(*fake, "--mute-audio", whole=True) as running:
        yield running


def pass_the_warning(page, allow=True):
    """By the buttons that the pictures show."""
    expect(page.locator("#steps")).to_contain_text(re.compile("Advanced.*Proceed to", re.S))
    page.click("#continue")
    page.get_by_role("button", name="Advanced").click()
    page.get_by_text("Proceed to").click()
    page.wait_for_selector("#microphone-words", state="attached")
    assert page.url.startswith("https://")
    if allow:
        page.context.grant_permissions(["microphone"])
    return connected(page)


def scan(screens, host, button):
    host.click("#microphone summary")
    press(host, button)
    return screens.open(f"http://{host.inner_text('#microphone .address')}", "phone")


def score(forms, laptop, *named):
    """Only the guess that was spoken is right."""
    forms.press("yes")
    forms.post("answer", text="hospital")
    forms.press(*named, "confirm")
    return laptop.live.view().scores


@pytest.mark.realtime
@pytest.mark.usefixtures("hearing")
def test_the_tables_phone_hears_a_guess_and_its_loss_is_announced(screens, laptop, monkeypatch):
    forms = start(laptop, "cluesome", "paper")
    forms.press("next", "next", "card:4", "next")
    for guess in ("moon", "river"):
        forms.post("answer", text=guess)
    host = screens.open(forms.url)
    phone = scan(screens, host, "Use a phone as the microphone")
    look(host, "microphone-host")
    look(phone, "microphone-warning")
    pass_the_warning(phone, allow=False)
    expect(phone.locator("#caller")).to_have_text("Di")
    press(phone, "Start listening")
    expect(phone.locator("#microphone-refused")).to_be_visible()
    look(phone, "microphone-refused")

    phone.context.grant_permissions(["microphone"])
    press(phone, "Start listening")
    host.wait_for_function("() => document.querySelector('#sound meter').value > 0.3")
    expect(phone.locator("#heard")).to_have_text("hospital")
    expect(host.locator("#sound .state")).to_have_text("Listening through the phone")
    look(phone, "microphone-listening")
    assert score(forms, laptop) == (2, 0, 0, 1, 0)
    phone.context.set_offline(True)
    monkeypatch.setattr("moderator.web.microphones.stations.DROP_OUT_SECONDS", 1)
    expect(host.locator("#captions")).to_contain_text("dropped out")


@pytest.mark.realtime
@pytest.mark.usefixtures("hearing")
@pytest.mark.lengthy
def test_seats_speak_by_holding_tapping_or_a_key_even_with_no_socket(screens, laptop):
    forms = start(laptop, "cluesome", "paper")
    forms.post("phones", on="yes")
    phone = screens.phone("Bo")
    phone.get_by_role("link", name="Use this phone's microphone").click()
    phone.route_web_socket(re.compile("^wss:"), lambda socket: socket.close())
    phone.wait_for_selector("#continue")
    pass_the_warning(phone)
    forms.press("next", "next", "card:4", "next")
    button = at(phone, "Bo, what did you write?").locator("#speak")
    look(phone, "microphone-seat")
    ways = (
        (lambda: (button.hover(), phone.mouse.down()), phone.mouse.up),
        (button.tap, button.tap),
        # Escape leaves the text field, where M would be a letter.
        (
            lambda: [phone.keyboard.press(key) for key in ("Escape", "m")],
            lambda: phone.keyboard.press("m"),
        ),
    )
    for number, (begin, end) in enumerate(ways):
        if number:
            forms.press("undo")
            connected(phone.reload() and phone)
        begin()
        expect(button).to_have_attribute("aria-pressed", "true")
        assert laptop.app.stations.laptop.sound.microphone.is_deaf
        phone.wait_for_timeout(2200)
        end()
        expect(phone.locator("#done")).to_have_text("Heard: hospital")
    for guess in ("moon", "river"):
        forms.post("answer", text=guess)
    # Bo called more than once, so the cluer is asked who had it.
    assert score(forms, laptop, "card:1") == (2, 1, 0, 0, 0)


@pytest.mark.lengthy
def test_a_tablet_plays_the_moderators_voice(screens, laptop):
    forms = start(laptop, "cluesome", "paper")
    host = screens.open(forms.url)
    tablet = pass_the_warning(scan(screens, host, "Use a tablet as microphone and speaker"))
    press(tablet, "Start listening")
    expect(tablet.locator("#sound .state")).to_have_text("Speaking")
    speaker = laptop.app.stations.serving(laptop.live).sound.speaker
    wait_until(lambda: speaker.silent_from)
    press(host, "Stop using it")
    at(tablet, "Not in a game")
    wait_until(lambda: laptop.app.stations.has_laptop(laptop.live))
