"""Both games at a real terminal, on a computer with no model and no sound device."""

import re
import subprocess
import sys

import pyte
import pytest

from tests.support.terminal import ENTER, ESCAPE, NO_DEVICES, Terminal, uncovered

CLUESOME = "play", "cluesome", "--players", "Ann, Bo, Cy, Di, Ed", "--cards", "1", "--timer", "0"
DUPLICATES = "play", "duplicates", "--players", "Ann, Bo, Cy, Di", "--rounds", "1"
TO_THE_FIRST_CALL = "next", "next", "Ed", "next"


def remembered(output):
    """The screen and its scrollback, on a terminal so plain that it has no alternate screen."""
    screen = pyte.HistoryScreen(200, 12, history=10_000)
    pyte.Stream(screen).feed(output)
    scrolled = ("".join(line[x].data for x in range(200)) for line in screen.history.top)
    return "\n".join([*scrolled, *screen.display])


def look_at_the_target(terminal, name):
    terminal.expect(f"hand the laptop to {name}")
    terminal.type("", then=f"For {name} only")
    return re.search(r"The target is (.+)\.", terminal.type("", then="Your clue: type it"))[1]


def test_cluesome_is_played_by_typing_and_says_why():
    with Terminal(*CLUESOME) as terminal:
        for why in ("no microphone or speaker answers", "No speech model for English"):
            terminal.wait_for(why)
        for line in (*TO_THE_FIRST_CALL, "next", "flower", "pass", "fix Cy flour"):
            terminal.type(line)
        terminal.expect("Cy: flour.")
        for line in ("yes", "flour", "confirm"):
            terminal.type(line)
        terminal.expect("A Cluesome! Ann has 2.")
        for author in ("Ann", "Bo", "Cy", "Di"):
            terminal.type(f"{author}{ENTER}give up{ENTER}yes")
        terminal.expect("Ann wins")
        assert terminal.leave() == 0
        assert "Traceback" not in terminal.output and "ALSA" not in terminal.output


def test_a_killed_game_resumes_at_the_same_caller():
    with Terminal(*CLUESOME) as terminal:
        terminal.type(ENTER.join([*TO_THE_FIRST_CALL, "kettle"]), then="Cy?")
    with Terminal("resume") as terminal:
        assert terminal.expect("?").endswith("Welcome back.\r\nCy?")
        terminal.type(f"teapot{ENTER}pass", then="Who got it, Ann?")
        terminal.type("read them back", then="Bo: kettle. Cy: teapot. Di: pass.")


def test_lines_can_come_from_a_pipe_but_secrets_never_go_into_one(monkeypatch):
    for name, value in NO_DEVICES.items():
        monkeypatch.setenv(name, value)
    command = [sys.executable, "-m", "moderator", *DUPLICATES]
    run = subprocess.run(command, input="next\n\n\nBo\n", capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    assert "only in a real terminal" in run.stdout and "The target is" not in run.stdout


def test_passing_the_laptop_leaves_nothing_on_the_screen_or_in_scrollback():
    clues = {"Bo": "quokka", "Cy": "Quokka", "Di": "zeugma"}
    with Terminal(*DUPLICATES) as terminal:
        terminal.type("next")
        for name, clue in clues.items():
            target = look_at_the_target(terminal, name)
            terminal.type(clue, then=f"{name}'s clue is in.")
        assert not re.search("quokka|zeugma", terminal.output, re.IGNORECASE), "typed unseen"
        terminal.expect("press Enter for the comparison")
        terminal.type("", then="For the writers only")
        comparison = terminal.type("", then="Press Enter to close")
        assert "Cy: Quokka. Removed" in comparison and "Di: zeugma. It stays." in comparison
        terminal.type("", then="press Enter for the comparison")
        for left in (remembered(terminal.output), uncovered(terminal.output)):
            assert not re.search("The target is|quokka|zeugma", left, re.IGNORECASE)

        terminal.type("next", then="One clue is left: zeugma. 2 were removed.")
        terminal.type(f"my guess is {target}{ENTER}confirm", then="That's right!")
        terminal.type("next", then="The team scored 1 out of 1.")


@pytest.mark.parametrize("way_out", [ESCAPE, "\x03", "terminate"])
def test_leaving_from_behind_the_cover_takes_the_target_away(way_out):
    with Terminal(*DUPLICATES) as terminal:
        terminal.type("next")
        look_at_the_target(terminal, "Bo")
        assert "The target is" in remembered(terminal.output)
        terminal.press("quok")
        terminal.process.terminate() if way_out == "terminate" else terminal.press(way_out)
        terminal.expect("hand the laptop to Bo" if way_out == ESCAPE else "Game 1 is saved")
        for left in (remembered(terminal.output), uncovered(terminal.output)):
            assert "The target is" not in left and "quok" not in left


def test_the_rest_of_a_word_is_not_shown_when_the_turn_is_cut_short():
    patient = "from moderator.cli.terminal import handover; handover._PAUSE_ON_LEAVING_SECONDS = 60"
    with Terminal(*DUPLICATES, first=patient) as terminal:
        terminal.type("next")
        look_at_the_target(terminal, "Bo")
        terminal.process.terminate()
        terminal.expect("\x1b[H\x1b[J")
        assert "The target is" not in remembered(terminal.output)
        terminal.type("quokka", then="Game 1 is saved")
        assert "quokka" not in terminal.output


def test_the_guesser_cannot_ask_for_the_laptop_and_an_invalid_clue_is_queried_in_private():
    with Terminal(*DUPLICATES) as terminal:
        terminal.type("next")
        target = look_at_the_target(terminal, "Bo")
        terminal.type(target + "s", then="It would be removed")
        terminal.press("n")
        terminal.expect("Your clue: type it")
        terminal.type("quokka", then="hand the laptop to Cy")
        assert "\x1b[?1049h" not in terminal.type("Ann", then="nothing for Ann")
        assert "It would be removed" not in uncovered(terminal.output)


def test_a_word_lists_warnings_are_shown_and_quote_no_word(tmp_path):
    words = tmp_path / "words.txt"
    words.write_text("kettle\nladder\nkettle\ncandle\n")
    with Terminal(*DUPLICATES, "--deck", str(words)) as terminal:
        assert "line 3: this target is already" in terminal.expect("When you're ready")
        assert "kettle" not in terminal.output


def test_the_writers_still_compare_when_one_of_them_has_left():
    with Terminal("play", "duplicates", "--players", "Ann, Bo, Cy, Di, Ed") as terminal:
        terminal.type("next")
        for name, clue in {"Bo": "quokka", "Cy": "wry", "Di": "zeugma", "Ed": "wry"}.items():
            look_at_the_target(terminal, name)
            terminal.type(clue, then=f"{name}'s clue is in.")
        terminal.type("remove Bo", then="Is Bo leaving")
        terminal.type("y", then="press Enter for the comparison")
        terminal.type("", then="For the writers only")
        assert "Di: zeugma. It stays." in terminal.type("", then="Press Enter to close")
