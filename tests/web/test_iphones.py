"""Chromium and WebKit, made to keep an iPhone's rules for sound, the microphone and the screen."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from tests.support import iphone, other_browsers
from tests.support.browser import chromium
from tests.support.forms import sit, start
from tests.support.screens import connected, press
from tests.support.sound_card import VirtualSoundCard


@pytest.fixture(scope="module")
def browser():
    fakes = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
    with chromium(*fakes, "--mute-audio", "--ignore-certificate-errors", whole=True) as running:
        yield running


def as_iphone(screens, url, rules):
    page = screens.open(url, "phone")
    if page.locator("#continue").count():
        page.click("#continue")
        page.wait_for_url(lambda url: url.startswith("https://"))
    page.add_init_script(rules)
    page.reload()
    return connected(page)


def test_keeping_the_screen_on_neither_cuts_the_helper_off_nor_hides_lost_earphones(
    screens, laptop
):
    host = start(laptop, "duplicates", "phones", "Ann, Bo, Cy, Di", helped="Bo")
    bo, cy = as_iphone(screens, sit(laptop, 1).url, iphone.ONE_SOUND_AT_A_TIME), sit(laptop, 2)
    host.press("next")
    press(bo, "Read to me")
    press(bo, "Yes, only I heard it")
    (finished,) = bo.wait_for_function("() => isSpeaking() && [linesFinished]").json_value()
    bo.tap("h1")
    cy.post("clue", text="zephyr")
    bo.wait_for_function(f"() => losses || (linesFinished > {finished} && staysOn())")
    assert bo.evaluate("losses") == 0

    bo.evaluate("pullEarphonesOut()")
    bo.wait_for_function("() => losses === 1 && staysOn()")
    press(bo, "Repeat")
    expect(bo.get_by_role("button", name="Yes, only I heard it")).to_be_visible()


def test_the_tables_phone_keeps_its_screen_on_after_asking_for_the_microphone(screens, laptop):
    start(laptop, "cluesome", "paper").post("microphone", device="microphone")
    url = f"{laptop.network}/microphone/{laptop.live.links.microphone}"
    phone = as_iphone(screens, url, iphone.ASKS_FIRST)
    press(phone, "Start listening")
    with phone.expect_response("**/sound?*"):
        phone.evaluate("allow()")
    assert phone.evaluate("window.screenLock && !screenLock.released")
    phone.evaluate("screenLock.release()")
    expect(phone.locator("#may-sleep")).to_be_visible()
    phone.tap("h1")
    expect(phone.locator("#may-sleep")).to_be_hidden()
    press(phone, "Stop listening")
    phone.wait_for_function("() => screenLock.released")


@pytest.mark.parametrize(
    ("held", "told"),
    [
        (500, "pointerup"),
        pytest.param(0, "pointercancel", marks=pytest.mark.lengthy),
        pytest.param(1600, "nothing", marks=pytest.mark.lengthy),
    ],
)
def test_letting_go_to_tap_allow_records_nothing(screens, laptop, held, told):
    host = start(laptop, "duplicates", "phones", "Ann, Bo, Cy, Di")
    phone = as_iphone(screens, f"{sit(laptop, 1).url}/secure", iphone.ASKS_FIRST)
    host.press("next")
    posted, button = [], phone.locator("[data-dictate]")
    phone.on("request", lambda request: posted.append(request.url.rpartition("/")[2]))
    button.dispatch_event("pointerdown", {"button": 0})
    phone.wait_for_timeout(held)
    button.dispatch_event(told)
    phone.evaluate("allow()")
    expect(phone.locator("#done")).to_contain_text("Press the button again")
    assert "recording" not in posted
    button.tap()
    expect(button).to_have_attribute("aria-pressed", "true")


@pytest.mark.slow
def test_webkit_with_an_iphones_rule_reads_to_the_end_and_keeps_its_screen_on(laptop, monkeypatch):
    serve = StaticFiles.file_response

    def with_rule(files, path, *more):
        """WebDriver cannot run a script ahead of the page's own."""
        if Path(path).name != "silence.js":
            return serve(files, path, *more)
        script = (
            iphone.ONE_SOUND_AT_A_TIME + iphone.WAITS_FOR_GSTREAMER + Path(path).read_text("utf-8")
        )
        return Response(script, media_type="text/javascript")

    monkeypatch.setattr(StaticFiles, "file_response", with_rule)
    host = start(laptop, "duplicates", "phones", "Ann, Bo, Cy, Di", helped="Bo")
    with VirtualSoundCard() as card, other_browsers.webkit(card.env) as driver:
        phone = other_browsers.Phone(driver)
        driver.get(sit(laptop, 1).url)
        phone.connected("seat")
        cy = sit(laptop, 2)
        host.press("next")
        phone.until(lambda: phone.find("[data-act=all]"))
        phone.tap("#unlock")
        # The video goes on once all has been said, so a tap then drops no sound that is opening.
        is_quiet = "staysOn() && !isOpening()"
        phone.until(lambda: phone.run(f"return {is_quiet}"), "silence")
        # WebKit pauses what it refused to play before the first tap.
        phone.run("losses = linesFinished = 0")
        phone.tap("[data-act=all]")
        phone.until(lambda: phone.run(f"return linesFinished && {is_quiet}"), "the check")
        phone.tap("[data-heard=yes]")
        (finished,) = phone.until(lambda: phone.run("return isSpeaking() && [linesFinished]"))
        phone.tap("h1")
        assert cy.post("clue", text="zephyr") is None
        phone.until(lambda: phone.run(f"return linesFinished > {finished} && staysOn()"), "its end")
        assert phone.run("return losses") == 0
        phone.run("pullEarphonesOut()")
        phone.until(lambda: phone.run("return losses === 1 && staysOn()"), "the loss")
        assert phone.faults == ""
