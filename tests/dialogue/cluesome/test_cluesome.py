import pytest

from moderator.speech.events import Answered, Heard, Transcript
from tests.support.golden import assert_golden
from tests.support.tables import BO, CY, Party, read_back_setup


@pytest.fixture
def party():
    """Ann clues Ed's card. Bo is being called, and then come Cy and Di."""
    party = Party(read_back_setup(5))
    party.type("next", "next", "Ed", "next", "next")
    return party


def guesses(party):
    return [guess.text for guess in party.view.clue.guesses]


def revealed(party, answer, *called):
    for guess in called:
        party.say(guess)
    party.type("confirm", "yes", answer)
    return party.type("confirm")


def test_a_whole_game():
    party = Party(read_back_setup(5, cards=2))
    say, command = party.say, party.command
    command("next"), command("next"), command("ed"), command("next"), party.wait(30)
    say("Um, is it a lighthouse?"), party.wait(7), say("flower", "floor"), say("pass")
    command("confirm"), command("no"), command("next"), command("next")
    say("flower", "floor"), say("wheel", "wheat"), say("next")
    command("fix seat three"), command("options"), command("option one"), command("confirm")
    command("yes"), say("flower", "flour"), command("fix"), command("spell"), say("F L O U R")
    command("confirm"), command("yes"), command("next")
    command("ann's card"), command("next"), command("next")
    say("Paris"), say("same as Cy"), say("Rome"), command("confirm"), command("yes")
    say("Paris"), command("confirm"), command("next")
    command("ed"), command("rule out"), command("give up"), command("yes")
    command("bo"), command("void card"), command("undo"), command("void card")
    command("ann"), command("void card"), command("why bo"), command("scores")
    command("remove di"), command("yes"), command("di"), command("give up"), command("yes")
    assert party.view.scores == (1, -1, 1, 1, 0)
    assert_golden("cluesome", party.log)


def test_the_next_player_is_called_while_the_last_guess_decodes(party):
    bo = party.ticket
    assert party.hear(Answered(bo)) == "Cy?"
    cy = party.ticket
    assert party.hear(Heard(bo, Transcript("moon"))) == ""
    party.hear(Answered(cy), Heard(cy, Transcript("same as Bo")))
    assert guesses(party) == ["moon", "moon"]


def test_noise_that_decodes_to_nothing_is_asked_again_after_the_others(party):
    party.say("")
    party.say("two")
    assert party.say("three") == "Bo, once more?"


def test_silence_is_never_a_pass_and_the_asking_stops(party):
    assert party.wait(120).count("Bo, what did you write?") == 2
    assert guesses(party) == []


def test_command_words_are_answers_without_the_wake_word(party):
    party.type("undo"), party.say("next"), party.type('"pass"')
    assert guesses(party) == ["undo", "next", "pass"]


def test_nothing_is_confirmed_by_time_or_by_next(party):
    party.type("a", "b", "c"), party.wait(600), party.type("next")
    assert not party.view.clue.confirmed


def test_the_guesses_are_read_back_once_and_again_on_request(party):
    assert "Bo: a. Cy: b. Di: c." in party.type("a", "b", "c")
    assert party.type("fix Cy New York") == "Cy: New York. Confirm, or fix?"
    assert "Bo: a. Cy: New York. Di: c." in party.type("repeat")


def test_the_same_mishearing_twice_brings_the_options(party):
    party.say("flower", "flour"), party.type("b", "c", "fix Bo")
    assert "Option 1, flour" in party.say("flower")
    party.type("option 1")
    assert guesses(party)[0] == "flour"


def test_a_name_that_the_recogniser_lacks_is_found_by_sound(party):
    party.type("a", "b", "c")
    assert party.command("fix sigh").startswith("Cy, say it again")


def test_words_that_come_after_an_undo_land_nowhere(party):
    party.type("a")
    cy = party.ticket
    party.hear(Answered(cy))
    assert party.command("undo") == "Undid Bo's guess. Bo?"
    party.hear(Heard(cy, Transcript("late")))
    assert guesses(party) == []


def test_resume_continues_at_the_same_caller(party):
    party.say("moon")
    assert party.resumed().opening == "Welcome back. Cy?"


def test_a_suggestion_changes_nothing_without_a_yes(party):
    assert "Bo, did you write flour?" in revealed(party, "flour", "flower", "x", "y")
    party.type("confirm", "next", "no", "next")
    assert party.view.card.ending == "void"
    assert party.view.scores == (-1, 0, 0, 0, 0)


def test_a_guess_that_drew_no_suggestion_can_be_corrected_and_the_record_keeps_both(party):
    revealed(party, "flour", "zebra", "flour", "y")
    party.type("fix Bo", "yes", "next")
    guess = party.view.clue.guess_of(BO)
    assert (guess.proposal.heard, guess.text) == ("zebra", "flour")
    assert party.view.card.right == (BO, CY)


