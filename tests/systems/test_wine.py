"""The source on Windows' own Python, for a user called José 李明.

python3 scripts/test.py -m slow tests/systems/test_wine.py
"""

import os
import shutil
import subprocess
import threading
from contextlib import suppress

import pytest

from moderator.settings import Settings
from tests.support import wine
from tests.support.models import link_models
from tests.support.sound_card import VirtualSoundCard, wait_until
from tests.support.spoken_turn import play_a_turn
from tests.systems.python_site import PythonSite

pytestmark = pytest.mark.slow
WITH_PYTHON = {"WINEPATH": wine.windows_path(wine.PYTHON.parent)}
# The others need a browser, a pseudo-terminal, eSpeak, PulseAudio or Linux's namespaces.
TESTS = """
    games table decks words dialogue test_prompts.py test_settings.py test_secrecy.py
    cli/test_double_click.py cli/test_games.py cli/test_score.py
    web/server/test_guard.py web/server/test_https.py web/test_secrecy.py
    speech/audio/test_audio_files.py
    speech/listening/test_ranking.py speech/listening/test_wake_words.py
    systems/test_stand_ins.py systems/on_windows.py
"""
TEST_TOOLS = "axe-playwright-python httpx hypothesis openpyxl playwright pyte pytest"
UNSEEN_LINES = """
import asyncio, ctypes, msvcrt, time
from moderator.cli.terminal.keyboard import Keyboard
from moderator.cli.terminal.screen import Screen

Screen()
keyboard, mode = Keyboard(), ctypes.c_ulong()
ctypes.windll.kernel32.GetConsoleMode(msvcrt.get_osfhandle(1), ctypes.byref(mode))
# Wine's console passes on no key until one has been waited for.
print("begin", flush=True)
msvcrt.getwch()
for turn in "12":
    with keyboard.unechoed():
        print("writer" + turn, flush=True)
        line = asyncio.run(keyboard.unseen_line())
        time.sleep(1)
    open("seen.txt", "a", encoding="utf-8").write(line + "|")
open("seen.txt", "a").write(f"escape codes: {bool(mode.value & 4)}")
"""


def launcher(source):
    return "cmd", "/c", wine.windows_path(source / "scripts/start-windows.bat")


@pytest.fixture(scope="module")
def python(windows_source):
    run = wine.run(*launcher(windows_source), "--piper", "--help", **WITH_PYTHON)
    assert run.returncode == 0 and "voice moderator" in run.stdout, run.stdout[-3000:]
    return windows_source / ".venv/Scripts/python.exe"


def test_the_launcher_gets_the_pinned_python_after_a_yes(windows_source, source):
    kept = wine.USER_FOLDER / "AppData/Local/moderator/python"
    shutil.rmtree(kept, ignore_errors=True)
    (source / "scripts/start.py").write_text("import sys; print('started with', sys.argv[1:])")
    archive = subprocess.check_output(["tar", "-cz", "-C", wine.FOLDER, "python"])
    tools = wine.windows_path(wine.download_tools())

    def launch(typed):
        return wine.run(*launcher(source), "demo", typed=typed, WINEPATH=tools).stdout

    with PythonSite(source, archive) as site:
        said = launch("\n")
        assert "python.org/downloads" in said and "没有下载" in said and not site.requests
        site.replies = {"first": b"<title>Sign in</title>"}
        assert "nothing was installed" in launch("y\n") and not kept.exists()
        site.replies["second"] = archive
        for typed in ("y\n", ""):
            assert "started with ['demo']" in launch(typed)
        assert len(site.requests) == 4
        pinned = (source / "scripts/python-downloads.txt").read_text().split("Windows ")[1]
        assert site.requests[-1] == f"/second/{pinned.split()[1]}"
    shutil.rmtree(kept)


def test_the_launcher_says_that_it_is_still_in_its_zip(windows_source, tmp_path):
    (tmp_path / "scripts").mkdir()
    shutil.copy(windows_source / "scripts/start-windows.bat", tmp_path / "scripts")
    assert "Extract All" in wine.run(*launcher(tmp_path), typed="\n", **WITH_PYTHON).stdout


def test_the_tests_that_need_no_linux(python, windows_source):
    assert wine.run(python, "-m", "pip", "install", "-q", *TEST_TOOLS.split()).returncode == 0
    tests = [f"tests/{each}" for each in TESTS.split()]
    run = wine.run(python, "-m", "pytest", "-q", "-rsf", "--tb=short", *tests, cwd=windows_source)
    print(run.stdout)
    assert run.returncode == 0


def test_a_hidden_clue_has_no_junk_and_is_not_left_for_the_next_writer(python, tmp_path):
    near, far = os.openpty()
    screen = bytearray()

    def read():
        with suppress(OSError):
            while data := os.read(near, 4096):
                screen.extend(data)

    command = ["wine", wine.windows_path(python), "-c", UNSEEN_LINES]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), far)
    with subprocess.Popen(command, env=wine.environment(), cwd=tmp_path, **streams) as process:
        os.close(far)
        threading.Thread(target=read, daemon=True).start()
        try:
            # With the left arrow, Delete and F1, and a word too many.
            for cue, keys in (
                (b"begin", "\r"),
                (b"writer1", "voi\x1b[Dl\x1b[3~à\x1bOP猫\rleft"),
                (b"writer2", "b\r"),
            ):
                wait_until(lambda cue=cue: cue in screen)
                os.write(near, keys.encode())
            process.wait(60)
        finally:
            process.kill()
            os.close(near)
    assert (tmp_path / "seen.txt").read_text() == "voilà猫|b|escape codes: True"
    assert b"voi" not in screen


def test_a_turn_by_voice(python, windows_source, monkeypatch):
    home = wine.USER_FOLDER / "AppData/Local/moderator"
    shutil.rmtree(home, ignore_errors=True)
    monkeypatch.setenv("MODERATOR_HOME", str(home))
    link_models(home, "both", "piper")
    Settings(speed=1.6).save()
    command = ["wine", *launcher(windows_source), "--no-browser", "--port", "0"]
    wine.stop()
    with (
        VirtualSoundCard() as card,
        subprocess.Popen(
            command,
            env=wine.environment(**WITH_PYTHON, **card.env),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ) as process,
    ):
        try:
            play_a_turn(next(x.strip() for x in process.stdout if x.startswith("http://")), card)
        finally:
            wine.stop()
            print(process.stdout.read())
    assert (home / "games/games.db").exists()
