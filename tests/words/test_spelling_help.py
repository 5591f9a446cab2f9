import pytest

from moderator.language import language_named
from moderator.words.spelling.help import Doubt, doubt

ENGLISH, CHINESE = language_named("en"), language_named("zh")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("nek", "neck"),
        ("jiraf", "giraffe"),
        ("fone", "phone"),
        ("sed", "said"),
        ("becos", "because"),
        ("Elefant", "Elephant"),
        ("dutterfly", "butterfly"),
        ("teef", "teeth"),
        ("gril", "girl"),
        ("londun", "London"),
        ("dont", "don't"),
        ("jiraf's long nek.", "giraffe's long neck"),
    ],
)
def test_a_misspelling_draws_the_word_first(typed, meant):
    found = doubt(typed, ENGLISH)
    assert (found.kind, found.alternatives[0]) == ("misspelled", meant)
    assert len(found.alternatives) <= 4
    assert found.question(ENGLISH) == f"Did you mean {meant}?"


@pytest.mark.parametrize(
    "typed",
    [
        *("neck", "colour", "color", "igloos", "harry potter", "pikachu", "Priya", "Kowalski"),
        *("DNA", "R2-D2", "café", "don’t", "Dr.", "U.S.A.", "1984", "", "🦒", "桥"),
        "nek " * 100,
    ],
)
def test_right_words_and_names_draw_nothing(typed):
    assert doubt(typed, ENGLISH) is None


def test_no_obscenity_is_offered():
    assert "shit" not in doubt("shitt", ENGLISH).alternatives


def test_a_stray_mark_is_questioned_without_spelling_help():
    assert doubt("nek", ENGLISH, misspellings=False) is None
    assert doubt("nek.", ENGLISH, misspellings=False) == Doubt("stray_mark", ("nek",))
    assert doubt("大象。", CHINESE) == Doubt("stray_mark", ("大象",))


def test_a_chinese_round_questions_a_text_without_chinese():
    for pinyin in ("daxiang", "dà xiàng", "da4xiang4"):
        assert doubt(pinyin, CHINESE).alternatives[0] == "大象"
    assert "绿" in doubt("lü", CHINESE).alternatives
    assert doubt("bridge", CHINESE).question(CHINESE) == "这里面没有汉字。还是这样交吗？"
    assert [doubt(text, CHINESE) for text in ("大象", "T恤", "007")] == [None] * 3


@pytest.mark.parametrize(
    "pair",
    [
        "fut foot",
        "buk book",
        "skul school",
        "bik bike",
        "fet feet",
        "apl apple",
        "chruk truck",
        "jup jump",
    ],
)
def test_a_word_is_found_as_a_child_sounds_it_out(pair):
    typed, meant = pair.split()
    assert meant in doubt(typed, ENGLISH).alternatives


@pytest.mark.parametrize("typed", ["river!", "river ?", "“river”", "(river)", "~river", "riv;er"])
def test_any_stray_mark_is_questioned(typed):
    assert doubt(typed, ENGLISH, misspellings=False) == Doubt("stray_mark", ("river",))


@pytest.mark.parametrize("typed", ["$100", "50%", "Mercury (planet)", "👍🏽", "rock 'n' roll"])
def test_a_mark_that_belongs_is_not(typed):
    assert doubt(typed, ENGLISH, misspellings=False) is None
