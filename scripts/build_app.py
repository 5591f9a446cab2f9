#!/usr/bin/env python3
"""Build the app for this system: a folder that needs no Python. Needs the network."""

import argparse
import json
import os
import platform
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from checkout import ROOT, likely_cause
from launcher_messages import message
from suitable_python import objection
from system_packages import TO_BUILD, provide, tell

# An environment of its own, so that nothing else which is installed gets into the app.
WORK = ROOT / ".cache" / f"app-{sysconfig.get_platform()}"
PYTHON = WORK / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--models",
        nargs="*",
        metavar="NAME",
        help="put these speech models inside, or with no name the usual ones for every language",
    )
    parser.add_argument("--into", type=Path, default=ROOT / "dist", help="by default, dist")
    options = parser.parse_args()

    if objection():
        sys.exit(objection())
    if not provide(TO_BUILD):
        sys.exit("Then run this again.")
    if not PYTHON.exists():
        venv.create(WORK / "venv", with_pip=True)
    tell("Installing the libraries and PyInstaller.")
    pip = ["pip", "install", "--disable-pip-version-check", "--prefer-binary"]
    if not succeeds(*pip, f"{ROOT}[piper,app]"):
        sys.exit(message(likely_cause()))

    tell("Building. This takes a few minutes.")
    into = options.into.resolve()
    places = ["--distpath", str(into), "--workpath", str(WORK / "build")]
    recipe = [str(ROOT / "scripts/app/app.spec"), "--", json.dumps(options.models)]
    if not succeeds("PyInstaller", "--noconfirm", "--log-level=WARN", *places, *recipe):
        sys.exit("The app could not be built.")
    if sys.platform == "darwin":
        # pip takes the newest wheels that this Mac can run.
        macos, processor = platform.mac_ver()[0], platform.machine()
        tell(f"Pass it only to Macs with this processor ({processor}) and macOS {macos} or later.")
    tell(f"The app is {into / ('Moderator.app' if sys.platform == 'darwin' else 'Moderator')}")


def succeeds(module: str, *arguments: str) -> bool:
    # -I keeps the checkout off the import path: the app is made from the installed copy.
    return subprocess.call([PYTHON, "-I", "-X", "utf8", "-m", module, *arguments]) == 0


if __name__ == "__main__":
    main()
