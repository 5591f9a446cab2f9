import pytest

from moderator.dialogue.understanding.roster import Roster
from moderator.language import language_named
from moderator.words.names import alike_names, fitting_names

ENGLISH, CHINESE = language_named("en"), language_named("zh")
NAMES = [
    "Ann",
    "Bo",
    "Cy",
    "Priya",
    "José",
    "Mary Jane",
    "🎉 Lee 🎉",
    "小明",
    "Дмитрий",
    "🦊",
    "James",
]


def closest_name(texts, names, language):
    fitting = fitting_names(texts, names, language)
    return fitting[0] if len(fitting) == 1 else None


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("Anne.", "Ann"),
        ("bow", "Bo"),
        ("sigh", "Cy"),
        ("pre a", "Priya"),
        ("jose", "José"),
        ("Mary", "Mary Jane"),
        ("leigh", "🎉 Lee 🎉"),
        ("Xiao Ming", "小明"),
        ("dimitri", "Дмитрий"),
        ("fox", "🦊"),
        ("🦊", "🦊"),
        ("Ann's", "Ann"),
        ("It's Bo’s card.", "Bo"),
        ("this is from priya", "Priya"),
        ("James' card", "James"),
    ],
)
def test_a_name_is_known_by_sound_or_spelling(said, name):
    assert closest_name([said], NAMES, ENGLISH) == NAMES.index(name)


@pytest.mark.parametrize("texts", [[], [""], ["lighthouse"], ["what time is it"], ["?"]])
def test_other_talk_names_nobody(texts):
    assert closest_name(texts, NAMES, ENGLISH) is None


def test_a_near_tie_names_nobody():
    assert closest_name(["shawn"], ["Sean", "Shaun", "Bo"], ENGLISH) is None
    assert closest_name(["Sam"], ["Sam Lee", "Sam Roy"], ENGLISH) is None


def test_the_exact_name_wins_over_one_like_it():
    assert closest_name(["Dan"], ["Don", "Dan", "Dana"], ENGLISH) == 1


def test_a_later_offer_counts():
    assert closest_name(["korea", "priya"], NAMES, ENGLISH) == 3


@pytest.mark.parametrize(
    ("said", "place"), [("晓明", 0), ("是张伟的卡片", 1), ("脏伟", 1), ("苹果", None)]
)
def test_mandarin_names(said, place):
    assert closest_name([said], ["小明", "张伟", "小红"], CHINESE) == place


@pytest.mark.parametrize(
    ("said", "seat"), [("seat three", 2), ("Seat 2's card", 1), ("seat twenty", None), ("Bo", 1)]
)
def test_a_seat_works_wherever_a_name_does(said, seat):
    assert Roster.of(ENGLISH, NAMES, {}).fitting(said, True) == (() if seat is None else (seat,))


def test_names_that_sound_alike_are_found():
    names = ["Jon", "Catherine", "Bo", "John", "Kathryn", "Sam", "Sam 🎉", "Ed", "🦊", "🐱"]
    assert alike_names(names, ENGLISH) == [
        ("Jon", "John"),
        ("Catherine", "Kathryn"),
        ("Sam", "Sam 🎉"),
    ]
    assert alike_names(["小明", "晓明", "小红", "张伟"], CHINESE) == [("小明", "晓明")]


def test_an_ordinary_table_has_no_alike_names():
    assert alike_names(["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Lee"], ENGLISH) == []
