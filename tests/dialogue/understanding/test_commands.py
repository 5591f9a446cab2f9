import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moderator.decks.classes.class_list import read_players
from moderator.dialogue.understanding.commands import Command, phrasebook
from moderator.language import language_named
from tests.support.tables import Party, cluesome_setup, duplicates_setup, scratch_store

BOOK = phrasebook(language_named(), ("Ann", "Mary Jo", "Next", "{x}", "🙂"))


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("Next!", Command("next")),
        ("fix  MARY jo", Command("fix", seat=1)),
        ("why seat 3", Command("why", seat=2)),
        ("fix four", Command("fix", seat=3)),
        ("fix {x}", Command("fix", seat=3)),
        ("🙂", Command("card", seat=4)),
        ("My guess is New York", Command("guess", text="New York")),
        ("fixture", None),
    ],
)
def test_typed_commands(line, command):
    assert BOOK.typed(line) == command


@pytest.mark.parametrize(
    ("line", "rest"),
    [("Moderator, undo", "undo"), ("/undo", "undo"), ("moderator", None), ("moderators", None)],
)
def test_the_wake_word(line, rest):
    assert BOOK.after_wake_word(line) == rest


def test_names_as_people_paste_them():
    assert read_players("1. Ann\r\n2) Mary Jo,\n\n- Cy\t小安、小波").names == (
        "Ann", "Mary Jo", "Cy", "小安", "小波"
    )  # fmt: skip


PIECES = st.sampled_from(
    [
        *(["next", "confirm", "yes", "no", "Ed", "2"] * 3),
        "fix",
        "/",
        '"',
        "option",
        "spell",
        "/undo",
        "new player",
        "why",
        "remove",
        "my guess is",
        "{name}",
        "\x00",
        "�",
        "x" * 300,
    ]
) | st.text(max_size=8)


@settings(max_examples=12)
@given(
    st.sampled_from([cluesome_setup(5), duplicates_setup(printed_set="ABCD")]),
    st.lists(st.lists(PIECES, min_size=1, max_size=2).map(" ".join), min_size=40, max_size=80),
)
def test_no_typed_line_breaks_a_game(setup, lines):
    with scratch_store() as store:
        party = Party(setup, store)
        party.type("next", "next", *lines)
        assert party.resumed().view == party.view
