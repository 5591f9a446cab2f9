#!/usr/bin/env python3
"""Check that the last commit installs outside the checkout. Needs the network, and a few minutes.

It builds a wheel from the sdist, installs that and a git URL into new environments, uses both, and
resolves the dependencies for macOS and Windows.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

from checkout import ROOT

LARGEST_WHEEL_BYTES = 5 * 10**6
PLATFORMS = ("aarch64-apple-darwin", "x86_64-apple-darwin", "x86_64-pc-windows-msvc")
# Plain Python that is published only as source. Everything else must have a wheel.
SOURCE_ONLY = ("docopt", "srt")
PLAYERS = "Ann, Bo, Cy, Di, Ed"
# The first card of a game, as it would be typed.
TURN = "next next Ed next next kite bird pass confirm yes kite confirm next"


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
            for python in ("3.11", "3.13"):
                resolve(uv, platform, python, macos="13.0")
            # ONNX Runtime has nothing for 3.14 on an Intel Mac, or on macOS 13.
            if platform != "x86_64-apple-darwin":
                resolve(uv, platform, "3.14", macos="14.0")
        use(install("from-wheel", str(wheel)) / "moderator")
        use(install("from-git", f"git+{ROOT.as_uri()}") / "moderator")


def check_contents(wheel: Path) -> None:
    tracked = run("git", "-C", "clone", "ls-files", "moderator", "prompts").splitlines()
    with zipfile.ZipFile(wheel) as zipped:
        packed = {name.removeprefix("moderator/_data/") for name in zipped.namelist()}
    lacking = {*tracked, "models/catalogue.toml"} - packed
    expect(not lacking, " ".join(["the wheel has all the code and data", *sorted(lacking)]))
    size = wheel.stat().st_size
    expect(size < LARGEST_WHEEL_BYTES, f"the wheel is under 5 MB ({size / 10**6:.2f} MB)")


def resolve(uv: Path, platform: str, python: str, macos: str) -> None:
    os.environ["MACOSX_DEPLOYMENT_TARGET"] = macos
    options = ["--quiet", "--extra=piper", f"--python-version={python}", "--only-binary=:all:"]
    options += [f"--python-platform={platform}", *(f"--no-binary={each}" for each in SOURCE_ONLY)]
    pins = run(uv, "pip", "compile", *options, "clone/pyproject.toml").split()
    vosk = [pin for pin in pins if pin.startswith("vosk==")]
    expect(bool(vosk), f"the dependencies resolve for {platform}, Python {python} {vosk}")


def install(name: str, requirement: str) -> Path:
    run(sys.executable, "-m", "venv", name)
    programs = Path(name, "Scripts" if os.name == "nt" else "bin").resolve()
    run(programs / "python", "-m", "pip", "install", "--quiet", requirement)
    return programs


def use(moderator: Path) -> None:
    where = moderator.parents[1].name
    expect("whisper-small" in run(moderator, "models", "list"), f"{where}: lists the catalogue")
    play = "play", "cluesome", "--players", PLAYERS, "--read-back"
    run(moderator, *play, typed=TURN.replace(" ", "\n"))
    run(moderator, "export", "--output", "sheet.json")
    scores = json.loads(run(moderator, "score", "--json", "sheet.json"))["scores"]
    expect(scores["Ann"] == 2, f"{where}: plays a turn, exports it and scores it")
    run(moderator, "kit", "--language", "zh", "--output", "kit.html")
    expect("目标词" in Path("kit.html").read_text("utf-8"), f"{where}: prints a Chinese kit")
    expect(serves_pages(moderator), f"{where}: serves the host's page and all that it loads")
    expect(" win" in run(moderator, "demo").splitlines()[-1], f"{where}: plays the demo")


def serves_pages(moderator: Path) -> bool:
    fetch = build_opener(ProxyHandler({})).open
    command: list[str | Path] = [moderator, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            link = next(url for line in server.stdout or () for url in re.findall(r"http\S+", line))
            parts = re.findall(r'"(/static/[^"]+)"', fetch(link).read().decode())
            return bool(parts) and all(fetch(urljoin(link, part)).read() for part in parts)
        finally:
            server.terminate()


def run(*command: str | Path, typed: str = "") -> str:
    return subprocess.check_output(command, input=typed, encoding="utf-8")


def expect(holds: bool, claim: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"passed: {claim}", flush=True)


if __name__ == "__main__":
    main()
