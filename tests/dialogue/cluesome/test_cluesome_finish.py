"""Cluesome's early end, its highlights, its standings across games, and its chimes."""

from moderator.games.cluesome import moves as c
from tests.support.tables import BO, CY, DI, Party, cluesome_setup

MISSES = ("oak", "fig", "car", "hat", "sky", "cup", "bus")


def cluesome(**options):
    party = Party(cluesome_setup(7), **options)
    party.type("next", "next")
    return party


def card(party, *right):
    """These seats have it, on the first clue."""
    party.submit(c.ChooseCard(party.view.authors[0])), party.type("pens down")
    for seat in party.view.clue.guessers:
        party.type("lemon" if seat in right else MISSES[seat])
    return party.type(
        f"{party.conversation.script.names(party.view, right)} got it, it was lemon", "confirm"
    )


def test_cluesome_ends_now_with_a_winner_and_its_card_void():
    party = cluesome()
    card(party, BO), party.submit(c.ChooseCard(party.view.authors[0]))
    assert party.command("end the game").startswith("End the game now, or after this turn?")
    assert "still cost their points. Ann wins with 2! Bo guessed" in party.command("now")
    assert party.view.card.ending == "void"
    party.command("undo")
    assert party.view.phase == "clueing"


def test_cluesome_ends_after_this_turn_and_a_lap_can_follow():
    party = cluesome()
    assert party.command("let's stop after this turn").startswith("This turn is the last.")
    card(party, BO, CY, DI)
    assert party.view.phase == "choosing"
    assert "share the win" in card(party, BO, CY)
    party.command("another lap"), card(party, BO)
    assert party.view.phase == "choosing"


def test_the_highlights_are_true_and_can_be_asked_for():
    party = cluesome()
    card(party, CY), card(party, CY), card(party, DI), card(party, 4, 5)
    assert party.view.scores[:4] == (2, 2, 4, 0)
    told = party.command("what was the best clue")
    assert told.startswith("Cy guessed 2 cards, the most of anybody. 2 of you wrote lemon.")


def test_wins_are_counted_across_evenings_though_somebody_is_away():
    for players in (7, 6):
        party = Party(cluesome_setup(players))
        party.type("next", "next"), card(party, BO)
        said = party.type("end the game", "yes")
    assert "That's 2 wins in 2 games." in said
    assert party.command("good night").startswith("Good night!")


def test_chimes_follow_their_verdicts_and_one_switch_stops_them_and_the_variety():
    party, updates = cluesome(lively=True), []
    party.conversation.subscribe(updates.append)
    said = [card(party, CY), card(party, CY)]
    chimed = [(each.cue[0], each.lines[: each.cue[1]]) for each in updates if each.cue]
    assert [cue for cue, _ in chimed] == ["pens down", "rare"] * 2
    assert "Cluesome" in chimed[1][1][-1].text
    assert [each.partition(" has")[0] for each in said] == [
        "A Cluesome! Ann",
        "Cluesome! Bravo! Bo",
    ]
    party.command("keep it plain"), updates.clear()
    assert all(card(party, 6).startswith("A Cluesome!") for _ in range(2))
    assert not any(each.cue for each in updates)


def test_a_new_lap_does_not_ask_the_last_cluer_for_another_card():
    party = cluesome()
    assert "Ann, another card" in card(party, BO, CY, DI)
    card(party, BO), party.command("end the game"), party.command("now")
    assert "another card" not in party.command("another lap")
    assert (party.view.phase, party.view.cluer) == ("choosing", 0)
