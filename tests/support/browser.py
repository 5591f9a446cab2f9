"""A real Chromium for the tests, with none of its own traffic."""

import os
import shutil
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
# The same engine with no window around it, which opens pages three times as fast.
_WITHOUT_WINDOW = "chromium-headless-shell"
_WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@contextmanager
def chromium(*flags, whole=False, **options):
    """The browser on PATH. Only the `whole` one has a window, a microphone and warnings."""
    names = _NAMES if whole else (_WITHOUT_WINDOW, *_NAMES)
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("Chromium is not on PATH")
    # Chromium will not start as root with its sandbox on.
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=[*_QUIET, *flags], chromium_sandbox=not root, **options
        )
        try:
            yield browser
        finally:
            browser.close()


def axe_violations(page):
    """What axe finds against WCAG 2.2 AA, as `rule: element` lines."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    options = {"runOnly": _WCAG, "resultTypes": ["violations"]}
    found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
    return [f"{rule['id']}: {node['target']}" for rule in found for node in rule["nodes"]]
