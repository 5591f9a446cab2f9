"""Sets this checkout up in .venv, once. Uses only the standard library."""

import hashlib
import importlib.util
import os
import subprocess
import sys
from pathlib import Path

from system_packages import Need, provide, tell

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# The first line tells which pyproject.toml was installed, and the others its extras.
_STAMP = VENV / "set-up.txt"
# The newest for which every library has wheels on Linux, macOS and Windows.
_SAFEST_PYTHON = (3, 13)


def is_set_up(extras: set[str]) -> bool:
    stamp = _read_stamp()
    return stamp[:1] == [_recipe()] and extras <= set(stamp[1:])


def set_up(extras: set[str]) -> None:
    """Exits with a message when it fails, unless an earlier set-up can still be used."""
    if is_set_up(extras):
        return
    earlier = _read_stamp()
    if not _succeeds([PYTHON, "-c", "import pip"], quietly=True):
        earlier = []
        _make_venv()
    extras = extras | set(earlier[1:])
    tell("Installing the moderator and its libraries into .venv. This takes a minute or two.")
    project = f".[{','.join(sorted(extras))}]" if extras else "."
    options = ["--quiet", "--disable-pip-version-check", "--prefer-binary"]
    if _succeeds([PYTHON, "-m", "pip", "install", *options, "--editable", project]):
        _STAMP.write_text("\n".join([_recipe(), *sorted(extras)]), encoding="utf-8")
    elif earlier and extras <= set(earlier[1:]):
        tell("The libraries could not be updated. Going on with the ones that are installed.")
    elif sys.version_info[:2] > _SAFEST_PYTHON:
        sys.exit(
            "The libraries could not be installed. Some may not be ready for this Python yet. If "
            "the connection is fine, install Python 3.{1}, delete .venv, and run this again with "
            "that Python.".format(*_SAFEST_PYTHON)
        )
    else:
        sys.exit("The libraries could not be installed. Check the connection, and run this again.")


def _make_venv() -> None:
    # Debian and Ubuntu ship the part of Python that makes a .venv as a package of its own.
    package = f"python3.{sys.version_info.minor}-venv"
    ensurepip = Need(lambda: importlib.util.find_spec("ensurepip"), (package, "python3", "python"))
    if not provide([ensurepip]):
        sys.exit("Then run this again.")
    if not _succeeds([sys.executable, "-m", "venv", "--clear", VENV]):
        sys.exit(f"{VENV} could not be made. Is this folder read-only, or the disk full?")


def _recipe() -> str:
    """Changes when the dependencies do, or the checkout moves."""
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()


def _read_stamp() -> list[str]:
    usable = PYTHON.exists() and _STAMP.exists()
    return _STAMP.read_text(encoding="utf-8").split() if usable else []


def _succeeds(command: list[str | Path], quietly: bool = False) -> bool:
    output = subprocess.DEVNULL if quietly else 2
    try:
        run = subprocess.run(
            command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=output, stderr=output, check=False
        )
    except OSError:
        return False
    return run.returncode == 0
