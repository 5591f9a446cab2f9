"""Both games at a real terminal, on a computer with no model and no sound device."""

import re

import pyte

from moderator.table.store import Store
from moderator.table.table import Table
from tests.support.terminal import CONTROL_C, ENTER, ESCAPE, Terminal, uncovered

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


def test_cluesome_is_played_by_typing_and_resumes_at_the_same_caller_after_a_kill():
    with Terminal(*CLUESOME) as terminal:
        for why in ("no microphone or speaker answers", "No speech model for English"):
            terminal.wait_for(why)
        terminal.type(ENTER.join([*TO_THE_FIRST_CALL, "next"]), then="Cy?")
    with Terminal("resume") as terminal:
        assert terminal.expect("?").endswith("Welcome back.\r\nCy?")
        terminal.type(ENTER.join(["flower", "pass", "fix Cy flour"]), then="Cy: flour.")
        terminal.type("read them back", then="Bo: next. Cy: flour. Di: pass.")
        terminal.type(ENTER.join(["yes", "flour", "confirm"]))
        terminal.expect("A Cluesome! Ann has 2.")
        for author in ("Ann", "Bo", "Cy", "Di"):
            terminal.type(f"{author}{ENTER}give up{ENTER}yes")
        terminal.expect("Ann wins")
        assert terminal.leave() == 0
        assert "Traceback" not in terminal.output and "ALSA" not in terminal.output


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


def test_leaving_from_behind_the_cover_takes_the_target_away():
    with Terminal(*DUPLICATES) as terminal:
        terminal.type("next")
        look_at_the_target(terminal, "Bo")
        assert "The target is" in remembered(terminal.output)
        terminal.press("quok")
        terminal.press(CONTROL_C)
        terminal.expect("Game 1 is saved")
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
        assert "quokka" not in terminal.output and "The target" not in uncovered(terminal.output)


def test_a_writer_is_asked_in_private_and_may_go_back_and_the_guesser_gets_no_turn():
    with Terminal(*DUPLICATES) as terminal:
        terminal.type("next")
        look_at_the_target(terminal, "Bo")
        terminal.press("quok" + ESCAPE)
        target = look_at_the_target(terminal, "Bo")
        terminal.type(target + "s", then="It would be removed")
        # Letters answer nothing, so a word that is typed here cannot go in without its start.
        terminal.press("funny0")
        terminal.expect("Your clue: type it")
        terminal.type("", then="Press 1: Hand in a blank.")
        terminal.press("0")
        terminal.type("quokka", then="Bo's clue is in.")
        look_at_the_target(terminal, "Cy")
        terminal.press(f"{ENTER}１")
        terminal.expect("hand the laptop to Di")
        assert "\x1b[?1049h" not in terminal.type("Ann", then="nothing for Ann")
        for left in (remembered(terminal.output), uncovered(terminal.output)):
            assert not re.search("The target is|It would be removed|quok", left)
    table = Table(Store(), Store().game())
    assert [table.view(seat).own.clue for seat in (1, 2)] == ["quokka", ""]


def test_the_host_looks_at_held_clues_and_lets_one_through_after_a_writer_has_left(tmp_path):
    (words := tmp_path / "words.txt").write_text("kettle\nladder\nkettle\ncandle\n")
    play = "play", "duplicates", "--players", "Ann, Bo, Cy, Di, Ed", "--rounds", "1"
    with Terminal(*play, "--deck", str(words)) as terminal:
        assert "line 3: this target is already" in terminal.expect("When you're ready")
        assert "kettle" not in terminal.output
        terminal.type("next")
        for name, clue in {"Bo": "quokka", "Cy": "shit", "Di": "zeugma", "Ed": "bitch"}.items():
            look_at_the_target(terminal, name)
            terminal.type(clue, then=f"{name}'s clue is in.")
        terminal.type("remove Bo", then="Is Bo leaving")
        terminal.type("y", then="press Enter for the comparison")
        terminal.type("", then="For the writers only")
        assert "Di: zeugma. It stays." in terminal.type("", then="Press Enter to close")
        terminal.type("", then="press Enter for the comparison")

        terminal.type("next", then="Host, press Enter to see what is held back.")
        terminal.type("", then="For the host only")
        shown = terminal.type("", then="Press Enter to close")
        assert "Press 1 to let “bitch” through." in shown and "target" not in shown
        terminal.press("1")
        terminal.expect("Press 1 to let “shit” through.")
        terminal.type("", then="Host, press Enter")
        assert not re.search("bitch|shit", uncovered(terminal.output))
        assert "bitch" in terminal.type("next", then="Take your time")
        assert "shit" not in uncovered(terminal.output)


def test_a_child_sees_pictures_and_keeps_their_settings_in_the_next_game():
    def type_the_cards(*lines):
        terminal.expect("Ann, press Enter to type your card")
        terminal.type("", then="For Ann only")
        terminal.type(f"{ENTER}dog", then="Bo, your turn at the laptop")
        terminal.type("", then="A grown-up who isn't guessing may help")
        terminal.type(ENTER.join(["", *lines]))

    with Terminal(*CLUESOME, "--child", "Bo") as terminal:
        type_the_cards("kat")
        terminal.expect("🐈  Press 1: cat.")
        terminal.press("0")
        terminal.type(f"?{ENTER}kat", then="Bo's cards are in")
        terminal.type(ENTER.join(["next", "next", "Ed", "give up", "yes"]), then="Bo, your turn")
        terminal.type(ENTER, then="🐕  1, from Ann: dog.")
        terminal.press("1")
        terminal.expect("Bo: to use the laptop")
        terminal.type(ENTER.join(["end the game", "yes", "play again"]), then="This is game 2")
        type_the_cards("?")
        terminal.expect("Spelling help is on.")
