"""A phone's page in Firefox or WebKit. `scripts/other_browsers.py` installs them."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.screens import SIZES

_NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)
# Kept in the tab's storage, to outlast a reload.
_NOTE_FAULTS = """
const note = (fault) => (sessionStorage.faults = (sessionStorage.faults ?? "") + fault + "\\n");
addEventListener("error", (event) => note(event.message));
addEventListener("unhandledrejection", (event) => note(event.reason));
addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
"""


def _found(program):
    return shutil.which(program) or pytest.skip(f"{program}: run scripts/other_browsers.py")


def firefox(devices=None):
    options = webdriver.FirefoxOptions()
    options.binary_location = _found("firefox")
    options.add_argument("--headless")
    # None of its own traffic, and no screen lock, as over plain HTTP.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("dom.screenwakelock.enabled", False)
    # A tone for a microphone.
    options.set_preference("media.navigator.streams.fake", True)
    options.set_preference("media.navigator.permission.disabled", True)
    options.accept_insecure_certs = True
    service = webdriver.FirefoxService(
        _found("geckodriver"),
        # For a test to ask Firefox itself whether it keeps the screen on.
        service_args=["--allow-system-access"],
        env=os.environ | (devices or {}),
    )
    return webdriver.Firefox(options, service)


def webkit(devices=None):
    environment = os.environ | (devices or {})
    service = webdriver.WebKitGTKService(_found("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service)


class Phone:
    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(*SIZES["phone"])

    def until(self, holds, what=""):
        return WebDriverWait(self.driver, 30, 0.1, _NOT_YET).until(lambda _: holds(), what)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def run(self, script):
        return self.driver.execute_script(script)

    def connected(self, page):
        self.until(lambda: self.find(f".{page}-page[data-connected]"), page)
        self.run(_NOTE_FAULTS)

    def tap(self, selector):
        self.until(lambda: self.find(selector).click() or True, selector)

    def type(self, selector, text):
        self.until(lambda: self.find(selector).send_keys(text) or True, selector)

    def shows(self, selector, text):
        self.until(lambda: text in self.find(selector).text, f"{text} in {selector}")

    def look(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            self.driver.execute_async_script("setTimeout(arguments[0], 500)")
            self.driver.save_screenshot(Path(folder) / f"{self.driver.name}-{name}.png")
        assert self.run("return document.documentElement.scrollWidth <= innerWidth"), name

    @property
    def faults(self):
        return self.run("return sessionStorage.faults ?? ''")
