"""Model-written files in the shapes of real ones. Each stands for a kind."""

import json
from pathlib import Path

import pytest

from moderator.decks.classes.class_list import read_class_list
from moderator.decks.word_lists.word_list import read_word_list

FOLDER = Path(__file__).parent / "samples" / "kinds"
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes())
IN_DOUBT = {
    "slash-in-target.txt",
    "slash-variant.txt",
    "not-a-pupil.csv",
    "seating-plan.xlsx",
    "initials.txt",
}


@pytest.mark.parametrize("name", EXPECTED)
def test_each_kind_is_right_and_only_a_doubt_is_asked_about(name):
    content = (FOLDER / name).read_bytes()
    if EXPECTED[name]["kind"] == "class":
        read = read_class_list(name, content)
        items = read.names
    else:
        read = read_word_list(name, content)
        items = [card.word for card in read.targets]
        assert not any(card.equivalents for card in read.targets)
    assert sorted(items) == sorted(EXPECTED[name]["expect"])
    assert bool(read.questions) == (name in IN_DOUBT)
