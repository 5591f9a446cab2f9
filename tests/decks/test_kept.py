import json
import shutil
from pathlib import Path

import msgspec
import pytest

from moderator.decks.dealing.deck import pick
from moderator.decks.word_lists.kept import (
    WORD_LISTS,
    keep,
    keep_upload,
    kept_deck,
    kept_decks,
)
from moderator.decks.word_lists.word_list import read_word_list
from moderator.games.duplicates.target import Target
from moderator.problem import Problem

WORDS = "unit,word,synonyms\nOne,sofa,couch\nOne,sofa,\nTwo,kite,"


def test_a_list_is_kept_whole_until_it_is_deleted():
    keep(read_word_list("words.csv", WORDS), "Week 1/2: 家")
    deck = kept_deck("week 1/2: 家")
    assert (deck.name, deck.targets) == (
        "Week 1/2: 家",
        (Target("sofa", ("couch",)), Target("kite")),
    )
    assert "line 3: this target is already" in str(deck.warnings[0])
    assert pick(deck, ["two"]).targets == (Target("kite"),)
    WORD_LISTS.delete(deck.name)
    assert kept_decks() == []
    with pytest.raises(Problem, match="no kept list called"):
        kept_deck(deck.name)


def test_an_upload_never_replaces_other_words():
    for words in (b"cat", b"dog", b"cat"):
        keep_upload("words.txt", words)
    kept = [(deck.name, deck.targets[0].word) for deck in kept_decks()]
    assert kept == [("words.txt", "cat"), ("words.txt 2", "dog")]


@pytest.mark.parametrize(
    ("change", "cause"), [({"format": 2}, "newer version"), ({"targets": ["sofa"]}, "damaged")]
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(home, change, cause):
    keep(read_word_list("words.csv", WORDS), "Mine")
    (file,) = (home / "lists").iterdir()
    file.write_text(json.dumps(json.loads(file.read_bytes()) | change))
    assert kept_decks() == [] and file.exists()
    assert cause in str(WORD_LISTS.everything()[1][0]) and "sofa" not in str(
        WORD_LISTS.everything()[1][0]
    )


@pytest.mark.parametrize("name", [" ", "x" * 61])
def test_a_list_needs_a_short_name(name):
    with pytest.raises(Problem, match="at most 60"):
        keep(read_word_list("words.csv", WORDS), name)


def test_lists_that_the_last_release_kept_open_as_they_were_read_then(home):
    shutil.copytree(Path(__file__).parent / "samples" / "kept-by-1.0", home / "lists")
    for file in (home / "lists").iterdir():
        deck = kept_deck((stored := json.loads(file.read_bytes()))["name"])
        assert json.loads(msgspec.json.encode(deck.targets)) == stored["targets"]
        assert deck.by_topic == stored["units"]
        assert len([str(each) for each in deck.warnings]) == len(stored["warnings"]) > 0
    assert kept_deck("Three columns").targets[0] == Target("sofa", ("couch", "settee"), "sit")
