import pytest

from tests.support.browser import chromium
from tests.support.laptop import Laptop
from tests.support.screens import Screens
from tests.support.terminal import NO_DEVICES


@pytest.fixture
def laptop(capfd, monkeypatch):
    for name, value in NO_DEVICES.items():
        monkeypatch.setenv(name, value)
    with Laptop() as running:
        yield running
    assert 'File "' not in capfd.readouterr().err


@pytest.fixture(scope="module")
def browser():
    with chromium("--autoplay-policy=no-user-gesture-required", "--mute-audio") as running:
        yield running


@pytest.fixture
def screens(browser, laptop):
    opened = Screens(browser, laptop)
    yield opened
    opened.close()
    assert opened.faults == []