def test_undo_after_the_reveal_goes_back_to_the_check_and_no_further(party):
    revealed(party, "flour", "flour", "x", "y")
    assert party.type("next", "undo").startswith("Undid the card's result.")
    assert "nobody can guess again" in party.type("undo", "undo")
    assert party.view.phase == "revealing"


def test_a_bare_yes_or_no_counts_only_straight_after_the_question(party):
    party.type("a", "b", "c", "confirm")
    assert "yeah" in party.conversation.request.replies
    assert party.wait(23).count("who got it?") == 2
    assert party.say("yeah") + party.say("no, I had pizza") == ""
    assert "another clue" in party.say("no one got it")


def test_a_word_that_is_never_made_out_can_be_spelled(party):
    party.say(""), party.say("two"), party.say("three")
    assert "moderator, spell" in party.say("")
    party.command("spell")
    assert party.say("O N E").startswith("Bo: one. Cy: two.")
    party.command("confirm"), party.command("yes")
    assert "moderator, spell" in party.wait(7)
    party.command("spell")
    assert party.say("T W O").startswith("I have two")


def test_an_unexpected_author_draws_a_question():
    party = Party(read_back_setup(7))
    assert "Is that right?" in party.type("next", "next", "Bo")
    party.type("yes")
    assert party.view.card.author == BO


@pytest.fixture
def writing():
    party = Party(read_back_setup(5))
    party.type("next", "next", "seat 5", "next")
    return party


def test_the_writing_time_ends_with_a_warning_and_pens_down(writing):
    assert writing.wait(20) == "10 seconds."
    writing.command("more time")
    assert writing.wait(29) == "10 seconds."
    assert writing.wait(1) == "Pens down. Bo?"


def test_a_pause_stops_the_timer_and_every_voice_command_but_resume(writing):
    writing.command("pause"), writing.wait(100), writing.command("next")
    assert writing.step == "writing"
    writing.command("resume")
    assert "Pens down" in writing.wait(30)


def test_a_laptop_that_slept_pauses_the_timer(writing):
    writing.conversation.tick(3600)
    assert writing.conversation.paused
    assert writing.conversation.timer.left_seconds == 30


def test_help_lists_what_can_be_said_now(party):
    assert "confirm; fix someone; go round again; rule out; void card" in party.type(
        "a", "b", "c", "help"
    )


def test_slower_is_remembered(party, home):
    party.command("slower")
    assert party.settings.speed < 1
    assert (home / "settings.json").exists()


def test_names_that_sound_alike_are_pointed_out():
    setup = read_back_setup(5)
    names = ("Sean", "Shawn", *setup.players[2:])
    assert "Sean and Shawn sound alike, so call them seat " in Party(type(setup)(names)).opening


def test_a_bare_seat_number_can_be_typed_in_chinese():
    party = Party(read_back_setup(language="zh-Hans"))
    party.type("下一步", "下一步", "7")
    assert party.view.card.author == 6


def test_a_typed_y_is_a_yes_and_other_words_leave_a_confirmed_guess_alone(party):
    revealed(party, "lighthouse", "tower", "boat", "sea")
    assert "Cy, yes or no: did you write lighthouse?" in party.type("fix Cy", "a tall thing")
    assert guesses(party) == ["tower", "boat", "sea"]
    party.type("y")
    assert guesses(party) == ["tower", "lighthouse", "sea"]


def test_talk_that_was_taken_for_the_answer_does_not_close_the_card(party):
    party.type("tower", "boat", "sea", "confirm", "yes")
    party.say("pass the crisps")
    assert "moderator, cancel" in party.command("undo")
    assert "still secret" in party.command("cancel")
    party.command("no")
    assert party.step == "confirm_answer"
    party.type("cancel", "yes")
    assert "another clue" in party.type("no")
    assert party.resumed().view.card.answer is None


def test_fixing_a_guesser_does_not_change_the_answer(party):
    party.type("tower", "boat", "sea", "confirm", "yes", "lighthouse")
    assert "Confirm the answer first" in party.type("fix Bo")
    assert party.step == "confirm_answer"


@pytest.mark.parametrize(("typed", "author"), [("8", None), ("Zed", None), ("e", 4), ("5", 4)])
def test_a_typed_name_is_not_matched_by_its_sound(typed, author):
    party = Party(read_back_setup(5))
    said = party.type("next", "next", typed)
    assert [card.author for card in party.view.cards] == ([] if author is None else [author])
    assert ("didn't catch that name" in said) == (author is None)


def test_an_unknown_name_at_which_player_is_answered(party):
    assert "didn't catch that name" in party.type("a", "b", "c", "fix", "Xavier")


def test_reading_the_scores_leaves_the_timer_paused():
    party = Party(read_back_setup(5))
    party.type("next", "next", "Ed", "next", "pause", "scores")
    assert party.wait(60) == "" and party.step == "writing"


def test_a_latecomer_is_not_left_writing_cards():
    assert "writes no cards" in Party(read_back_setup(5)).type("new player Zed")
