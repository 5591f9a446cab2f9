import pytest
from hypothesis import given
from hypothesis import strategies as st

from moderator.dialogue.commands import phrasebook
from moderator.language import language
from moderator.speech.listening.wording import LIKE_WAKE_WORD, calls, command
from tests.support.hearing import PLAYERS

PIECES = [
    "moderator",
    "主持人",
    "next",
    "fix",
    "my guess is",
    "我猜",
    "确认",
    "Ben",
    "3",
    ",",
    "。",
]


def heard(text, code="en", within=0.0):
    tongue = language(code)
    attention = phrasebook(tongue, PLAYERS).attention()
    found = (command(call, attention, tongue) for call in calls(text, attention, tongue, within))
    return [each for each in found if each]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Moderator. Next", [("next", "")]),
        ("Okay moderator, next clue please", [("next clue", "")]),
        ("Moderator, fix seat 3.", [("fix seat three", "")]),
        ("Moderator, paws", [("pause", "")]),
        ("Moderator, my guess is Let It Be", [("my guess is", "Let It Be")]),
        ("Moderator", [("", "")]),
        ("Ask the moderator, next", []),
        ("Moderator next week is Ben", []),
        ("Moderate, confirm", []),
    ],
)
def test_commands_in_a_transcript(text, meant):
    assert heard(text) == meant


def test_commands_in_a_mandarin_transcript():
    assert heard("主持人，确认吧", "zh") == [("确认", "")]
    assert heard("主持人我猜是灯塔", "zh") == [("我猜是", "灯塔")]
    assert heard("这个主持人确认了", "zh") == []


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=8), st.booleans())
def test_any_text_gives_only_commands_that_were_listened_for(pieces, chinese):
    code = "zh" if chinese else "en"
    attention = phrasebook(language(code), PLAYERS).attention()
    for phrase, rest in heard(" ".join(pieces), code, LIKE_WAKE_WORD):
        assert phrase in (
            attention.openers if rest else ("", *attention.phrases, *attention.openers)
        )
