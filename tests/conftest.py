import os
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.support.terminal import NO_DEVICES

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# A background job ignores Ctrl+C, and would pass that on to the programs that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)
# For the whole run, since PortAudio can abort if ALSA's settings change while it is starting.
os.environ.update(NO_DEVICES)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own games, settings or models."""
    folder = tmp_path / "home"
    monkeypatch.setenv("MODERATOR_HOME", str(folder))
    monkeypatch.setenv("MODERATOR_OFFLINE", "1")
    monkeypatch.setenv("MODERATOR_COMMAND", "moderator")
    return folder


@pytest.fixture(autouse=True)
def quick_saves(monkeypatch):
    """The tests make thousands of moves, and waiting for the disk matters only in a power cut."""
    monkeypatch.setattr("moderator.table.store.WAIT_FOR_THE_DISK", ("synchronous = OFF",))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Linux has all that the tests need, so a skip there would hide a missing part."""
    report = yield
    if report.skipped and sys.platform == "linux":
        report.outcome, report.longrepr = "failed", f"Not run: {report.longrepr[2]}"
    return report
