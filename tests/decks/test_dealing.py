import json
import os
import random

import pytest

from moderator.decks.dealing.deck import Deck
from moderator.decks.dealing.drawing import draw, mark_dealt
from moderator.games.duplicates.target import Target

WORDS = [f"Word{letter}" for letter in "abcdefghijkl"]


def deck_of(words, language="en"):
    return Deck("test", language, tuple(map(Target, words)))


def play(deck, rounds, seed=0):
    words = [target.word for target in draw(deck, rounds, random.Random(seed))]
    for word in words:
        mark_dealt(deck.language, word)
    return words


def test_no_target_comes_back_until_the_deck_is_used_up_time_after_time():
    for lap in range(3):
        dealt = [word for game in range(4) for word in play(deck_of(WORDS), 3, lap + game)]
        assert sorted(dealt) == WORDS


def test_a_used_up_deck_does_not_start_again_with_the_last_game():
    play(deck_of(WORDS), 6)
    last = play(deck_of(WORDS), 6)
    assert not set(last) & set(play(deck_of(WORDS), 6, seed=1))


def test_the_last_unused_targets_come_first():
    used = play(deck_of(WORDS), 10)
    assert set(play(deck_of(WORDS), 6)[:2]) == set(WORDS) - set(used)


def test_a_word_dealt_from_one_list_is_used_in_another():
    mark_dealt("en", "APPLE")
    assert [target.word for target in draw(deck_of(["apple", "pear"]), 2)] == ["pear", "apple"]


def test_drawing_marks_nothing_and_never_repeats_a_card(home):
    assert sorted(target.word for target in draw(deck_of(WORDS), 99)) == WORDS
    assert not home.exists()


@pytest.mark.parametrize(
    ("language", "words"), [("en", ["Bridge", "苹果", "pear"]), ("zh-Hans", ["桥", "pear", "T恤"])]
)
def test_the_rules_word_and_other_languages_are_never_dealt(language, words):
    assert play(deck_of(words, language), 3) == words[-1:]


@pytest.mark.skipif(os.name != "posix", reason="needs permission bits")
def test_the_history_is_for_its_owner_only(home):
    mark_dealt("en", "apple")
    assert (home / "dealt.json").stat().st_mode & 0o077 == 0


def test_a_history_that_cannot_be_written_stops_nothing(home):
    home.write_text("a file where the folder should be")
    assert len(play(deck_of(WORDS), 6)) == 6


@pytest.mark.parametrize("damage", ["", "[1]", '{"format": 1, "dealt": {"en": 3}}', "[" * 9999])
def test_a_damaged_history_starts_afresh(home, damage):
    home.mkdir()
    (home / "dealt.json").write_text(damage)
    (word,) = play(deck_of(WORDS), 1)
    stored = json.loads((home / "dealt.json").read_text())
    assert stored == {"format": 1, "dealt": {"en": [word.lower()]}}


def test_a_newer_history_is_left_alone(home):
    home.mkdir()
    (home / "dealt.json").write_text('{"format": 2}')
    assert len(play(deck_of(WORDS), 6)) == 6
    assert (home / "dealt.json").read_text() == '{"format": 2}'
