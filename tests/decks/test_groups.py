import pytest

from moderator.decks.classes.class_list import ClassList, Pupil
from moderator.decks.classes.groups import group_sizes, make_groups, unnamed_groups
from moderator.games.cluesome.rules import CLUESOME
from moderator.problem import Problem


def class_of(*runs):
    kinds = [kind for count, *kind in runs for _ in range(count)]
    return ClassList("7B.csv", tuple(Pupil(f"P{at}", *kind) for at, kind in enumerate(kinds)))


@pytest.mark.parametrize(
    ("players", "sizes"), [(4, [4]), (7, [7]), (8, [4, 4]), (13, [5, 4, 4]), (28, [6, 6, 6, 5, 5])]
)
def test_groups_are_as_even_as_can_be(players, sizes):
    assert group_sizes(players) == sizes


def test_everybody_guesses_in_any_class():
    for players in range(8, 601):
        sizes = group_sizes(players)
        assert sum(sizes) == players
        assert 4 <= min(sizes) <= max(sizes) <= 6


def test_cluesome_has_bigger_tables():
    assert group_sizes(15, game=CLUESOME.sizes) == [15]
    assert group_sizes(28, game=CLUESOME.sizes) == [10, 9, 9]


def test_the_number_of_groups_can_be_chosen():
    assert [group.size for group in unnamed_groups(28, "en", groups=4)] == [7] * 4
    assert [group.size for group in unnamed_groups(None, "en", groups=2)] == [6, 6]
    with pytest.raises(Problem, match="28 players cannot make 3 groups"):
        unnamed_groups(28, "en", groups=3)


def test_each_language_is_split_by_itself_in_the_lists_order():
    groups = make_groups(class_of((4, ""), (5, "zh-Hans"), (4, "en")), "en")
    assert [(group.language, group.size) for group in groups] == [
        ("en", 4),
        ("en", 4),
        ("zh-Hans", 5),
    ]
    assert groups[1].players == ("P9", "P10", "P11", "P12")


def test_the_teachers_own_groups_are_kept_unless_too_big():
    pupils = class_of((1, "zh-Hans", "Red"), (3, "", "red"), (9, "", "Blue"))
    assert [(group.name, group.language, group.size) for group in make_groups(pupils, "en")] == [
        ("Red", "zh-Hans", 4),
        ("Blue-1", "en", 5),
        ("Blue-2", "en", 4),
    ]


@pytest.mark.parametrize(
    ("runs", "cause"),
    [
        ([(6, "en"), (2, "zh-Hans")], "简体中文 are: P6, P7"),
        ([(3, "", "Red"), (4, "", "Blue")], '"Red" has only'),
        ([(2, "en", "Red"), (2, "zh-Hans", "Red")], "two languages"),
    ],
)
def test_a_group_that_cannot_play_is_named(runs, cause):
    with pytest.raises(Problem, match=f"7B.csv: .*{cause}"):
        make_groups(class_of(*runs), "en")
