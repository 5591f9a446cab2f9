#!/usr/bin/env python3
"""Check that the last commit installs outside the checkout. Needs the network, and a few minutes.

It builds a wheel from the sdist, installs that and a git URL into new environments, uses both, and
resolves the dependencies for macOS and Windows.
"""

import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from checkout import ROOT

LARGEST_WHEEL_BYTES = 5 * 10**6
PLATFORMS = ("aarch64-apple-darwin", "x86_64-apple-darwin", "x86_64-pc-windows-msvc")
# Plain Python that is published only as source. Everything else must have a wheel.
SOURCE_ONLY = ("docopt", "srt")
SHEET = {
    "format": 1,
    "game": "duplicates",
    "players": ["Ann", "Bo", "Cy", "Di"],
    "rounds": [
        {
            "guesser": "Ann",
            "target": "kite",
            "clues": {"Bo": "wind", "Cy": "wind", "Di": "string"},
            "guess": "kite",
        }
    ],
}


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ |= {"MODERATOR_HOME": str(folder / "home"), "MODERATOR_OFFLINE": "1"}
        os.chdir(folder)
        run("git", "clone", "--quiet", ROOT, "clone")
        uv = install("tools", "uv") / "uv"
        run(uv, "build", "--quiet", "--out-dir", "dist", "clone")
        (wheel,) = Path("dist").glob("*.whl")
        check_contents(wheel)
        for platform in PLATFORMS:
            resolve(uv, platform)
        use(install("from-wheel", str(wheel)) / "moderator")
        use(install("from-git", f"git+{ROOT.as_uri()}") / "moderator")


def check_contents(wheel: Path) -> None:
    tracked = run("git", "-C", "clone", "ls-files", "moderator", "prompts").splitlines()
    with zipfile.ZipFile(wheel) as zipped:
        packed = {name.removeprefix("moderator/_data/") for name in zipped.namelist()}
    lacking = {*tracked, "models/catalogue.toml"} - packed
    expect(not lacking, f"the wheel has all the code and data {sorted(lacking) or ''}")
    size = wheel.stat().st_size
    expect(size < LARGEST_WHEEL_BYTES, f"the wheel is under 5 MB ({size / 10**6:.2f} MB)")


def resolve(uv: Path, platform: str) -> None:
    options = ["--quiet", "--extra=piper", "--python-version=3.11", "--only-binary=:all:"]
    options += [f"--python-platform={platform}", *(f"--no-binary={each}" for each in SOURCE_ONLY)]
    pins = run(uv, "pip", "compile", *options, "clone/pyproject.toml").split()
    vosk = [pin for pin in pins if pin.startswith("vosk==")]
    expect(bool(vosk), f"the dependencies resolve for {platform} {vosk}")


def install(name: str, requirement: str) -> Path:
    run(sys.executable, "-m", "venv", name)
    programs = Path(name, "Scripts" if os.name == "nt" else "bin").resolve()
    run(programs / "python", "-m", "pip", "install", "--quiet", requirement)
    return programs


def use(moderator: Path) -> None:
    where = moderator.parents[1].name
    expect("whisper-small" in run(moderator, "models", "list"), f"{where}: lists the catalogue")
    Path("sheet.json").write_text(json.dumps(SHEET), encoding="utf-8")
    score = json.loads(run(moderator, "score", "--json", "sheet.json"))["score"]
    expect(score == 1, f"{where}: scores a sheet")
    expect(bool(run(moderator, "demo").strip()), f"{where}: plays the demo")


def run(*command: str | Path) -> str:
    return subprocess.check_output(command, stdin=subprocess.DEVNULL, encoding="utf-8")


def expect(holds: bool, claim: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"passed: {claim}", flush=True)


if __name__ == "__main__":
    main()
