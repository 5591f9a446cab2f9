"""Whatever players type stays text, from the name list to the score sheet."""

import pytest

from moderator.dialogue.understanding.commands import Command
from moderator.games.cluesome.state import Setup
from tests.support.commands import as_json, printed, refusal
from tests.support.tables import Party, cluesome_setup

ODD = ("🦊", "<b>Bo</b>", "=1+1", "{name} %s", "D'Arcy\"; --", "\x1b[2JEd\x07", "\u202eFlo\x00")
AS_KEPT = (*ODD[:5], "[2JEd", "Flo")


@pytest.mark.parametrize("language", ["en", "zh-Hans"])
def test_odd_names_and_guesses_are_played_saved_and_scored(language, tmp_path):
    party = Party(Setup(ODD, language, read_back=True, writing_seconds=30))
    next_, confirm, yes = (
        party.conversation.book.wording(Command(name)) for name in ("next", "confirm", "yes")
    )
    party.type(next_, next_, ODD[-1], next_, next_, *ODD[2:])
    party = party.resumed()
    party.type(confirm, yes, "=1+1", confirm, next_)
    assert [guess.text for guess in party.view.cards[0].clues[0].guesses] == list(AS_KEPT[2:])
    printed("export", "--output", tmp_path / "sheet.json")
    scores = as_json("score", tmp_path / "sheet.json")["scores"]
    assert scores == dict.fromkeys(AS_KEPT, 0) | {"🦊": 2, "<b>Bo</b>": 1}
    shown = "".join(line.text for line in party.lines) + printed("games")
    assert "{name} %s" in shown and not {"\x1b", "\x07", "\x00", "\u202e"} & set(shown)


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ("Ann, Bo, Cy, Di, ａｎｎ", "Two players are called"),
        ("Ann, Bo, Cy, Di, \u200b", "there are 4"),
        ("Ann, Bo, Cy, Di, " + "E" * 41, "at most 40 characters"),
        ("Ann, Bo, Cy, Di, E\udcff", "broken character"),
        (", ".join(map(str, range(10_000))), "over 600 names"),
    ],
    ids=["same", "invisible", "long", "broken", "crowd"],
)
def test_unusable_names_start_no_game(names, cause):
    assert cause in refusal("play", "cluesome", "--players", names)
    assert printed("games") == "There is no saved game yet.\n"


def test_an_endless_guess_is_refused_and_the_player_is_still_on():
    party = Party(cluesome_setup())
    party.type("next", "next", "Gus", "next")
    assert "The limit is 200 characters" in party.type("word " * 20_000)
    party.type("word")
    assert [(guess.seat, guess.text) for guess in party.view.clue.guesses] == [(1, "word")]
