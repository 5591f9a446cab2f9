import pytest
from hypothesis import given
from hypothesis import strategies as st

from moderator.language import language_named
from moderator.speech.listening.wake_words import addressed_texts

PIECES = ["moderator", "主持人", "next", "the", "我猜", "确认", "3", ",", "。"]


def addressed(text, code="en"):
    language = language_named(code)
    return addressed_texts(text, language.data("commands.wake_words"), language, ["next"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Moderator. Next", ["Next"]),
        ("Okay moderator, make me a sandwich.", ["make me a sandwich"]),
        ("A moderator, pause the game", ["pause the game"]),
        ("Moderator, is it my turn?", ["is it my turn"]),
        ("Moderator, Ed too. Moderator, confirm", ["Ed too", "confirm"]),
        ("Moderator, moderator, undo", ["undo"]),
        ("Moderator", [""]),
        ("Hey, moderator", [""]),
        ("That was hard. What's the score, moderator?", ["What's the score"]),
        ("Next moderator", ["Next"]),
        ("It never forgets moderator next", ["next"]),
    ],
)
def test_what_is_said_to_the_moderator(text, words):
    assert addressed(text) == words


@pytest.mark.parametrize(
    "text",
    [
        "Ask the moderator, next",
        "Moderator next week is Ben",
        "Moderator is a silly name",
        "A moderator helps when people argue",
        "I want to play moderator",
        "Who is moderator next",
        "I thought moderator meant something else",
        "Moderate, confirm",
        "The moderator's voice",
    ],
)
def test_talk_about_a_moderator(text):
    assert addressed(text) == []


def test_mandarin():
    assert addressed("主持人，确认吧", "zh") == ["确认吧"]
    assert addressed("主持人我猜是灯塔", "zh") == ["我猜是灯塔"]
    assert addressed("现在几分，主持人？", "zh") == ["现在几分"]
    assert addressed("好的主持人，准备好了", "zh") == ["准备好了"]
    assert addressed("主持人还有张伟", "zh") == ["还有张伟"]
    assert addressed("主持人还挺快的", "zh") == []
    assert addressed("轮到谁了主持人", "zh") == ["轮到谁了"]
    assert addressed("这个主持人确认了", "zh") == addressed("主持人说要等一下", "zh") == []


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=8), st.booleans())
def test_any_text_gives_only_its_own_words(pieces, chinese):
    text = " ".join(pieces)
    assert all(words in text for words in addressed(text, "zh" if chinese else "en"))
