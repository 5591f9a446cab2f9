"""The launchers and scripts/start.py, in a copy of the source that has no git."""

import io
import platform
import shutil
import subprocess
import sys
import venv

import pytest


@pytest.fixture
def checkout(script):
    return script("checkout")


def path_with(folder, **programs):
    folder.mkdir()
    for name in ("dirname", "uname"):
        (folder / name).symlink_to(shutil.which(name))
    for name, script in programs.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    return {"PATH": str(folder), "HOME": str(folder)}


def test_the_launcher_starts_although_icloud_has_hidden_the_pth_file(checkout, source, tmp_path):
    venv.create(checkout.VENV, symlinks=True)
    checkout._STAMP.write_text(checkout._recipe())
    env = path_with(tmp_path / "bin", python3=f'exec "{sys.executable}" "$@"')
    command = [source / "scripts/start-mac.command", "two words"]
    assert subprocess.check_output(command, env=env, cwd=tmp_path) == b"['two words']\n"


def test_the_pth_file_reads_the_same_in_every_code_page(checkout, source):
    venv.create(checkout.VENV, symlinks=True)
    (packages,) = checkout.VENV.glob("lib/*/site-packages")
    file = packages / "_editable_impl_moderator.pth"
    file.write_text(str(source), encoding="utf-8")
    checkout.point_at_checkout()
    assert file.read_bytes().isascii()
    assert subprocess.check_output([checkout.PYTHON, "-I", "-m", "moderator"]) == b"[]\n"


@pytest.mark.parametrize(
    ("system", "processor", "macos", "cause"),
    [
        ("Darwin", "x86_64", "12.7.6", "needs macOS 13 or later"),
        ("Linux", "aarch64", "", "this kind of computer"),
        ("Darwin", "arm64", "15.1", "connection"),
        ("Windows", "AMD64", "", "connection"),
    ],
)
def test_a_failed_install_names_its_cause(checkout, monkeypatch, system, processor, macos, cause):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "machine", lambda: processor)
    monkeypatch.setattr(platform, "mac_ver", lambda: (macos, (), ""))
    monkeypatch.setattr(checkout, "_succeeds", lambda command, **_: "install" not in command)
    with pytest.raises(SystemExit) as leaving:
        checkout.set_up(set())
    assert cause in leaving.value.code
    assert ("connection" in leaving.value.code) == (cause == "connection")


@pytest.mark.parametrize("is_interrupted", [False, True])
def test_a_mirror_is_offered_when_pip_fails_or_is_too_slow(checkout, monkeypatch, is_interrupted):
    mirror, installs = "https://mirror.example/simple", []

    def succeeds(command, **_):
        if "install" not in command:
            return True
        installs.append(command)
        if is_interrupted and mirror not in command:
            raise KeyboardInterrupt
        return mirror in command

    venv.create(checkout.VENV, symlinks=True)
    keyboard = io.StringIO(f"清华\npip install -i {mirror} some-package\n")
    keyboard.isatty = lambda: True
    monkeypatch.setattr(sys, "stdin", keyboard)
    monkeypatch.setattr(checkout, "_succeeds", succeeds)
    checkout.set_up(set())
    assert checkout.is_set_up(set()) and len(installs) == 2 and "--quiet" not in installs[0]
