"""`moderator score` and `export`, which other programs rely on."""

import copy
import json
import random

import pytest

from moderator.cli.commands.score import score_sheet
from moderator.problem import Problem
from tests.support.commands import as_json, printed, refusal
from tests.support.golden import FIXTURES
from tests.support.tables import Party, cluesome_setup

CLUESOME = """{"format": 1, "game": "cluesome",
 "players": ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"], "rules": {"half_succeeds": false},
 "turns": [{"cluer": "Ann", "cards": [{"author": "Gus", "answer": "New York City", "clues": [
   {"guesses": {"Bo": "Albany", "Cy": "new york city", "Di": "New York", "Ed": null,
                "Flo": "Paris"}}]}]}]}"""
DUPLICATES = """{"format": 1, "game": "duplicates", "players": ["Ann", "Bo", "Cy", "Di", "Ed"],
 "language": "en", "rounds": [{"guesser": "Ann", "target": "bridge", "equivalents": [],
   "clues": {"Bo": "river", "Cy": "River ", "Di": "crossing", "Ed": "span"},
   "guess": "bridge"}]}"""
NOBODY = dict.fromkeys(["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"], 0)


@pytest.fixture
def sheet(tmp_path):
    def write(text, *edits, encoding="utf-8"):
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in text
            text = text.replace(old, new, 1)
        (file := tmp_path / "sheet.json").write_text(text, encoding=encoding)
        return file

    return write


def test_a_cluesome_sheet_gives_scores_and_near_misses(sheet):
    assert as_json("score", sheet(CLUESOME)) == {
        "scores": NOBODY | {"Ann": 2, "Cy": 1},
        "near_misses": [{"player": "Di", "guess": "New York", "answer": "New York City"}],
    }
    assert printed("score", sheet(CLUESOME, "cluesome", "Cluesome")).startswith("Ann: 2\nCy: 1\n")


def test_a_duplicates_sheet_says_what_became_of_each_slip(sheet):
    slips = {"shown": ["Di", "Ed"], "cancelled": ["Bo", "Cy"], "invalid": [], "absent": []}
    result = as_json("score", sheet(DUPLICATES))
    assert result == {"score": 1, "rounds": [slips | {"correct": True}]}


def test_an_unrevealed_card_costs_its_clue_and_suggests_nothing(sheet):
    result = as_json("score", sheet(CLUESOME, '"New York City"', "null"))
    assert result == {"scores": NOBODY | {"Ann": -1}, "near_misses": []}


def test_a_fragment_is_no_near_miss(sheet):
    edits = ("New York City", "caterpillar", "new york city", "Caterpillar", "New York", "cat")
    assert as_json("score", sheet(CLUESOME, *edits))["near_misses"] == []


def test_a_writer_with_no_entry_is_absent_and_an_empty_slip_is_invalid(sheet):
    edited = sheet(DUPLICATES, '"Bo": "river", ', "", "span", "", '"guess": "bridge"', '"x": 1')
    (result,) = as_json("score", edited)["rounds"]
    assert (result["absent"], result["invalid"], result["correct"]) == (["Bo"], ["Ed"], False)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_chinese_sheet_is_read_as_an_editor_saved_it(sheet, encoding):
    edits = (
        '"en"',
        '"zh"',
        "bridge",
        "桥",
        "bridge",
        "桥",
        "crossing",
        "大桥",
        "span",
        "一二三四五六七",
    )
    (result,) = as_json("score", sheet(DUPLICATES, *edits, encoding=encoding))["rounds"]
    assert (result["invalid"], result["correct"]) == (["Di", "Ed"], True)


