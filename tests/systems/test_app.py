"""Builds the app for Linux and, under Wine, for Windows, and uses each as a host would.

python3 scripts/test.py -m slow -s tests/systems/test_app.py
"""

import io
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import openpyxl
import psutil
import pytest

from moderator.settings import Settings
from tests.support import wine
from tests.support.forms import Forms
from tests.support.models import CACHE, model_path
from tests.support.sound_card import VirtualSoundCard, wait_until
from tests.support.spoken_turn import play_a_turn
from tests.support.terminal import NO_DEVICES

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
MODELS = ("vosk-small-en", "whisper-small", "piper-ljspeech")


@dataclass
class BuiltApp:
    folder: Path
    command: list[str]
    env: dict[str, str]
    home: Path
    # A stand-in for the browser notes each address here.
    opened: Path

    @contextmanager
    def double_clicked(self, devices=NO_DEVICES):
        """Gives the process, and the address that it opens."""
        self.opened.write_text("")
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        with subprocess.Popen(self.command, env=self.env | devices, cwd="/", **nowhere) as process:
            try:
                yield process, wait_until(self.opened.read_text, 120).strip()
            finally:
                process.terminate()


@pytest.fixture(scope="module", params=["linux", "windows"])
def built(request, tmp_path_factory):
    place = tmp_path_factory.mktemp("app")
    browser = place / "xdg-open"
    browser.write_text(f'#!/bin/sh\necho "$1" > {place}/opened\n')
    browser.chmod(0o755)
    build = ["scripts/build_app.py", "--models", *(model_path(each).name for each in MODELS)]
    if request.param == "linux":
        env = os.environ | {"MODERATOR_HOME": str(CACHE)}
        subprocess.run([sys.executable, *build, "--into", place], cwd=ROOT, env=env, check=True)
        user = place / "José 李明"
        home, env = user / ".local/share/moderator", {"HOME": str(user), "LANG": "C.UTF-8"}
        env |= {"PATH": str(place), "BROWSER": str(browser)}
    else:
        source, store = request.getfixturevalue("windows_source"), wine.windows_path(CACHE)
        run = wine.run(wine.PYTHON, *build, "--into", place, cwd=source, MODERATOR_HOME=store)
        assert run.returncode == 0, run.stdout[-3000:]
        wine.stop()
        user = wine.USER_FOLDER
        home = user / "AppData/Local/moderator"
        env = wine.environment(PATH=f"{place}:{os.defpath}")
    folder = user / "Desktop/Moderator"
    shutil.rmtree(folder, ignore_errors=True)
    folder.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(place / "Moderator", folder)
    command = [str(folder / "Moderator")]
    if request.param == "windows":
        command = ["wine", wine.windows_path(folder / "Moderator.exe")]
    return BuiltApp(folder, command, env | {"MODERATOR_OFFLINE": "1"}, home, place / "opened")


@pytest.fixture
def app(built, monkeypatch):
    shutil.rmtree(built.home, ignore_errors=True)
    monkeypatch.setenv("MODERATOR_HOME", str(built.home))
    yield built
    if built.command[0] == "wine":
        wine.stop()


def quit_from_the_page(process, link):
    Forms(link).post("quit")
    assert process.wait(60) == 0


def test_a_double_click_opens_the_start_page_and_a_second_finds_it(app):
    began = time.monotonic()
    with app.double_clicked() as (process, link):
        assert "What shall we play?" in Forms(link).see().text
        seconds = time.monotonic() - began
        with app.double_clicked() as (second, again):
            assert second.wait(60) == 0 and again == link
        quit_from_the_page(process, link)
    sizes = [(file, file.lstat().st_size / 10**6) for file in app.folder.rglob("*")]
    models = sum(size for file, size in sizes if "_data/models" in str(file))
    rest = sum(size for _, size in sizes) - models
    print(f"\n{rest:.0f} MB and {models:.0f} MB of models. First page in {seconds:.1f} s.")


def test_a_turn_by_voice_uses_nothing_of_the_checkout_or_of_python(app):
    Settings(speed=1.6).save()
    with VirtualSoundCard() as card, app.double_clicked(card.env) as (process, link):
        play_a_turn(link, card)
        used = [each.path for each in psutil.Process(process.pid).memory_maps()]
        foreign = (sys.prefix, sys.base_prefix, wine.PYTHON.parent, "/usr/lib/python")
        assert [path for path in used if path.startswith(tuple(map(str, foreign)))] == []
        ours = [path for path in used if any(x in path for x in ("python3", "portaudio", "vosk"))]
        assert ours and all(path.startswith(str(app.folder)) for path in ours), ours
        quit_from_the_page(process, link)


def test_it_reads_word_lists_and_starts_a_game_in_chinese(app):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [("Word", "Chinese"), ("kettle", "水壶"), ("pillow", "枕头"), ("dragon", "龍")]:
        book.active.append(row)
    book.save(saved)
    text = "".join(f"{word},{meaning}\n" for word, meaning in book.active.values)
    with app.double_clicked() as (process, link):
        for file in (("home.xlsx", saved.getvalue()), ("home.csv", text.encode("gb18030"))):
            lists = Forms(f"{link}/lists")
            assert lists.post("add", files={"file": file}) is None
            assert "3 words, in English" in lists.see().text
        host, names = Forms(link), "小明, 小红, 小刚, 丽丽, José"
        game = {"game": "cluesome", "cluesome_way": "paper", "language": "zh-Hans"}
        assert host.post("start", names=names, **game) is None
        assert "小红" in host.see().text
        quit_from_the_page(process, link)


def test_it_downloads_and_installs_a_model(app):
    """The pages do the same, but with a model six times the size."""
    command = [*app.command, "-P", "-m", "moderator", "models", "get", "whisper-tiny"]
    network = {k: v for k, v in os.environ.items() if k.startswith(("HF_", "SSL_", "REQUESTS_"))}
    run = subprocess.run(command, env=app.env | network, input=b"", capture_output=True)
    assert run.returncode == 0 and (app.home / "models/whisper-tiny/model.bin").exists(), run


def test_a_failure_to_start_is_shown(app):
    app.home.mkdir(parents=True)
    (app.home / "settings.json").write_text("{")
    with app.double_clicked() as (process, address):
        page = Forms(address).see().text
        assert process.wait(60) == 1
    assert "had to stop" in page and "settings.json" in page


def test_it_carries_a_licence_for_each_part(app):
    parts = {each.name.lower(): list(each.iterdir()) for each in app.folder.glob("licences/*/")}
    expected = {"moderator", "python", "pyinstaller", "vosk", "onnxruntime", "piper-tts", *MODELS}
    assert expected <= parts.keys()
    assert [name for name, texts in parts.items() if not texts] == []
