"""The launchers and scripts/start.py, in a copy of the source that has no git."""

import importlib
import platform
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def source(tmp_path):
    """Its moderator only prints its arguments."""
    folder = tmp_path / "José 李明" / "moderator main"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    shutil.copytree(ROOT / "prompts", folder / "prompts")
    (folder / "pyproject.toml").touch()
    (folder / "moderator").mkdir()
    (folder / "moderator/__main__.py").write_text("import sys; print(sys.argv[1:])")
    return folder


@pytest.fixture
def checkout(source, monkeypatch):
    monkeypatch.syspath_prepend(source / "scripts")
    yield importlib.import_module("checkout")
    del sys.modules["checkout"], sys.modules["system_packages"]


def path_with(folder, **programs):
    folder.mkdir()
    for name in ("dirname", "cat", "uname"):
        (folder / name).symlink_to(shutil.which(name))
    for name, script in programs.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    return {"PATH": str(folder)}


@pytest.mark.parametrize("launcher", ["start-linux.sh", "start-mac.command"])
def test_a_launcher_says_how_to_get_a_python_that_will_do(source, tmp_path, launcher):
    too_old = path_with(tmp_path / "bin", python3="exit 1")
    run = subprocess.run([source / "scripts" / launcher], env=too_old, capture_output=True)
    said = run.stderr.decode()
    assert run.returncode == 1 and "python.org/downloads" in said and "安装程序" in said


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
    ("system", "macos", "cause"),
    [
        ("macosx-10.13-universal2", "12.7.6", "need macOS 13 or later, and this Mac has 12.7.6"),
        ("win-arm64", "", "Windows installer (64-bit)"),
        ("win32", "", "Windows installer (64-bit)"),
        ("macosx-10.13-universal2", "15.1", "connection"),
        ("win-amd64", "", "connection"),
    ],
)
def test_a_failed_install_names_its_cause(checkout, monkeypatch, system, macos, cause):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: system)
    monkeypatch.setattr(platform, "mac_ver", lambda: (macos, (), ""))
    monkeypatch.setattr(checkout, "_succeeds", lambda command, **_: "install" not in command)
    with pytest.raises(SystemExit) as leaving:
        checkout.set_up(set())
    assert cause in leaving.value.code
    assert ("connection" in leaving.value.code) == (cause == "connection")
