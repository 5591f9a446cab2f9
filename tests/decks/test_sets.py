import json
import os
import random

import pytest

from moderator.decks.classes.groups import Group
from moderator.decks.dealing.deck import Deck
from moderator.decks.dealing.drawing import draw
from moderator.decks.dealing.sets import deal_sets, delete_set, load_set, make_sets, saved_sets
from moderator.games.duplicates.target import Target
from moderator.problem import Problem
from tests.support.commands import refusal


def deck_of(count):
    return Deck("mine.txt", "en", tuple(Target(f"word{number}") for number in range(count)))


def test_each_group_has_targets_of_its_own_in_its_language():
    sets = make_sets([Group("en"), Group("zh-Hans"), Group("en")])
    assert len({target.word for printed in sets for target in printed.targets}) == 24
    assert [{t.word.isascii() for t in each.targets} for each in sets] == [{True}, {False}, {True}]
    assert [target.number for target in sets[0].targets] == list(range(1, 9))


@pytest.mark.parametrize(("size", "rounds"), [(4, 6), (6, 6), (7, 7)])
def test_seven_players_get_a_seventh_card(size, rounds):
    (printed,) = make_sets([Group("en", size=size)])
    assert (printed.rounds, printed.spares) == (rounds, 2)


@pytest.mark.parametrize(("words", "spares"), [(12, [0, 0]), (14, [1, 1]), (15, [2, 1])])
def test_a_short_list_shares_out_its_spares(words, spares):
    sets = make_sets([Group("en")] * 2, [deck_of(words)])
    assert [printed.spares for printed in sets] == spares


def test_too_short_a_list_is_refused_and_nothing_is_saved(home):
    with pytest.raises(Problem, match=r"mine\.txt: 2 groups need 12 .* only 11"):
        make_sets([Group("en")] * 2, [deck_of(11)])
    assert not home.exists()


def test_a_set_comes_back_by_its_code_however_it_is_typed():
    (printed,) = make_sets([Group("zh-Hans", ("王芳", "Bo", "Cy", "Di"), 4, "Red")])
    assert load_set(f" {printed.code[:2].lower()}-{printed.code[2:]} ") == printed


def test_a_code_says_nothing_about_the_cards():
    deals = [deal_sets([Group("en")], rng=random.Random(1))[0] for _ in range(5)]
    assert len({printed.targets for printed in deals}) == 1
    assert len({printed.code for printed in deals}) > 1


def test_printed_targets_count_as_dealt():
    (printed,) = make_sets([Group("en")], [deck_of(14)])
    later = {target.word for target in draw(deck_of(14), 6)}
    assert not later & {target.word for target in printed.targets}


@pytest.mark.parametrize("code", ["A2A2", "", "../dealt", "A2" * 500])
def test_an_unknown_code_says_how_to_find_the_right_one(code):
    assert "kit --list" in refusal("kit", "--set", code or " ")


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ({"format": 2}, "newer"),
        ({"targets": []}, "damaged"),
        ({"players": "Ann"}, "damaged"),
        ({"language": "xx"}, "damaged"),
        ({"size": "6"}, "damaged"),
    ],
)
def test_a_bad_file_is_refused_and_does_not_hide_the_other_sets(home, change, key):
    bad, good = make_sets([Group("en")] * 2)
    file = home / "sets" / f"{bad.code}.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | change))
    with pytest.raises(Problem) as caught:
        load_set(bad.code)
    assert caught.value.key == f"kit.sets.{key}"
    assert saved_sets() == [good]


@pytest.mark.skipif(os.name != "posix", reason="needs permission bits")
def test_a_set_is_for_its_owner_only_and_can_be_deleted(home):
    (printed,) = make_sets([Group("en")])
    assert (home / "sets" / f"{printed.code}.json").stat().st_mode & 0o077 == 0
    delete_set(printed.code)
    assert saved_sets() == []
