"""Sets this checkout up in .venv, once. Uses only the standard library."""

import hashlib
import importlib.util
import os
import platform
import subprocess
import sys
import sysconfig
from pathlib import Path

from system_packages import Need, provide, tell

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# The first line tells which pyproject.toml was installed, and the others its extras.
_STAMP = VENV / "set-up.txt"
# The newest for which every library has wheels on Linux, macOS and Windows.
_SAFEST_PYTHON = (3, 13)
# ONNX Runtime has no wheels for an older one.
_OLDEST_MACOS = 13


def is_set_up(extras: set[str]) -> bool:
    stamp = _read_stamp()
    return stamp[:1] == [_recipe()] and extras <= set(stamp[1:])


def set_up(extras: set[str]) -> None:
    """Exits with a message when it fails, unless an earlier set-up can still be used."""
    if is_set_up(extras):
        return
    earlier = _read_stamp()
    # A set-up that failed may have failed for its Python, and this may be another.
    is_usable = f"import pip, sys; assert {bool(earlier)} or sys.version == {sys.version!r}"
    if not _succeeds([PYTHON, "-c", is_usable], quietly=True):
        earlier = []
        _make_venv()
    extras = extras | set(earlier[1:])
    tell("Installing the moderator and its libraries into .venv. This takes a minute or two.")
    project = f".[{','.join(sorted(extras))}]" if extras else "."
    options = ["--quiet", "--disable-pip-version-check", "--prefer-binary"]
    if _succeeds([PYTHON, "-m", "pip", "install", *options, "--editable", project]):
        point_at_checkout()
        _STAMP.write_text("\n".join([_recipe(), *sorted(extras)]), encoding="utf-8")
    elif earlier and extras <= set(earlier[1:]):
        tell("The libraries could not be updated. Going on with the ones that are installed.")
    else:
        sys.exit(f"The libraries could not be installed. {likely_cause()}")


def likely_cause() -> str:
    python = "Python {}.{} from https://www.python.org/downloads/".format(*_SAFEST_PYTHON)
    macos = platform.mac_ver()[0]
    if macos and int(macos.split(".")[0]) < _OLDEST_MACOS:
        return f"They need macOS {_OLDEST_MACOS} or later, and this Mac has {macos}."
    if sysconfig.get_platform() in ("win32", "win-arm64"):
        return (
            f"They are not made for this kind of Python. Install {python} with its "
            '"Windows installer (64-bit)", even on an ARM laptop, and open start-windows.bat.'
        )
    if sys.version_info[:2] > _SAFEST_PYTHON:
        return (
            "Some may not be ready for this Python yet. If the connection is fine, install "
            f"{python} and start again with that."
        )
    return "Check the connection, and start again."


def point_at_checkout() -> None:
    """By a relative path. Before 3.12.4, Windows' Python misreads one that is not ASCII."""
    for file in VENV.glob("[Ll]ib/**/site-packages/_*moderator.pth"):
        file.write_text(os.path.relpath(ROOT, file.parent) + "\n", encoding="ascii")


def environment() -> dict[str, str]:
    """Finds the checkout without the .pth file, which Python skips once iCloud has hidden it."""
    paths = filter(None, [str(ROOT), os.environ.get("PYTHONPATH")])
    return os.environ | {"PYTHONPATH": os.pathsep.join(paths)}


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
            command,
            cwd=ROOT,
            # Or pip fills the screen with errors for a user whose name is in another script.
            env=os.environ | {"PYTHONUTF8": "1"},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            check=False,
        )
    except OSError:
        return False
    return run.returncode == 0
