"""Laptops, TVs and phones in a real browser. Set SCREENSHOTS to a folder to keep each look."""

import os
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.support.browser import axe_violations
from tests.support.forms import NAMES, start
from tests.support.laptop import NETWORK

expect.set_options(timeout=20_000)
SIZES = {"laptop": (1280, 800), "tv": (1280, 720), "phone": (360, 700)}
# Also what a laptop shows at 400% zoom.
NARROWEST = {"width": 320, "height": 640}
_CONNECTED = "body[data-connected], body:not([data-follows])"
_RECORD_ANNOUNCEMENTS = """
window.announced = [];
new MutationObserver((changes) => changes.forEach(({target, addedNodes}) => {
  if (target.id !== "announcer") return;
  addedNodes.forEach((node) => announced.push(node.textContent.trim()));
})).observe(document, {childList: true, subtree: true});
"""


class Screens:
    def __init__(self, browser, laptop):
        self._browser, self._laptop, self._contexts = browser, laptop, []
        self.faults = []

    def open(self, url, kind="laptop", dark=False, form=None):
        """With a form, it posts that to the address, and opens the page that follows."""
        width, height = SIZES[kind]
        context = self._browser.new_context(
            viewport={"width": width, "height": height},
            has_touch=kind == "phone",
            is_mobile=kind == "phone",
            color_scheme="dark" if dark else "light",
        )
        self._contexts.append(context)
        context.add_init_script(_RECORD_ANNOUNCEMENTS)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._note_blocked)
        # The pages' policy blocks whatever else they might ask for from outside.
        page.on("framenavigated", self._note_outside)
        page.on("dialog", lambda dialog: dialog.accept())
        if form:
            url = urljoin(
                url, context.request.post(url, form=form, max_redirects=0).headers["location"]
            )
        page.goto(url)
        return connected(page)

    def host(self, game, way, names=NAMES, **fields):
        return self.open(start(self._laptop, game, way, names, **fields).url)

    def room(self, dark=False):
        return self.open(f"{self._laptop.origin}/room/{self._laptop.live.links.room}", "tv", dark)

    def phone(self, name, dark=False, live=None):
        live = live or self._laptop.live
        url = f"{self._laptop.network}/{live.links.code}/sit"
        return self.open(url, "phone", dark, {"seat": live.names.index(name)})

    def close(self):
        for context in self._contexts:
            context.close()

    def _note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _note_outside(self, frame):
        own = self._laptop.origin, self._laptop.network, f"https://{NETWORK}:"
        if frame.url.startswith("http") and not frame.url.startswith(own):
            self.faults.append(frame.url)


def connected(page):
    page.wait_for_selector(_CONNECTED)
    return page


def at(page, title):
    expect(page.locator("h1")).to_have_text(title)
    # A new page shows its title before its scripts have run.
    page.wait_for_load_state("domcontentloaded")
    return page


def press(page, name):
    page.locator(_CONNECTED).get_by_role("button", name=name, exact=True).click()


@contextmanager
def sending_nothing(page):
    """The page's clock stands still, so that a busy machine never parts the keys of a word."""
    page.clock.pause_at(time.time() + 3600)
    page.evaluate("() => addEventListener('submit', () => (window.hasSent = true), true)")
    yield
    page.clock.run_for(500)
    assert not page.evaluate("window.hasSent")
    page.clock.resume()


def announced(page):
    return page.evaluate("announced")


def look(page, name):
    """Nothing for axe, one live region, and no sideways scrolling on the narrowest screen."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)
    assert axe_violations(page) == [], name
    assert page.locator("[aria-live], [role=alert], [role=status]").count() == 1
    size = page.viewport_size
    page.set_viewport_size(NARROWEST)
    assert page.evaluate("document.documentElement.scrollWidth") <= NARROWEST["width"], name
    page.set_viewport_size(size)
