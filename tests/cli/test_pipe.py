"""`moderator play --json`, and the plain pipe."""

import json

import numpy as np
import pytest
import soundfile
from click.testing import CliRunner

from moderator.cli.main import moderator
from moderator.settings import load_settings
from moderator.table.store import Store
from moderator.table.table import Table
from tests.support.models import link_models
from tests.support.voices import RATE, padded, silence, speak

PLAY = ("play", "cluesome", "--players", "Ann, Bo, Cy, Di, Ed")
TO_THE_CALLS = [{"heard": "Moderator, next."}, {"typed": "next"}, {"heard": "It's Ed's."}]
TO_THE_CALLS += [{"heard": "Okay, moderator, pens down!"}]


def through_pipe(*lines, command=PLAY):
    given = "".join(f"{each if isinstance(each, str) else json.dumps(each)}\n" for each in lines)
    run = CliRunner().invoke(moderator, [*command, "--json"], input=given)
    assert run.exit_code == 0, run.output
    replies = [json.loads(line) for line in run.stdout.splitlines()]
    assert len(replies) == 1 + len(lines)
    return replies


def saved():
    return Table(Store(), Store().game()).view()


def test_a_turn_and_its_resumption():
    heard = ["Paris. Me too.", "I put flower", "Yes, it was flour.", "Yes.", "Moderator, confirm."]
    replies = through_pipe(*TO_THE_CALLS, *({"heard": each} for each in heard))
    assert [(each["awaits"], each["player"]) for each in replies] == [
        *[("ready", None), ("ready", None), ("author", "Ann"), ("ready", None), ("guess", "Bo")],
        *[("guess", "Di"), ("anyone", "Ann"), ("slip", "Di"), ("confirm", None), ("author", "Bo")],
    ]
    assert replies[-1]["said"] == "A Cluesome! Ann has 2. Bo, whose card?"
    assert replies[-1]["scores"] == {"Ann": 2, "Bo": 0, "Cy": 0, "Di": 1, "Ed": 0}
    assert through_pipe(command=["resume"])[0]["said"] == "Welcome back. Bo, whose card?"


def test_table_talk_does_nothing_and_time_passes_at_once():
    talk = ["Ask the moderator next.", "Motivator, next.", "Pens down."]
    *_, a, b, c, waited = through_pipe(
        *TO_THE_CALLS[:3], *({"heard": each} for each in talk), {"wait": 600}
    )
    assert [each["said"] for each in (a, b, c)] == ["", "", ""]
    assert waited["said"].count("pens down") == 1


@pytest.mark.parametrize(
    "line",
    [
        *[
            "",
            "next",
            "[]",
            "{}",
            '{"heard": 5}',
            '{"wait": -1}',
            '{"wait": true}',
            '{"said": "x"}',
        ],
        *['{"typed": "next", "wait": 1}', '{"sound": "nowhere.wav"}', '{"typed": "\\ud800"}'],
        json.dumps({"typed": "x" * 5000}),
    ],
    ids=lambda line: line[:30],
)
def test_a_bad_line_gets_an_error_and_changes_nothing(line):
    _, reply = through_pipe(line)
    assert list(reply) == ["error"] and saved().phase == "cards"


@pytest.mark.lengthy
def test_a_recording_of_a_table_going_round_is_three_guesses(home, tmp_path):
    link_models(home, "both")
    words = [
        speak("Paris"),
        silence(0.5),
        speak("hospital", "ljspeech"),
        silence(0.5),
        speak("me too"),
    ]
    soundfile.write(file := tmp_path / "round.wav", padded(np.concatenate(words)), RATE)
    *_, reply = through_pipe(*TO_THE_CALLS, {"sound": str(file)})
    assert reply["awaits"] == "anyone"
    assert [each.text.lower() for each in saved().clue.guesses] == ["paris", "hospital", "hospital"]


def test_say_it_as_is_remembered():
    through_pipe(command=[*PLAY, "--say-as", "Ed=Edward"])
    assert load_settings().say_as == {"Ed": "Edward"}
    *_, reply = through_pipe(*TO_THE_CALLS[:2], {"heard": "It's Edward's."})
    assert reply["said"].startswith("Ed sits out.")


@pytest.mark.parametrize(
    ("flags", "rules"),
    [((), (False, 0)), (["--quick"], (False, 0)), (["--read-back", "--timer", "30"], (True, 30))],
)
def test_piped_lines_play_by_the_same_rules_as_typed_ones(flags, rules):
    assert CliRunner().invoke(moderator, [*PLAY, *flags], input="").exit_code == 0
    assert (saved().setup.read_back, saved().setup.writing_seconds) == rules


def test_a_stray_mark_is_asked_about_until_the_game_goes_on():
    typed = ["muffin.", "1", '"Yes."', "fix Bo flour!", "y", "moon!"]
    lines = *({"typed": each} for each in typed), {"heard": "Sun."}
    asked, *replies = through_pipe(*TO_THE_CALLS, *lines)[5:]
    assert asked["awaits"] == "question" and "Did you mean just muffin?" in asked["said"]
    assert [each["awaits"] for each in replies] == [
        *("guess", "guess", "question", "guess", "question", "anyone")
    ]
    assert [guess.text for guess in saved().clue.guesses] == ["flour", "Yes.", "Sun"]


def test_a_command_draws_no_question_about_its_mark_and_no_reply_to_one_meets_silence():
    typed = ["what's the score?", "muffin.", "7", "0"]
    score, asked, no_such, again = through_pipe(*TO_THE_CALLS, *({"typed": t} for t in typed))[5:]
    assert score["awaits"] == "guess" and "Ann, minus 1" in score["said"]
    assert no_such == asked
    assert again["awaits"] == "guess" and again["said"].endswith("Bo?")
