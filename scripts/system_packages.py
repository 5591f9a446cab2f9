"""The Linux packages that the moderator and its tests need. macOS and Windows need none."""

import os
import shlex
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from ctypes.util import find_library
from pathlib import Path
from typing import NamedTuple

_INSTALL = {
    "apt-get": "apt-get install -y --no-install-recommends",
    "dnf": "dnf install -y",
    "pacman": "pacman -S --needed --noconfirm",
}
_ONE_AT_A_TIME = threading.Lock()


class Need(NamedTuple):
    is_met: Callable[[], object]
    # The package's name for apt-get, dnf and pacman.
    names: tuple[str, str, str]


def _library(name: str) -> Callable[[], object]:
    return lambda: find_library(name)


def _program(*names: str) -> Callable[[], object]:
    return lambda: any(map(shutil.which, names))


def _has_alsa_plugin() -> bool:
    plugin = "alsa-lib/libasound_module_pcm_pulse.so"
    return any(any(Path("/usr").glob(f"{place}/{plugin}")) for place in ("lib*", "lib/*-linux-*"))


def _has_chinese_font() -> bool:
    if not shutil.which("fc-list"):
        return False
    return bool(subprocess.run(["fc-list", ":lang=zh"], capture_output=True, check=False).stdout)


TO_PLAY = (
    Need(_library("portaudio"), ("libportaudio2", "portaudio", "portaudio")),
    Need(_has_alsa_plugin, ("libasound2-plugins", "alsa-plugins-pulseaudio", "alsa-plugins")),
    Need(_program("espeak-ng"), ("espeak-ng", "espeak-ng", "espeak-ng")),
    Need(_library("atomic"), ("libatomic1", "libatomic", "gcc-libs")),
)
TO_TEST = (
    *TO_PLAY,
    Need(_program("pulseaudio"), ("pulseaudio", "pulseaudio", "pulseaudio")),
    Need(_program("pactl"), ("pulseaudio-utils", "pulseaudio-utils", "libpulse")),
    Need(_program("chromium", "chromium-browser"), ("chromium", "chromium", "chromium")),
    # Debian has a quicker one beside it, for the tests that need no window.
    Need(
        _program("chromium-headless-shell", "chromium", "chromium-browser"),
        ("chromium-headless-shell", "chromium", "chromium"),
    ),
    Need(_program("pdftotext"), ("poppler-utils", "poppler-utils", "poppler")),
    Need(_program("ip"), ("iproute2", "iproute", "iproute2")),
    # The launcher downloads with either.
    Need(_program("curl"), ("curl", "curl", "curl")),
    Need(_program("wget"), ("wget", "wget", "wget")),
    Need(_program("strace"), ("strace", "strace", "strace")),
    Need(_program("fc-list"), ("fontconfig", "fontconfig", "fontconfig")),
    Need(_has_chinese_font, ("fonts-noto-cjk", "google-noto-sans-cjk-fonts", "noto-fonts-cjk")),
)
TO_BUILD = (*TO_PLAY, Need(_program("objdump"), ("binutils", "binutils", "binutils")))
TO_RUN_WINDOWS = (
    Need(_program("wine"), ("wine", "wine", "wine")),
    Need(_program("wineserver"), ("wine64", "wine", "wine")),
    Need(
        _program("x86_64-w64-mingw32-ld"),
        ("binutils-mingw-w64-x86-64", "mingw64-binutils", "mingw-w64-binutils"),
    ),
)


def provide(needs: Sequence[Need]) -> bool:
    """Install what is missing. Where that cannot be done, print the command and give False."""
    if sys.platform != "linux":
        return True
    missing = [need for need in needs if not need.is_met()]
    if not missing:
        return True
    manager = next(filter(shutil.which, _INSTALL), None)
    if manager is None:
        tell("Please install your system's packages for: " + " ".join(n.names[0] for n in missing))
        return False
    names = [need.names[list(_INSTALL).index(manager)] for need in missing]
    install = [*_INSTALL[manager].split(), *names]
    refresh = [["apt-get", "update"]] if manager == "apt-get" else []
    tell(f"Installing system packages: {' '.join(names)}")
    with _ONE_AT_A_TIME:
        for command in refresh:
            _as_root(command)
        if _as_root(install):
            return True
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    by_hand = " && ".join(shlex.join(sudo + command) for command in [*refresh, install])
    tell(f"They could not be installed from here. Please run:\n\n    {by_hand}\n")
    return False


def tell(message: str) -> None:
    # Standard output belongs to the moderator, which may be printing JSON.
    print(message, file=sys.stderr, flush=True)


def _as_root(command: list[str]) -> bool:
    if os.geteuid() != 0:
        if not shutil.which("sudo"):
            return False
        # With nobody there to type a password, sudo must not ask for one.
        command = ["sudo", *([] if sys.stdin.isatty() else ["-n"]), *command]
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    run = subprocess.run(command, env=quiet, stdin=subprocess.DEVNULL, stdout=2, check=False)
    return run.returncode == 0
