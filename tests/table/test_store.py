"""Nothing confirmed is lost, whatever happens to the process, the disk or the file."""

import os
import random
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from moderator.games.cluesome.moves import PassCards
from moderator.games.duplicates import moves
from moderator.problem import Problem
from moderator.sheets.files import export
from moderator.table import table as tables
from moderator.table.listing import listing
from moderator.table.store import Store
from moderator.table.table import Table
from tests.support.commands import as_json, printed, refusal
from tests.support.offline import SmallDisk
from tests.support.tables import BO, Party, cluesome_setup, duplicates_setup
from tests.support.terminal import Terminal

ROOT = Path(__file__).parents[2]
MODERATOR = (sys.executable, "-m", "moderator")
PLAY = ("play", "cluesome", "--players", "Ann, Bo, Cy, Di, Ed", "--timer", "0")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and permissions")


@pytest.fixture
def saved():
    """The file of a closed store, with one game in which Bo has written a clue."""
    party = Party(duplicates_setup())
    party.type("next")
    party.submit(moves.WriteClue(1, BO, "petal"))
    party.submit(moves.WriteClue(1, BO, "garden"))
    party.table.close()
    party.store.close()
    return party.store.file


def tamper(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(statement)


@posix_only
def test_random_kills_lose_no_announced_move_and_double_none():
    command = [sys.executable, "-m", "benchmarks.kills", "12"]
    assert " 12 kills\n" in subprocess.check_output(command, cwd=ROOT, text=True, timeout=120)


def test_on_a_full_disk_a_move_is_refused_and_can_be_made_again(home):
    with SmallDisk(home) as disk:
        with Terminal(*PLAY, inside=disk.inside()) as terminal:
            terminal.expect("Now write")
            terminal.type("next\rnext\rEd\rnext", then="Bo?")
            disk.fill()
            assert "Bo: flour" not in terminal.type("flour", then="The disk is full")
            terminal.type("/undo", then="The disk is full")
            terminal.type("/slower", then="Slower")
            disk.free()
            terminal.type("flour\rrose\rdaisy", then="Who got it, Ann?")
        disk.fill()
        sheet = subprocess.check_output(disk.inside(*MODERATOR, "export"), text=True)
    assert sheet.count('"flour"') == 1


def test_on_a_read_only_disk_a_game_can_be_exported_but_not_played(home, saved):
    content = saved.read_bytes()
    with SmallDisk(home) as disk:
        subprocess.run(disk.inside("install", "-D", "/dev/stdin", saved), input=content, check=True)
        disk.lock()
        assert b'"Ann"' in subprocess.check_output(disk.inside(*MODERATOR, "export"))
        resumed = subprocess.run(disk.inside(*MODERATOR, "resume"), capture_output=True, text=True)
    assert resumed.returncode == 1
    assert "this is read-only" in resumed.stderr


def test_a_store_that_turns_read_only_refuses_moves_until_it_is_writable():
    party = Party(cluesome_setup())
    party.type("next")
    before = party.view
    party.store._db.execute("PRAGMA query_only = ON")
    for line in ("next", "undo"):
        assert "read-only" in party.type(line)
        assert party.view == before
    party.store._db.execute("PRAGMA query_only = OFF")
    party.type("next")
    assert party.resumed().view.phase == "choosing"


def test_a_store_that_another_program_holds_says_so():
    party = Party(cluesome_setup())
    party.store._db.execute("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(party.store.file)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "another program" in party.type("next")
    party.type("next")
    assert party.view.phase == "passing"


def test_a_home_that_is_not_a_folder_is_named(home):
    home.write_text("")
    assert str(home) in refusal("games")


@pytest.mark.parametrize("command", [("games",), ("export",), ("resume",), PLAY])
@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda file: tamper(file, "PRAGMA user_version = 4"), "newer version"),
        (lambda file: tamper(file, "PRAGMA user_version = 0"), "damaged"),
        (lambda file: file.write_bytes(b"a shopping list\n" * 100), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:5000]), "damaged"),
    ],
    ids=["newer", "foreign", "overwritten", "cut off"],
)
def test_a_damaged_or_newer_database_is_named_and_never_written(saved, harm, cause, command):
    harm(saved)
    before, message = saved.read_bytes(), refusal(*command)
    assert str(saved) in message and cause in message
    assert saved.read_bytes() == before


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM moves WHERE place = 2",
        "UPDATE moves SET kind = 'Dance' WHERE place = 2",
        "UPDATE moves SET fields = substr(fields, 5)",
        "UPDATE moves SET fields = replace(fields, '\"seat\":1', '\"seat\":99')",
        "UPDATE games SET setup = replace(setup, '\"en\"', '\"xx\"')",
        "UPDATE games SET setup = '[]', played = 1e99",
    ],
)
def test_one_damaged_game_spoils_no_other_and_can_be_deleted(saved, statement):
    tamper(saved, statement)
    Party(cluesome_setup()).type("next")
    assert refusal("resume", 1).endswith("game 1 is damaged, and has been left as it is.")
    assert as_json("export", 2)["game"] == "cluesome"
    assert len(printed("games").splitlines()) == 2
    printed("games", "--delete", 1)


