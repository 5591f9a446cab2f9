import pytest

from moderator.web.microphones import stations
from tests.support.browser import chromium
from tests.support.laptop import Laptop
from tests.support.models import link_models
from tests.support.screens import Screens
from tests.support.sound_card import wait_until


@pytest.fixture
def laptop(capfd, monkeypatch):
    # A busy machine can hold a phone's sound up for longer than a real network would.
    monkeypatch.setattr(stations, "DROP_OUT_SECONDS", 600)
    with Laptop() as running:
        yield running
    assert 'File "' not in capfd.readouterr().err


@pytest.fixture
def hearing(home, request):
    """The laptop, with Vosk loaded."""
    link_models(home, "vosk")
    laptop = request.getfixturevalue("laptop")
    recognisers = laptop.app.stations.laptop.sound.recognisers
    recognisers.reload()
    wait_until(lambda: (loaded := recognisers.get("en")) and loaded.recognisers)
    return laptop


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
