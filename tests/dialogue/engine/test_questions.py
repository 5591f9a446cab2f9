"""Questions about the rules and the state of play.

questions.tsv is model-written. It is not among the examples, but some were added for its misses.
"""

import csv
from pathlib import Path

import pytest

from moderator.dialogue.engine.questions import Questions
from moderator.dialogue.understanding.commands import Command
from moderator.language import language_codes, language_named
from tests.dialogue.cluesome.test_witnesses import table, talk
from tests.support.tables import Party, cluesome_setup, duplicates_setup, scratch_store

with Path(__file__).with_name("questions.tsv").open(encoding="utf-8") as file:
    QUESTIONS = list(csv.DictReader(file, delimiter="\t"))


def moments(store, game, code):
    """A game at two of its steps: one that waits for the host, and one that takes a guess."""
    is_cluesome = game == "cluesome"
    setup = (
        cluesome_setup(10, language=code)
        if is_cluesome
        else duplicates_setup(language=code, printed_set="A2C3")
    )
    party = Party(setup, store)
    yield party
    later = (
        [Command("next"), Command("card", 9), Command("next")]
        if is_cluesome
        else [Command("none removed")]
    )
    for command in (Command("next"), *later):
        party.conversation.command(command)
    assert party.awaits[0] == "guess"
    yield party


def right_answer(party, row):
    script = party.conversation.script
    named = script.roster(party.view).seats_in(row["question"])
    answer = Questions.of(row["game"])(script, party.view).answer_to(row["topic"], *named[:1])
    return (
        party.command(party.conversation.book.wording(answer))
        if isinstance(answer, Command)
        else answer.text
    )


def test_most_questions_are_answered_and_none_changes_the_game():
    missed = set()
    for game, code in {(row["game"], row["language"]) for row in QUESTIONS}:
        rows = [row for row in QUESTIONS if (row["game"], row["language"]) == (game, code)]
        with scratch_store() as store:
            for party in moments(store, game, code):
                before = (party.view, party.awaits)
                for row in rows:
                    if party.command(row["question"]) != right_answer(party, row):
                        missed.add(row["question"])
                    assert (party.view, party.awaits) == before, row["question"]
    assert len(missed) <= 0.15 * len(QUESTIONS), missed


@pytest.mark.parametrize("code", language_codes())
@pytest.mark.parametrize("game", ["cluesome", "duplicates"])
def test_every_answer_is_short(code, game):
    with scratch_store() as store:
        party = next(moments(store, game, code))
        script = party.conversation.script
        facts = {"house": script.house_rules(party.view)}
        facts |= Questions.of(game)(script, party.view).facts()
    for topic, block in language_named(code).data(f"{game}-questions").items():
        for count in (0, 1, 2) if "say" in block else ():
            answer = language_named(code).say(f"{game}-questions.{topic}.say", **facts, count=count)
            assert len(answer.split()) <= 40 and len(answer.encode()) <= 200


@pytest.mark.parametrize(
    ("code", "said", "guess"),
    [("en", "is it a language", "language"), ("zh-Hans", "是不是文章", "文章")],
)
def test_a_guess_that_is_a_word_of_the_rules_stays_a_guess(code, said, guess):
    *_, party = moments(None, "duplicates", code)
    party.command(said)
    assert party.view.playing.guess.text == guess


@pytest.mark.parametrize(
    ("players", "half_succeeds", "too_many"),
    [(10, False, 4), (10, True, 5), (7, False, 3), (5, True, 2)],
)
def test_the_numbers_are_this_tables(players, half_succeeds, too_many):
    party = Party(cluesome_setup(players, half_succeeds=half_succeeds))
    assert f" {too_many} or more is too many" in party.opening
    assert party.command("how many is too many").startswith(
        f"{too_many} or more of the {players - 2}"
    )


def test_the_state_of_play():
    party = table("Cat / a / b / c / d / Bo did, it was cat / M confirm / M pause")
    assert party.command("how many turns are left") == "6 turns are left, counting this one."
    assert party.command("who got the most Cluesomes") == "The most Cluesomes is 1: Ann."
    assert party.command("who's in last place").startswith("5 players are last, on 0")
    assert party.command("who has the highest score") == "Ann leads, on 2."
    assert party.command("who goes after Bo") == "After Bo comes Cy."
    assert party.command("what was the previous card") == "The last card revealed was cat."
    assert party.command("when do we start on the pudding").startswith("I don't know that one")
    assert party.conversation.paused


@pytest.mark.parametrize(
    ("said", "seconds"), [("give us thirty seconds", 30), ("set a timer for two minutes", 120)]
)
def test_a_timer_for_one_clue(said, seconds):
    party = table("a / b / c / d / e / No")
    assert party.command(said) == f"{seconds} seconds."
    assert party.wait(seconds).endswith("Pens down. Bo?")
    talk(party, "a / b / c / d / e / No")
    assert party.conversation.timer is None


def test_a_timer_can_be_asked_about_lengthened_and_cancelled():
    party = table("a / b / c / d / e / No / M give us half a minute")
    party.wait(5)
    assert party.command("how much time is left") == "25 seconds are left."
    assert party.command("can we have ten more seconds") == "10 more seconds."
    assert party.command("how long have we got left") == "35 seconds are left."
    party.command("cancel the timer")
    assert party.wait(40) == ""
    assert party.command("how long have we got left").endswith("in this lap: 7.")


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("could you go back a couple of steps please", "Undid"),
        ("can you give Bo's point to Cy instead", "Cat: only Cy. Confirm?"),
        ("can we lose points for a wrong guess", "Every clue costs"),
    ],
)
def test_a_polite_request_is_no_question(said, reply):
    party = table("Cat / a / b / c / d / Bo did, it was cat / M confirm")
    assert party.command(said).startswith(reply)


def test_a_question_that_holds_a_commands_words_changes_nothing():
    party = Party(duplicates_setup(language="zh-Hans", printed_set="A2C3"))
    party.command("下一步")
    assert party.command("两个人写的一样会怎么样").startswith("两个或更多的人")
    assert party.view.phase == "writing"
    party = Party(cluesome_setup())
    assert party.command("can we switch an option for the next game") == "Go on to the next step?"
    assert party.view.phase == "cards"