def test_flipped_bytes_get_a_message_that_quotes_no_secret(saved):
    whole, rng, refused = saved.read_bytes(), random.Random(1), 0
    used = [place for place, byte in enumerate(whole) if byte]
    for _ in range(300):
        content = bytearray(whole)
        for place in rng.sample(used, rng.choice([1, 1, 5])):
            content[place] = rng.randrange(256)
        saved.write_bytes(content)
        try:
            with closing(Store()) as store:
                listing(store)
                export(Table(store, store.game()))
        except Problem as problem:
            refused += 1
            assert not any(secret in str(problem) for secret in ("flower", "petal", "garden"))
    assert refused > 100


def test_a_second_copy_cannot_play_or_delete_an_open_game_but_can_export_it():
    party = Party(cluesome_setup())
    resumed = subprocess.run([*MODERATOR, "resume"], capture_output=True, text=True)
    assert "Game 1 is open in another copy" in resumed.stderr
    assert "open in another copy" in refusal("games", "--delete", 1)
    assert as_json("export")["players"][0] == "Ann"
    assert Party(cluesome_setup()).table.number == 2
    party.type("next")
    assert party.resumed().view.phase == "passing"


@posix_only
def test_only_the_owner_can_read_what_is_kept(home, tmp_path):
    usual = os.umask(0)
    try:
        Party(cluesome_setup()).type("next", "slower")
        printed("kit", "--output", tmp_path / "kit.html")
    finally:
        os.umask(usual)
    kept = [*home.rglob("*"), tmp_path / "kit.html"]
    assert {"games.db", "settings.json", "dealt.json", "sets"} <= {path.name for path in kept}
    assert [path for path in kept if path.stat().st_mode & 0o077] == []


@posix_only
def test_a_copy_from_a_backup_is_made_private_again(saved):
    saved.chmod(0o644)
    Store().close()
    assert saved.stat().st_mode & 0o777 == 0o600


def test_a_deleted_game_leaves_no_trace_and_its_number_is_not_used_again(saved, home):
    with closing(Store()) as store:
        store.set_token(1, "host", "a-private-link")
    assert printed("games", "--delete", 1) == "Game 1 is deleted.\n"
    assert [path.name for path in saved.parent.iterdir()] == ["games.db"]
    assert not any(text in saved.read_bytes() for text in (b"Ann", b"petal", b"private-link"))
    assert "no game 1" in refusal("games", "--delete", 1)
    assert Party(cluesome_setup()).table.number == 2


def test_a_game_past_the_most_moves_is_refused(monkeypatch):
    monkeypatch.setattr(tables, "MOST_MOVES", 1)
    party = Party(cluesome_setup())
    party.submit(PassCards())
    assert "at most 1 moves" in party.type("next")


def test_outside_the_tests_a_save_waits_for_the_disk(monkeypatch, tmp_path):
    monkeypatch.undo()
    with closing(Store(tmp_path / "games.db")) as store:
        asked = (store._db.execute(f"PRAGMA {name}") for name in ("synchronous", "fullfsync"))
        assert [each.fetchone() for each in asked] == [(3,), (1,)]
