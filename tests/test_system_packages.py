"""Setting up installs system packages where it can, and otherwise names the exact command."""

import os
import sys

import pytest

from scripts.system_packages import Need, provide

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs packages")
NEEDS = [Need(lambda: True, ("have", "have", "have")), Need(lambda: False, ("deb", "rpm", "arch"))]


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Puts a stand-in on an otherwise empty PATH. It prints its command line."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(os, "geteuid", lambda: 1000)

    def add(name, status=0):
        (tmp_path / name).write_text(f'#!/bin/sh\necho ran {name} "$@"\nexit {status}\n')
        (tmp_path / name).chmod(0o755)

    return add


@pytest.mark.parametrize(
    ("manager", "command"),
    [
        ("apt-get", "apt-get install -y --no-install-recommends deb"),
        ("dnf", "dnf install -y rpm"),
        ("pacman", "pacman -S --needed --noconfirm arch"),
    ],
)
def test_only_what_is_missing_is_installed_or_else_named(program, capfd, manager, command):
    program(manager)
    program("sudo")
    assert provide(NEEDS)
    assert f"ran sudo -n {command}\n" in capfd.readouterr().err
    program("sudo", status=1)
    assert not provide(NEEDS)
    printed = capfd.readouterr()
    assert f"sudo {command}\n" in printed.err and printed.out == ""


def test_an_unknown_system_is_told_the_packages(program, capfd):
    assert not provide(NEEDS)
    assert capfd.readouterr().err.endswith("packages for: deb\n")
