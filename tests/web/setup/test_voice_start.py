"""A host who never touches the laptop: the pages follow what is set up by voice."""

import pytest
from playwright.sync_api import expect

from moderator.speech.events import Addressed, Heard, Transcript
from tests.support.forms import Forms
from tests.support.screens import at, connected, look


def say(laptop, *texts):
    def hear(kind, words):
        holder = laptop.app.stations.laptop.holder
        holder.hear(kind(holder.request.ticket, Transcript(words)))

    for text in texts:
        addressed = text.removeprefix("moderator, ")
        laptop.do(hear, Heard if addressed == text else Addressed, addressed)


def test_a_child_who_has_gone_to_bed_does_not_stop_the_next_game(laptop):
    last = {"game": "duplicates", "names": "Ann, Bo, Cy, Di, Ed", "child_seats": "Bo, Di"}
    Forms(laptop.home).post("remember", **last)
    say(laptop, "moderator, new game", "duplicate clues", "Ann, Cy, Di and Ed", "that's everyone")
    say(laptop, "moderator, start")
    assert laptop.live.view().children == (2,)


@pytest.mark.lengthy
def test_a_new_game_another_and_resuming(screens, laptop):
    host = screens.open(laptop.home)
    say(laptop, "moderator, new game", "Cluesome", "Ann, Bo and Cy", "Di", "I'm Ed")
    expect(host.locator("#setting-up .chip")).to_have_text(["Ann", "Bo", "Cy", "Di", "Ed"])
    look(host, "setting-up")
    say(laptop, "that's everyone", "moderator, start")
    connected(at(host, "Write your cards"))
    assert not laptop.live.view().setup.read_back

    say(laptop, "moderator, next", "moderator, new game", "moderator, yes")
    expect(connected(host).locator("#setting-up h2")).to_have_text("Which game?")
    connected(host)
    say(laptop, "moderator, never mind")
    connected(at(host, "Pass the cards"))

    say(laptop, "moderator, new game", "moderator, yes")
    expect(host.locator("#setting-up")).to_be_visible()
    say(laptop, "duplicate clues", "the same players", "moderator, yes")
    at(host, "Ready?")
    assert [live.game for live in laptop.app.tables.values()] == ["duplicates"]

    with laptop.switched_off():
        pass
    again = screens.open(laptop.home)
    say(laptop, "moderator, resume")
    at(again, "Ready?")
