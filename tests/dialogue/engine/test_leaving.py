"""A guesser who leaves, and questions that are open when the game moves on."""

import json

import pytest

from moderator.games.moves import Leave
from moderator.games.progress import Progress
from moderator.sheets.duplicates.sheet import DuplicatesSheet
from moderator.sheets.files import export
from moderator.web.classroom.lesson_report import lesson_report
from moderator.web.duplicates.report import DuplicatesReport
from moderator.web.live.table_notes import TableNote
from tests.dialogue.duplicates.test_duplicates import write
from tests.support.tables import ANN, TARGETS, Party, cluesome_setup, duplicates_setup


def report_of(party):
    report = DuplicatesReport(
        "duplicates", party.view, TableNote(1, 1), party.conversation.language
    )
    return lesson_report([report], report.language)


def guessing(**options):
    party = Party(duplicates_setup(**options))
    party.type("next")
    write(party, "petal", "petal", "stem", "bee")
    while party.view.phase != "guessing":
        party.type("next")
    return party


def test_a_round_whose_guesser_left_is_revealed_and_counts_nowhere():
    party = guessing(rounds=1)
    party.type("flower")
    assert "The target was flower. That round doesn't count. Round 1." in party.submit(Leave(ANN))
    assert party.command("what was the target?") == "The target was flower."
    party = party.resumed()
    write(party, "keys", "music", "grand")
    party.type("next", "piano", "confirm", "next")
    assert party.view.progress == Progress(True, 1, 1, party.view.seating.names, 1)

    written = json.loads(export(party.table))
    assert [each["target"] for each in written["uncounted"]] == ["flower"]
    result = DuplicatesSheet().score(written)
    assert (result["score"], len(result["rounds"])) == (1, 1)
    missed, table = report_of(party)
    assert not missed.rows
    assert [(row[1], row[-1]) for row in table.rows] == [
        ("flower", "That round doesn't count."),
        ("piano", "Right"),
    ]


def test_the_reveal_is_not_undone_when_it_ended_the_game():
    party = guessing(rounds=1, targets=TARGETS[:1])
    party.submit(Leave(ANN))
    assert party.type("undo") == "I can't undo that: the target has been revealed."


@pytest.mark.parametrize("screened", [False, True])
def test_slips_that_the_host_should_have_checked_stay_unseen(screened):
    party = guessing(host_screens=screened)
    party.submit(Leave(ANN))
    report = report_of(party)
    assert ("petal" in str(report)) != screened


def test_a_guesser_who_leaves_before_the_clues_reveals_nothing():
    party = Party(duplicates_setup())
    party.type("next")
    write(party, "petal", "petal", "stem", "bee")
    assert "flower" not in party.submit(Leave(ANN)) + export(party.table)


def test_a_question_stays_open_when_the_timer_ends_and_the_game_then_goes_on():
    party = Party(cluesome_setup(5, writing_seconds=10))
    party.type("next", "next", "Ed", "next")
    party.command("remove Di")
    party.wait(11)
    assert (party.view.phase, party.step) == ("calling", "leave")
    assert party.command("no").startswith("Bo")
