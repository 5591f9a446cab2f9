"""The room's screen at a Cluesome and at the finish, and playing on from any table."""

import pytest
from playwright.sync_api import expect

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
