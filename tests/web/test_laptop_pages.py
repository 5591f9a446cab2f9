"""The start page, earlier games, the sound check, the kit and the classroom."""

import json
import socket

import pytest
from playwright.sync_api import expect

from moderator.decks.word_lists.kept import kept_decks
from moderator.settings import load_settings
from moderator.table.store import Store
from tests.support.forms import Forms, sit, start
from tests.support.laptop import NETWORK
from tests.support.screens import at, connected, look, press

PUPILS = [f"Pupil {chr(65 + at % 26)}{at // 26 or ''}" for at in range(28)]


@pytest.mark.lengthy
def test_seats_can_be_ordered_and_a_refusal_loses_nothing(screens, laptop):
    page = screens.open(laptop.home)
    look(page, "start")
    page.fill("#names", "1. Ann\n2. Bo\n3. Cy\n4. Di")
    press(page, "Move Di earlier")
    page.get_by_label("Say Di as").fill("Dee")
    press(page, "Start the game")
    expect(page.locator("#problem")).to_have_text(
        "This game is for 5 to 20 players, and there are 4."
    )
    page.check("[name=game][value=duplicates]")
    page.select_option("#deck", "own")
    words = "target\n" + "\n".join(f"word{chr(97 + at)}" for at in range(8))
    page.set_input_files(
        "#word_list", {"name": "list.csv", "mimeType": "", "buffer": words.encode()}
    )
    page.click("#house-rules summary")
    look(page, "start-duplicates")
    press(page, "Start the game")
    press(page, "Start round 1")
    at(page, "Write a clue for Ann")
    assert laptop.live.view().seating.names == ("Ann", "Bo", "Di", "Cy")
    assert laptop.target().startswith("word")
    assert load_settings().last_game["game"] == "duplicates"
    assert load_settings().say_as == {"Di": "Dee"}
    page.goto(laptop.home)
    expect(page.locator("#names")).to_have_value("Ann\nBo\nDi\nCy")
    expect(page.get_by_label("Say Di as")).to_have_value("Dee")


def test_a_game_is_resumed_reviewed_exported_and_deleted(screens, laptop):
    host = start(laptop, "cluesome", "paper", read_back="on")
    host.press("next", "next", "card:4", "next", "next")
    host.post("mend", seat=1, text="moon")
    host.post("put_away")
    page = screens.open(f"{laptop.home}/games", dark=True)
    look(page, "games")
    press(page, "Resume")
    at(page, "Cy, what did you write?").goto(laptop.home)
    expect(page.locator("#unfinished")).to_contain_text("is not finished")
    page.get_by_role("link", name="Review").click()
    look(connected(at(page, "Cluesome")), "review")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export the score sheet").click()
    assert json.loads(download.value.path().read_text())["turns"][0]["cluer"] == "Ann"
    press(page, "Delete")
    expect(page.locator("#none")).to_be_visible()
    assert Store().games() == []


def test_the_sound_check_remembers(screens, laptop):
    page = screens.open(f"{laptop.home}/sound")
    with page.expect_response("**/choose"):
        page.check("#push_to_talk")
    look(page, "sound")
    assert load_settings().push_to_talk and load_settings().family

    host, station = screens.host("cluesome", "paper"), laptop.app.stations.laptop
    assert station.muted
    with host.expect_response("**/talk"):
        host.keyboard.down("t")
    assert not station.muted
    with host.expect_response("**/talk"):
        host.keyboard.up("t")
    assert station.muted


def test_the_kit_is_dealt_once_however_often_it_is_loaded(screens, laptop):
    page = screens.open(f"{laptop.home}/kit")
    page.fill("#pupils", "\n".join(PUPILS[:12]))
    press(page, "Make the kit")
    page.wait_for_url("**/kit/print/*")
    page.reload()
    expect(page.locator("body")).to_contain_text("Pupil L")
    page.evaluate("print = () => { window.printed = true }; 0")
    press(page, "Print")
    assert page.evaluate("printed")
    page.get_by_role("link", name="Back to the moderator").click()
    expect(page.locator("#sets li")).to_have_count(2)
    look(page, "kit")


@pytest.mark.lengthy
def test_a_class_of_28_in_two_languages(screens, laptop):
    page = screens.open(f"{laptop.home}/classroom")
    page.fill("#pupils", "\n".join([*PUPILS[:23], *(f"{name}, Chinese" for name in PUPILS[23:])]))
    page.fill("#helped", "Pupil A")
    expect(page.locator("#understood-names h2")).to_have_text([f"Table {n}" for n in range(1, 6)])
    page.select_option("#level", "easy")
    page.check("#pinyin")
    look(page, "classroom-new")
    press(page, "Start the tables")
    expect(page.locator("#tables > li")).to_have_count(5)
    tables = list(laptop.app.tables.values())
    assert [live.language.code for live in tables] == ["en"] * 4 + ["zh-Hans"]
    assert tables[0].view().options.helped == (0,)
    leader = screens.phone("Pupil B", live=tables[0])
    assert "moderator, next" not in leader.locator("#captions").inner_text()
    with leader.expect_response("**/caption"):
        press(leader, "Start round 1")
    look(leader, "classroom-hosting-seat")
    sit(laptop, 2, tables[0])
    expect(page.locator("#tables .doing")).to_contain_text(["Write a clue for Pupil A", "Ready?"])
    expect(page.locator("#needs-1")).to_contain_text("asks for Pupil C's seat")
    for place in (1, 0):
        page.locator("#tables > li").nth(place).get_by_text("Use the laptop's voice").click()
        expect(page.locator("#tables > li").nth(place)).to_contain_text("Has the laptop's voice")
    expect(page.get_by_text("Has the laptop's voice")).to_have_count(1)
    look(connected(page), "classroom")


def test_a_thirteenth_table_is_refused(laptop):
    for _ in range(12):
        start(laptop, "cluesome", "paper")
    problem = Forms(laptop.home).post("start", game="cluesome", names="A, B, C, D, E")
    assert "At most 12 tables" in problem and len(Store().games()) == 12


def test_a_damaged_database_is_named_and_left_alone(home, request):
    file = home / "games" / "games.db"
    file.parent.mkdir(parents=True)
    file.write_bytes(b"not a database" * 100)
    host = Forms(request.getfixturevalue("laptop").home)
    assert "games.db" in host.see().text
    assert "games.db" in host.post("start", game="cluesome", names="A, B, C, D, E")
    assert file.read_bytes() == b"not a database" * 100


def test_without_a_network_the_game_starts_and_says_why_phones_cannot_join(laptop):
    laptop.addresses = []
    assert "on no network" in start(laptop, "duplicates", "phones").see().text


def test_phones_join_on_another_port_when_a_program_holds_the_usual_one(laptop):
    with socket.create_server((NETWORK, laptop.port)):
        page = start(laptop, "duplicates", "phones").see().text
        (address,) = laptop.app.addresses
        assert address in page and "on no network" not in page
        assert "Who are you?" in Forms(f"http://{address}/{laptop.live.links.code}").see().text


def test_a_list_that_was_picked_and_then_not_wanted_is_left_out(laptop):
    files = {"word_list": ("list.txt", b"owl\nhen\n")}
    assert start(laptop, "duplicates", "laptop", files=files, deck="built_in").see().is_success
    assert kept_decks() == []


def test_captions_only_is_remembered(laptop):
    assert Forms(f"{laptop.home}/sound").post("choose", captions_only="yes") is None
    assert load_settings().captions_only
