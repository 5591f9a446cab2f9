import pytest
from hypothesis import given
from hypothesis import strategies as st

from moderator.games.text import equal, tidy, written_form


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("New York", "new york"),
        ("\u3000river\u00a0", "river"),
        ("new  \t york", "new york"),
        ("caf\u00e9", "cafe\u0301"),
        ("caf\u00e9", "cafe\u200b\u0301"),
        ("ri\u200bver\ufeff", "river"),
        ("o’clock", "o'clock"),
        ("Ｒ２Ｄ２", "r2d2"),
    ],
)
def test_what_only_a_keyboard_adds_is_ignored(one, other):
    assert equal(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Straße", "strasse"),
        ("river", "rivers"),
        ("the moon", "moon"),
        ("café", "cafe"),
        ("ice-cream", "ice cream"),
        ("icecream", "ice cream"),
        ("help!", "help"),
        ("8", "eight"),
        ("桥", "橋"),
        ("x²", "x2"),
        ("好！", "好!"),
    ],
)
def test_everything_else_differs(one, other):
    assert not equal(one, other)


@given(st.text())
def test_tidying_changes_no_comparison(text):
    assert written_form(tidy(text)) == written_form(text)
    assert tidy(tidy(text)) == tidy(text)


def test_an_emoji_stays_whole_but_its_joiners_change_no_comparison():
    mechanic = "👩🏽\u200d🔧"
    assert tidy(f" {mechanic} ri\u200dver") == f"{mechanic} river"
    assert equal(mechanic, "👩🏽🔧") and equal("❤\ufe0f", "❤")
