"""Another game after the first, in the terminal and through the pipe."""

import json
import os
import subprocess
import sys

from click.testing import CliRunner

from moderator.cli.main import moderator
from moderator.decks.dealing.sets import saved_sets
from moderator.table.store import Store
from tests.support.terminal import NO_DEVICES

END = ["end the game", "yes"]


def through_pipe(players, *lines, flags=()):
    given = "".join(json.dumps({"heard": f"Moderator, {line}."}) + "\n" for line in lines)
    command = ["play", "cluesome", "--players", players, "--json", *flags]
    return json.loads(CliRunner().invoke(moderator, command, input=given).stdout.splitlines()[-1])


def test_piped_lines_get_no_secret_and_play_again_and_then_the_other_game():
    play = ["play", "duplicates", "--rounds", "2", "--players", "Ann, Bo, Cy, Di, Ed"]
    run = subprocess.run(
        [sys.executable, "-m", "moderator", *play],
        input="\n".join(["next", "", "Bo", *END, "play again", *END, "the other game", "next"]),
        env=os.environ | NO_DEVICES,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert "only in a real terminal" in run.stdout and "The target is" not in run.stdout
    assert run.stderr == ""
    assert run.stdout.count("We play 2 rounds.") == 2 and "Welcome to Cluesome." in run.stdout
    assert [each.game for each in Store().games()] == ["cluesome", "duplicates", "duplicates"]


def test_playing_again_keeps_the_house_rules():
    flags = "--timer", "20", "--cards", "2", "--half-succeeds"
    through_pipe("Ann, Bo, Cy, Di, Ed", *END, "play again", flags=flags)
    second, first = Store().games()
    assert second.setup == first.setup


def test_the_pipe_goes_on_to_the_other_game_with_a_printed_set():
    reply = through_pipe("Ann, Bo, Cy, Di, Ed", *END, "let's play the other game")
    assert (reply["awaits"], reply["scores"]) == ("ready", {"team": 0})
    assert f"print set {saved_sets()[0].code} first" in reply["said"]


def test_too_many_for_the_other_game_are_told_so_and_keep_their_finish():
    reply = through_pipe("Ann, Bo, Cy, Di, Ed, Flo, Gus, Hal", *END, "the other game")
    assert reply["awaits"] == "over" and "4 to 7 players, and there are 8" in reply["said"]
