"""The room's screen at a Cluesome and at the finish, and playing on from any table."""

import re

import pytest
from playwright.sync_api import expect

from moderator.games.duplicates.moves import WriteClue
from tests.support import lessons
from tests.support.forms import Forms, sit, start
from tests.support.screens import at, look, press


def typed(laptop, *lines):
    for line in lines:
        laptop.do(laptop.live.conversation.type, line)


@pytest.mark.lengthy
def test_a_cluesome_and_the_finish_are_marked_and_the_other_game_follows(screens, laptop):
    host = screens.host("cluesome", "paper")
    room = screens.room()
    for game in (1, 2):
        typed(laptop, "next", "next", "Ed", "pens down", "lemon", "lime", "fig")
        typed(laptop, "yes, it was lemon", "confirm")
        expect(room.locator(".cheer")).to_contain_text("Ann clued lemon, and only Bo got it.")
        if game == 1:
            moves = "document.querySelector('.cheer').computedStyleMap().get('animation-name') + ''"
            assert room.evaluate(moves) == "pop"
            room.emulate_media(reduced_motion="reduce")
            assert room.evaluate(moves) == "none"
            look(room, "cluesome-room")
        press(host, "End the game"), press(host, "End it now")
        expect(room.locator("#winner")).to_have_text("Ann wins with 2!")
        if game == 1:
            press(host, "Play again"), at(room, "Write your cards"), at(host, "Write your cards")
    expect(room.locator("#records li")).to_have_text("Ann: won 2 of 2")
    look(room, "finish-room"), look(host, "finish-host")
    press(host, "The other game")
    expect(at(room, "Ready?").locator("#where")).to_have_text("Duplicate clues")


@pytest.mark.lengthy
def test_the_host_lets_a_held_clue_through_and_corrects_an_earlier_pass(screens, laptop):
    host = screens.host("duplicates", "laptop", "Ann, Bo, Cy, Di", rounds=2)
    room = screens.room()
    press(host, "Start round 1"), at(host, "Write a clue for Ann")
    target = laptop.target()
    for slip in enumerate(("bitch", "zephyr", "quixotic"), 1):
        laptop.do(laptop.live.conversation.submit, WriteClue(1, *slip))
    press(host, "Give Ann the clues")
    assert "itch" not in at(room, "A clue is held for the host").locator("main").inner_html()
    expect(at(host, "A clue is held for the host").get_by_text("bitch")).to_be_hidden()
    host.click(".held-clues summary")
    expect(host.get_by_text("bitch")).to_be_visible()
    look(host, "held-host"), press(host, "Let it through")
    expect(room.locator(".slips li")).to_have_text(["bitch", "quixotic", "zephyr"])
    typed(laptop, "pass", "confirm", "next", "end the game", "yes")
    host.click("#by-round summary"), press(host, "Correct round 1"), press(host, "Yes")
    expect(room.locator("#winner")).to_have_text("The team scored 1 out of 1. A perfect game!")
    expect(room.locator("#rounds .target")).to_have_text(target)
    look(room, "duplicates-finish-room")


def test_the_finish_offers_the_next_game_and_the_hosts_page_follows_it(laptop):
    host = start(laptop, "cluesome", "paper")
    host.post("join", name="Flo")
    host.press("next", "next", "end game", "yes")
    replies = re.search('id="replies">(.*?)</div>', host.see().text, re.S)[1]
    assert "Play again" in replies and "The other game" in replies
    host.press("other game")
    assert "Duplicate clues" in host.see().text and host.url.endswith(f"/{laptop.live.number}")
    home = Forms(laptop.home).see().text
    assert 'value="duplicates" checked' in home and "Ed\nFlo</textarea>" in home


def test_a_class_table_leaves_a_rude_clue_to_the_teacher_and_plays_again_by_itself(laptop):
    live, other = lessons.start_class(laptop, lessons.register("1", "2"))
    pupil = sit(laptop, 0, live)
    lessons.write_clues(laptop, live, ["shit", "zephyr", "quixotic"])
    pupil.press("next")
    assert "shit" not in pupil.see().text and "Check" in lessons.read(f"{laptop.home}/classroom")
    laptop.do(live.conversation.type, "let it through")
    assert live.view().held_clues
    lessons.guess(laptop, live, None)
    teacher = Forms(f"{laptop.home}/table/{live.number}")
    pupil.press("end game", "yes", "play again")
    assert live.number not in laptop.app.tables
    again = laptop.live
    assert "Start round 1" in pupil.see().text and other.number in laptop.app.tables
    assert (again.note.place, again.note.lesson) == (live.note.place, live.note.lesson)
    assert not laptop.app.stations.has_laptop(again)
    assert teacher.see().url.path.endswith(f"/table/{again.number}")
