"""Talk that leaves the usual course of a game."""

import pytest

from tests.dialogue.engine.test_leaving import guessing
from tests.support.tables import Party, cluesome_setup


def calling():
    """Ann clues Ed's card, and Bo is being called."""
    party = Party(cluesome_setup(5))
    party.type("next", "next", "Ed", "next")
    return party


def test_an_answer_in_a_sentence_that_was_not_understood_draws_the_slip_question():
    party = calling()
    for said in ("after much agonising I plumped for flour", "toast", "jam"):
        party.say(said)
    assert "Who had it?" in party.say("Yes, it was flour")
    assert party.say("Bo").startswith("Bo, did you write flour?")

    party = guessing()
    party.command("my guess is flower if the clues are honest")
    assert "Did you say flower?" in party.command("confirm")


def test_the_host_may_say_who_passes():
    party = calling()
    party.say("toast"), party.command("Di passes"), party.command("Bo passes")
    assert ([each.text for each in party.view.clue.guesses], party.awaits) == (
        [None, None],
        ("guess", "Cy"),
    )

    party = guessing()
    party.command("skip Bo")
    assert party.view.playing.guess is None
    assert party.command("Ann passes").startswith("Ann passes.")


def test_a_guesser_who_wonders_aloud_has_not_guessed():
    party = guessing()
    for said in ("is it something you eat", "is it a cat or a dog", "I think it's a kind of plant"):
        assert party.say(said) == ""
    assert party.say("I give up").startswith("Ann passes.")


def test_the_chinese_for_resume_also_means_go_on():
    party = Party(cluesome_setup(5, language="zh-Hans"))
    party.command("暂停"), party.command("继续")
    assert (party.conversation.paused, party.view.phase) == (False, "cards")
    party.command("继续")
    assert party.view.phase == "passing"


@pytest.mark.parametrize("way", ["type", "command"])
def test_the_one_guess_is_fixed_with_or_without_its_guessers_name(way):
    party = guessing()
    party.type("frogx")
    for line, kept in (("fix frog", "frog"), ("fix bo peep", "bo peep"), ("fix Ann toad", "toad")):
        getattr(party, way)(line)
        assert party.view.playing.guess.text == kept


def test_cancel_turns_down_the_offer_of_a_likely_command():
    party = Party(cluesome_setup(5))
    party.type("next")
    assert party.command("that was all wrong somehow") == "Undo the last step?"
    party.command("cancel")
    assert (party.view.phase, party.awaits) == ("passing", ("ready", None))
