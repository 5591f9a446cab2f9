"""Commands in traditional characters, or in a recogniser's wrong ones. Guesses stay as they are."""

import pytest

from moderator.dialogue.understanding.commands import Command, phrasebook
from moderator.language import language_named
from moderator.speech.events import Transcript

CHINESE = language_named("zh")
BOOK = phrasebook(CHINESE, ("赵东", "陳麗", "小明"))


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("停筆", Command("pens down")),
        ("確認", Command("confirm")),
        ("修改趙東", Command("fix", seat=0)),
        ("修改陈丽", Command("fix", seat=1)),
        ("修改三號", Command("fix", seat=2)),
        ("選第兩個", Command("option", number=2)),
        ("我猜是燈塔", Command("guess", text="燈塔")),
    ],
)
def test_a_usual_command(line, meant):
    assert BOOK.typed(line) == meant


def test_an_everyday_wording_leaves_the_guess_alone():
    meant = BOOK.meanings(Transcript("趙東寫的是餃子"), spoken=False)[0]
    assert (meant.name, meant.seat, meant.text) == ("fix", 0, "餃子")
    assert BOOK.roster.seats_in("是陈丽，不是趙東") == (1, 0)


def test_names_that_differ_only_in_their_script_are_told_apart():
    roster = phrasebook(CHINESE, ("赵东", "趙東")).roster
    assert roster.fitting("趙東", spoken=False) == roster.seats_in("趙東也對") == (1,)


@pytest.mark.parametrize(("heard", "meant"), [("我们歇好了", "next"), ("在硕一边", "repeat")])
def test_a_spoken_wording_is_known_by_its_sound_and_a_typed_one_is_not(heard, meant):
    assert BOOK.in_any_step(Transcript(heard)).name == meant
    assert not BOOK.meanings(Transcript(heard), spoken=False)


@pytest.mark.parametrize("heard", ["锅", "澳洲", "我们去喝茶"])
def test_other_words_do_not_sound_like_a_command(heard):
    assert not BOOK.meanings(Transcript(heard), spoken=True)
