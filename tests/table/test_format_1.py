"""What format 1 wrote, every later version must open. The fixtures are never regenerated."""

import json
import sqlite3
from contextlib import closing

import pytest

from moderator.table.store import Store
from moderator.table.table import Table
from tests.support.commands import as_json
from tests.support.golden import FIXTURES
from tests.support.tables import Party

FORMAT_1 = FIXTURES / "format-1"
SCORES = {"Ann": -1, "Bo": 0, "Cy": 0, "Di": -1, "Ed": 2, "Flo": 3, "Gus": 2, "Yan": 0}


@pytest.fixture
def store(home):
    (home / "games").mkdir(parents=True)
    with closing(sqlite3.connect(home / "games" / "games.db")) as database:
        database.executescript((FORMAT_1 / "games.sql").read_text(encoding="utf-8"))
    return Store()


def test_a_saved_game_of_cluesome_goes_on(store):
    party = Party(store=store, table=Table.claim(store, 1))
    assert dict(zip(party.view.seating.names, party.view.scores, strict=True)) == SCORES
    party.type(party.view.seating.names[party.view.authors[0]])
    assert party.view.phase == "clueing"


def test_a_saved_game_of_duplicates_goes_on(store):
    party = Party(store=store, table=Table.claim(store, 2))
    assert (party.view.score, party.view.number, party.view.phase) == (1, 4, "comparing")
    party.type("next")
    assert party.view.phase in ("screening", "guessing")


@pytest.mark.parametrize(("number", "game"), [(1, "cluesome"), (2, "duplicates")])
def test_a_saved_game_exports_the_sheet_that_it_did(store, number, game):
    sheet = json.loads((FORMAT_1 / f"{game}.json").read_bytes())
    assert as_json("export", number) == sheet


def test_the_sheets_score_as_they_did():
    assert as_json("score", FORMAT_1 / "cluesome.json")["scores"] == SCORES
    result = as_json("score", FORMAT_1 / "duplicates.json")
    assert [each["correct"] for each in result["rounds"]] == [False, True, False]
    assert (result["score"], result["rounds"][0]["invalid"]) == (1, ["Bo", "Cy"])
