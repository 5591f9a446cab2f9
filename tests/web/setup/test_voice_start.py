"""A host who never touches the laptop: the pages follow what is set up by voice."""

from playwright.sync_api import expect

from moderator.speech.events import Addressed, Heard, Transcript
from tests.support.screens import at, connected, look


def say(laptop, *texts):
    for text in texts:
        addressed = text.removeprefix("moderator, ")
        kind = Heard if addressed == text else Addressed
        holder = laptop.app.stations.laptop.holder
        laptop.do(holder.hear, kind(holder.request.ticket, Transcript(addressed)))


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