@pytest.mark.parametrize(
    ("text", "old", "new", "cause"),
    [
        (CLUESOME, CLUESOME, " ", "it is empty"),
        (CLUESOME, CLUESOME, "[" * 100_000, "not a score sheet"),
        (CLUESOME, '"Paris"', '"Paris",', "not valid JSON at line 5"),
        (CLUESOME, '"format": 1', '"format": 2', "its format is 2"),
        (CLUESOME, '"cluesome"', '"chess"', 'its game is "chess"'),
        (CLUESOME, '"cluesome"', '"duplicates"', 'Is it "rounds"?'),
        (CLUESOME, '"answer"', '"anwser"', 'Is it "answer"?'),
        (CLUESOME, '"Bo", "Cy"', '"Bo", "bo "', "Two players are called bo"),
        (CLUESOME, '"Bo": ', '"Bob": ', '"Bob" is not one of the players'),
        (CLUESOME, '"Bo": ', '"Cy": ', 'the key "Cy" is given twice'),
        (CLUESOME, '"Bo": ', '"Gus": ', "Gus has a guess but sits this card out"),
        (CLUESOME, '"author": "Gus"', '"author": "Ann"', "both the cluer and the author"),
        (CLUESOME, '"author": "Gus", ', "", "turns[0].cards[0].author is missing"),
        (CLUESOME, "false", '"no"', "rules.half_succeeds should be true or false"),
        (CLUESOME, '"Albany"', "1984", "text in quotation marks"),
        (CLUESOME, "Albany", "a" * 201, "over 200 characters"),
        (CLUESOME, '"Paris"}}', '"Paris"}}, {}', "no clue can follow"),
        (CLUESOME, '"Paris"}}]}', '"Paris"}}]}, {"author": "Bo"}', "turn had already ended"),
        (DUPLICATES, '"Bo": ', '"Ann": ', "Ann is the guesser"),
        (DUPLICATES, '"target": "bridge"', '"target": null', "the target is missing"),
        (DUPLICATES, '"en"', '"Klingon"', "no language called Klingon"),
        (DUPLICATES, ', "Di", "Ed"]', "]", "4 to 7 players"),
        (DUPLICATES, "[]", '"overpass"', "should be a list"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_sheet_gets_one_message_with_the_file_and_the_cause(sheet, text, old, new, cause):
    file = sheet(text, old, new)
    message = refusal("score", file, "--json")
    assert message.startswith(f"{file}: ") and cause in message


def test_a_file_that_is_missing_a_folder_or_huge_is_named(sheet, tmp_path):
    assert "nothing.json: it cannot be read" in refusal("score", tmp_path / "nothing.json")
    assert "cannot be read" in refusal("score", tmp_path)
    assert "larger than 10 MB" in refusal("score", sheet(" " * 10_000_001))


def mangled(value, rng):
    """With one part replaced, dropped or repeated."""
    if not isinstance(value, dict | list) or not value or rng.random() < 0.05:
        odd = [None, True, -1, 2, 1.5, 10**30, "", " ", "Ann", "Yan", "\ud83d", "Bo\ud83d", "\x1b"]
        return rng.choice([*odd, "9" * 200, [], {}, [[]], ["Bo"], {"Bo": None}, [{}]])
    value = copy.copy(value)
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    key = next((each for each in ("turns", "rounds") if each in value and rng.random() < 0.8), key)
    if rng.random() < 0.9:
        value[key] = mangled(value[key], rng)
    elif isinstance(value, list) and rng.random() < 0.5:
        value.append(value[key])
    else:
        del value[key]
    return value


@pytest.mark.parametrize("game", ["cluesome", "duplicates"])
def test_any_mangled_sheet_is_scored_or_refused_in_words(sheet, game, runs=400):
    whole = json.loads((FIXTURES / "format-1" / f"{game}.json").read_bytes())
    rng, refused = random.Random(1), 0
    for _ in range(runs):
        try:
            result, _ = score_sheet(sheet(json.dumps(mangled(mangled(whole, rng), rng))))
            assert json.dumps(result, ensure_ascii=False).encode()
        except Problem as problem:
            refused += str(problem).encode().count(b"sheet.json: ")
    assert 0 < refused < runs


def test_export_writes_the_last_game_to_a_file_that_scores(tmp_path):
    assert refusal("export") == "There is no saved game yet."
    party = Party(cluesome_setup())
    party.type("next", "next", "Gus", "next")
    printed("export", "--output", tmp_path / "out.json")
    assert as_json("score", tmp_path / "out.json")["scores"] == NOBODY | {"Ann": -1}
    assert "cannot be written" in refusal("export", "--output", tmp_path / "no" / "out.json")
    assert "no game 99999999999999999999" in refusal("export", 10**20 - 1)
