"""Ending a game, its finish, the memory of earlier games, chimes, and rude clues."""

import pytest

from moderator.games.duplicates import moves as d
from moderator.language import language_codes, language_named
from moderator.table.listing import listing, with_progress
from moderator.table.table import Table
from tests.support.tables import ANN, BO, CY, Party, duplicates_setup


def write(party, *clues):
    for seat, clue in zip(party.view.playing.awaited, clues, strict=True):
        party.submit(d.WriteClue(party.view.dealt, seat, clue))


def team_game(*guesses, players=5):
    """Flower, piano and volcano, each with two clues left."""
    party = Party(duplicates_setup(players, rounds=len(guesses)))
    for guess in guesses:
        party.type("next"), write(party, "same", "same", *"abcd"[: players - 3])
        party.type("next", guess, "confirm")
    party.finish = party.type("next")
    party.table.close()
    return party


@pytest.mark.parametrize(
    ("code", "end", "now", "later", "more"),
    [
        ("en", "end the game", "now", "make this the last round", "one more round"),
        ("zh-Hans", "不玩了", "现在", "玩完这一轮", "再来一轮"),
    ],
)
def test_duplicate_clues_ends_early_and_adds_a_round(code, end, now, later, more):
    party = Party(duplicates_setup(language=code))
    party.submit(d.NextRound()), party.command(end), party.command(later)
    assert (party.view.phase, party.view.planned_rounds) == ("writing", 1)
    party.command(more)
    assert party.view.planned_rounds == 2
    said = party.command(end) + party.command(now)
    assert party.view.phase == "over" and "flower" not in said
    party.command(more)
    assert (party.view.playing.guesser, party.table.view(BO).own.target) == (ANN, "piano")


def test_a_team_hears_how_good_it_was_and_its_record_follows_the_saved_games():
    first = team_game("flower", "oven", "volcano")
    assert first.finish.startswith(
        "The team scored 2 out of 3. A good score! It's your first game together. "
        "Ann got flower from 2 clues. 2 of you thought of same."
    )
    assert "first game" in team_game("flower", players=6).finish
    best = team_game("flower", "piano", "volcano")
    assert "A perfect game! Your best yet!" in best.finish
    last = team_game("oven", "oven", "oven")
    assert "Your best is 3 out of 3." in last.finish
    last.store.delete(best.table.number)
    assert last.command("what's our record").endswith("2 games together. Your best is 2 out of 3.")


def test_a_correction_after_the_end_reaches_the_listing():
    party = team_game("oven")
    assert with_progress(party.store, listing(party.store))[0].progress.score == 0
    Table.claim(party.store, 1).submit(d.CorrectGuess(1, "flower"))
    assert with_progress(party.store, listing(party.store))[0].progress.score == 1


@pytest.mark.parametrize("code", language_codes())
def test_no_other_wording_is_longer_than_the_usual_one(code):
    language = language_named(code)
    length = (lambda text: len(text.split())) if code == "en" else len

    def check(key, ways):
        if "1" in ways:
            assert max(map(length, ways.values())) <= length(language.data(key)), key
        else:
            for name, each in ways.items():
                check(f"{key}.{name}", each)

    for game in ("cluesome", "duplicates"):
        check(game, language.data(f"variety.{game}"))


def holding(*clues):
    party = Party(duplicates_setup())
    party.type("next"), write(party, *clues)
    return party


@pytest.mark.parametrize("rude", ["Shit", "sh1t", "f.u.c.k", "fuckface"])
def test_a_rude_clue_is_held_and_left_out_unless_the_host_lets_it_through(rude):
    party = holding(rude, "cocktail", "Scunthorpe", "bee")
    assert rude not in repr(party.table.view(CY).own)
    assert party.type("next").startswith("One clue may be rude")
    assert "flower" not in repr(party.view)
    assert party.type("next").startswith("3 clues: bee; cocktail; Scunthorpe. One was removed.")
    party.type("pass", "confirm", "why", "end the game", "yes", "highlights")
    assert rude.lower() not in repr(party.lines).lower()


def test_a_clue_that_is_let_through_is_said_whole_but_not_at_a_pupils_word():
    party = holding("cock", "hen", "egg", "farm")
    party.type("next")
    party.conversation.script.in_class = True
    assert "cock" not in party.command("let it through")
    party.conversation.script.in_class = False
    assert party.command("let it through").startswith("4 clues: cock; egg;")


def test_a_removed_rude_slip_holds_nothing_up_and_stays_out_of_the_review():
    party = holding("shit", "shit", "stem", "bee")
    assert party.type("next").startswith("2 clues: bee; stem.")
    assert "2 slips may be rude" in party.type("pass", "confirm")
    assert "shit" not in repr(party.lines)
    assert party.type("let it through").startswith("The slip said shit.")
