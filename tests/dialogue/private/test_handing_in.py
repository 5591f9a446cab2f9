"""What a player is offered for a dictated text, and when the earphones count as checked."""

import pytest

from moderator.dialogue.private import earphone_check
from moderator.dialogue.private.earphone_check import EarphoneCheck
from moderator.dialogue.private.questions import Questions
from moderator.language import language_named
from moderator.speech.events import Transcript


def about_dictated(kind, transcript, language):
    return Questions(language).about_dictated(kind, transcript)


@pytest.mark.parametrize(
    ("kind", "heard", "offered"),
    [
        ("clue", ["River.", "liver"], ["River", "liver"]),
        ("clue", ["a river"], ["river", "a river"]),
        ("clue", ["my clueless river", "my clue is river"], ["river"]),
        ("clue", ["R I V E R"], ["river", "R I V E R"]),
        ("clue", ["flower"], ["flower", "flour"]),
        ("clue", ["pass"], ["pass"]),
        ("guess", ["pass"], [""]),
        ("card", ["The Lion King"], ["The Lion King"]),
        ("card", ["my next card is The Lion King"], ["The Lion King"]),
    ],
)
def test_the_choices_for_dictated_words(kind, heard, offered):
    question = about_dictated(kind, Transcript(heard[0], tuple(heard[1:])), language_named())
    assert [choice.text for choice in question.choices] == offered


@pytest.mark.parametrize("heard", ["", "um"])
def test_no_words_draw_no_question(heard):
    assert about_dictated("clue", Transcript(heard), language_named()) is None


def test_words_that_sound_alike_are_told_apart_aloud():
    question = about_dictated("clue", Transcript("flower"), language_named())
    assert question.lines(language_named(), aloud=True) == [
        "I heard: flower: F, L, O, W, E, R.",
        "Press 1: That's right.",
        "Press 2: flour: F, L, O, U, R.",
        "Press 0 to try again.",
    ]


def test_in_chinese():
    question = about_dictated("clue", Transcript("我的提示是河流。"), language_named("zh"))
    assert question.choices[0].text == "河流"


def test_a_check_needs_the_harmless_word_and_holds_for_one_moment(monkeypatch):
    check = EarphoneCheck()
    assert not check.confirm("writing") and not check.renew("writing")
    check.greeting(language_named())
    assert check.confirm("writing") and check.renew("writing")
    assert not check.renew("comparing") and not check.confirm("comparing")
    monkeypatch.setattr(earphone_check, "IDLE_SECONDS", 0)
    assert check.renew("writing") and not check.renew("writing")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("a penguin", "penguin"), ("An egg!", "egg"), ("A Team", None), ("a long day", None)],
)
def test_an_article_before_one_word_is_asked_about(typed, offered):
    question = Questions(language_named()).about_typed(typed, spelling_help=False)
    assert (question and question.choices[0].text) == offered
