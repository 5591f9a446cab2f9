#!/usr/bin/env python3
"""Play whole games on a phone's page in Firefox and in WebKit, Safari's engine. For Linux.

python3 scripts/other_browsers.py [pytest's own arguments]

It installs what it needs. Debian has no geckodriver, so that comes from conda-forge.
"""

import os
import shutil
import subprocess
import sys
from ctypes.util import find_library
from pathlib import Path

from checkout import ROOT
from system_packages import Need, provide

NEEDS = (
    Need(lambda: shutil.which("firefox"), ("firefox-esr", "firefox", "firefox")),
    Need(
        lambda: shutil.which("WebKitWebDriver"),
        ("webkit2gtk-driver", "webkitgtk6.0", "webkitgtk-6.0"),
    ),
    Need(lambda: shutil.which("xvfb-run"), ("xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb")),
    # Firefox plays MP4 with its libraries.
    Need(lambda: find_library("avcodec"), ("ffmpeg", "ffmpeg-free", "ffmpeg")),
    # And WebKit with this.
    Need(
        lambda: any(Path("/usr").glob("lib*/**/libgstlibav.so")),
        ("gstreamer1.0-libav", "gstreamer1-plugin-libav", "gst-libav"),
    ),
    Need(lambda: shutil.which("xauth"), ("xauth", "xorg-x11-xauth", "xorg-xauth")),
)
DRIVER = ROOT / ".cache" / "geckodriver"


def main() -> None:
    if not provide(NEEDS):
        sys.exit("Then run this again.")
    os.environ["PATH"] += os.pathsep + str(DRIVER / "bin")
    if not shutil.which("geckodriver"):
        conda = next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)
        create = ["create", "-qy", "-p", str(DRIVER), "-c", "conda-forge", "geckodriver"]
        if not conda or subprocess.call([conda, *create]):
            sys.exit("Install geckodriver, or micromamba to fetch it, and run this again.")
    files = ["tests/web/test_other_browsers.py", "tests/web/test_iphones.py"]
    tests = [sys.executable, "scripts/test.py", "-m", "slow", *files, *sys.argv[1:]]
    sys.exit(subprocess.call(["xvfb-run", "--auto-servernum", *tests], cwd=ROOT))


if __name__ == "__main__":
    main()
