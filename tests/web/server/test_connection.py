"""Sockets that hang or are blocked, and screens that sleep."""

import pytest
from playwright.sync_api import expect

from tests.support.forms import sit, start
from tests.support.screens import announced, at, connected

SOCKETS = {
    "hangs": "window.WebSocket = class { close() {} }",
    "is forbidden": "window.WebSocket = class { constructor() { throw new Error('blocked'); } }",
}
NOTES_LOCKS = """
window.locks = 0;
const request = async () => (locks++, { release: () => locks-- });
Object.defineProperty(navigator, "wakeLock", { value: { request } });
"""
PLAIN_HTTP = """
delete Navigator.prototype.wakeLock;
const play = HTMLMediaElement.prototype.play;
HTMLVideoElement.prototype.play = function () { window.video = this; return play.call(this); };
"""


def reloaded_with(page, script):
    page.add_init_script(script)
    page.reload()
    return connected(page)


@pytest.mark.parametrize("socket", SOCKETS)
@pytest.mark.lengthy
def test_a_page_whose_socket_fails_says_so_and_polls(screens, laptop, socket):
    host = start(laptop, "cluesome", "phones")
    phone = screens.open(sit(laptop, 1).url, "phone")
    phone.clock.install()
    phone.add_init_script(SOCKETS[socket])
    phone.reload()
    if socket == "hangs":
        phone.clock.fast_forward(4000)
    connected(phone)
    assert sum("uses a slower one" in line for line in announced(phone)) == 1
    host.press("next")
    at(phone, laptop.live.title)
    expect(phone.locator("#offline")).to_be_hidden()


@pytest.mark.lengthy
def test_a_restart_keeps_the_socket_and_a_later_block_does_not(screens, laptop):
    start(laptop, "cluesome", "phones")
    phone = screens.open(sit(laptop, 1).url, "phone")
    for blocks in (False, True):
        with laptop.switched_off():
            expect(phone.locator("#offline")).to_be_visible()
            if blocks:
                phone.evaluate(f"() => {{ {SOCKETS['is forbidden']} }}")
        assert connected(phone).locator("body[data-polls]").count() == blocks


@pytest.mark.lengthy
def test_the_screens_of_a_game_stay_on_until_it_is_closed(screens, laptop):
    host = start(laptop, "cluesome", "phones")
    pages = [screens.open(host.url), screens.room(), screens.open(laptop.home)]
    assert [reloaded_with(page, NOTES_LOCKS).evaluate("locks") for page in pages] == [1, 1, 0]
    phone = reloaded_with(screens.open(sit(laptop, 1).url, "phone"), PLAIN_HTTP)
    phone.wait_for_function("() => window.video?.currentTime > 0 && !video.muted && !video.loop")
    host.post("put_away")
    phone.wait_for_function("() => video.paused")
    pages[1].wait_for_function("() => locks === 0")
