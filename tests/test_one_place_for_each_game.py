"""A game lives in its own folders. To prove it, tests/toy is laid over a copy of the source."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from moderator.dialogue.engine.script import Script
from moderator.games.catalogue import GAMES, game_named
from moderator.table.store import Store
from tests.support.forms import Forms
from tests.support.laptop import COMMAND, serving

ROOT = Path(__file__).parents[1]
MOST_FILES_THAT_NAME_A_GAME = 12


def test_few_shared_files_name_a_game():
    names = re.compile("|".join(GAMES), re.IGNORECASE)
    naming = [
        str(file.relative_to(ROOT))
        for file in (ROOT / "moderator").rglob("*")
        if file.suffix in (".py", ".html", ".js", ".css")
        and file.relative_to(ROOT).parts[:-1][2:3] not in [(game,) for game in GAMES]
        and names.search(f"{file.name} {file.read_text(encoding='utf-8')}")
    ]
    assert len(naming) <= MOST_FILES_THAT_NAME_A_GAME, naming


def test_an_unknown_game_is_taken_for_no_other():
    for look_up in (game_named, Script.of):
        with pytest.raises(KeyError):
            look_up("toy")


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("with-toy")
    for name in ("moderator", "prompts", "models"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copytree(ROOT / "tests" / "toy", folder, dirs_exist_ok=True)
    listing = folder / "moderator" / "games" / "catalogue.py"
    source = listing.read_text(encoding="utf-8")
    listing.write_text(re.sub(r"(?m)^(GAMES = .*)\)", r'\1, "toy")', source), encoding="utf-8")
    return folder


@pytest.fixture
def with_toy(copy, monkeypatch):
    monkeypatch.chdir(copy)
    monkeypatch.setenv("PYTHONPATH", f"{copy}{os.pathsep}{ROOT}")


def run(*arguments, lines=()):
    given = "".join(f"{json.dumps(line)}\n" for line in lines)
    return subprocess.check_output([*COMMAND, *arguments], input=given, encoding="utf-8")


def test_a_third_game_is_played_through_the_pipe_and_resumed(with_toy):
    said = [{"heard": "fox"}, {"heard": "Moderator, undo."}, {"typed": "tiger"}]
    played = run("play", "toy", "--players", "Ann, Bo", "--doubled", "--json", lines=said)
    opening, _, undone, last = map(json.loads, played.splitlines())
    assert opening["said"].startswith("Welcome to long words.")
    assert "Ann's word" in undone["said"] and undone["scores"] == {}
    assert (last["said"], last["player"]) == ("tiger scores 10. Bo, your word?", "Bo")
    ended = json.loads(run("resume", "--json", lines=[{"heard": "owl"}]).splitlines()[-1])
    assert (ended["awaits"], ended["scores"]) == ("over", {"Ann": 10, "Bo": 6})
    assert json.loads(run("export"))["game"] == "toy"


def test_a_third_game_is_played_on_the_pages(with_toy):
    with serving([*COMMAND, "--no-browser", "--port", "0"]) as link:
        host = Forms(link)
        assert "Every letter counts twice" in host.see().text
        assert host.post("start", game="chess", names="A, B, C, D, E") and not Store().games()
        assert host.post("start", game="toy", toy_way="laptop", names="Ann, Bo") is None
        room = Forms(link.partition("/host/")[0] + re.search(r'"(/room/.*?)"', host.see().text)[1])
        assert host.post("answer", text="tiger") is None
        assert "tiger scores 5." in room.see().text
        seat = Forms(host.url)
        assert seat.post("lend", seat=1) is None
        assert "Long words" in seat.see().text and "/seat/" in seat.url
        assert host.post("answer", text="owl") is None
        assert "Ann 5 and Bo 3" in host.see().text
        assert "Ann 5 and Bo 3" in Forms(f"{link}/games/1").see().text
        for page in ("games", "classroom", "kit"):
            assert "Long words" in Forms(f"{link}/{page}").see().text
