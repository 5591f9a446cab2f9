"""What a release stored opens whole, as that release itself read it.

tests/fixtures/releases/make.py made each archive with the release's own code. Never remake one.
"""

import json
import shutil
from dataclasses import asdict

import pytest

from moderator.decks.dealing.sets import load_set
from moderator.decks.word_lists.kept import kept_deck
from moderator.settings import load_settings
from moderator.sheets.files import export
from moderator.table.store import Store
from moderator.table.table import Table
from moderator.web.live.table_notes import TableNotes
from tests.support.commands import as_json
from tests.support.golden import FIXTURES
from tests.support.tables import Party


@pytest.fixture(params=["035c687", "f057b91"])
def expected(request, home):
    shutil.unpack_archive(FIXTURES / "releases" / f"{request.param}.zip", home)
    return json.loads((home / "expected.json").read_bytes())


def assert_holds(found, stored):
    """A later version may add fields, and changes none."""
    plain = json.loads(json.dumps(asdict(found)))
    assert known_part(plain, stored) == stored


def known_part(value, stored):
    if isinstance(stored, dict):
        return {key: known_part(value[key], stored[key]) for key in stored}
    if isinstance(stored, list):
        return [known_part(*pair) for pair in zip(value, stored, strict=True)]
    return value


def secrets(table, seat):
    own = table.view(seat).own
    if table.game.name == "cluesome":
        return [[[card.author, card.text] for card in own.hand], own.secret]
    return own and [own.target, own.clue]


def test_every_game_replays_to_the_same_record_and_can_go_on(expected):
    store = Store()
    for number, was in expected["games"].items():
        table = Table.claim(store, int(number))
        view = table.view()
        assert json.loads(export(table)) == was["sheet"], number
        assert view.phase == was["phase"], number
        assert [secrets(table, seat) for seat in view.seating.present] == was["secrets"], number
        assert Party(store=store, table=table).opening
        table.close()


def test_every_score_sheet_scores_the_same(expected, tmp_path):
    for number, was in expected["games"].items():
        (tmp_path / "sheet.json").write_text(json.dumps(was["sheet"]))
        result = as_json("score", tmp_path / "sheet.json")
        assert {key: result[key] for key in was["score"]} == was["score"], number


def test_settings_sets_lists_and_tables_open_whole(expected):
    assert_holds(load_settings(), expected["settings"])
    for printed in expected["sets"]:
        assert_holds(load_set(printed["code"]), printed)
    for kept in expected["lists"]:
        assert_holds(kept_deck(kept["name"]), kept)
    for number, note in expected["notes"].items():
        assert_holds(TableNotes()[int(number)], note)
