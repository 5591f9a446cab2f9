"""Sets this checkout up in .venv, once. Uses only the standard library."""

import hashlib
import importlib.util
import os
import platform
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from launcher_messages import message
from system_packages import Need, provide, tell

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# The first line tells which pyproject.toml was installed, and the others its extras.
_STAMP = VENV / "set-up.txt"
# Smart App Control lets pip install a library, and then stops it from loading.
_LOAD_LIBRARIES = (
    "import moderator, cryptography.x509, msgspec, numpy, onnxruntime, rapidfuzz, vosk"
)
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
    project = f".[{','.join(sorted(extras))}]" if extras else "."
    tell(message("installing"))
    mirror = ""
    while not _install(project, mirror):
        if earlier and extras <= set(earlier[1:]):
            tell(message("not_updated"))
            return
        if not (mirror := _ask_for_mirror()):
            sys.exit(message(likely_cause()))
    point_at_checkout()
    _STAMP.write_text("\n".join([_recipe(), *sorted(extras)]), encoding="utf-8")
    is_blocked = os.name == "nt" and not _succeeds([PYTHON, "-c", _LOAD_LIBRARIES])
    tell(message("blocked" if is_blocked else "installed"))


def likely_cause() -> str:
    """The key of the message for an installation that failed with a suitable Python."""
    macos = platform.mac_ver()[0]
    if macos and int(macos.split(".")[0]) < _OLDEST_MACOS:
        return "old_mac"
    if platform.system() == "Linux" and platform.machine() != "x86_64":
        return "other_computer"
    return "not_installed"


def _install(project: str, mirror: str) -> bool:
    """pip shows its own progress. Ctrl+C counts as a failure, so that a mirror is offered."""
    options = ["--disable-pip-version-check", "--prefer-binary"]
    options += ["--index-url", mirror] if mirror else []
    try:
        return _succeeds([PYTHON, "-m", "pip", "install", *options, "--editable", project])
    except KeyboardInterrupt:
        return False


def _ask_for_mirror() -> str:
    if likely_cause() != "not_installed" or not sys.stdin.isatty():
        return ""
    tell("\n" + message("mirror"))
    with suppress(KeyboardInterrupt):
        while answer := sys.stdin.readline().strip():
            # A mirror's page gives a whole command to copy, with the address in it.
            if address := re.search(r"https://[^\s\"']+", answer):
                return address[0]
            tell(message("not_an_address"))
    return ""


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
        sys.exit(message("no_venv"))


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
