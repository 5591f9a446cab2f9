"""A class's tables: their numbers, a restart, playing again, closing, and the page afterwards."""

import io
import json
import re
from functools import partial
from unittest.mock import Mock

import openpyxl
import pytest
from playwright.sync_api import expect

from moderator.games.duplicates import moves
from moderator.settings import load_settings
from moderator.web.classroom import overview as classroom
from moderator.web.live import open_tables
from moderator.web.server.changes import Changes
from tests.support import lessons
from tests.support.forms import Forms, sit, start
from tests.support.lessons import WORDS, finish, keep_list, read, register, start_class
from tests.support.screens import announced, at, connected, look, press


def titles(laptop):
    page = Forms(f"{laptop.home}/classroom").see().text
    return re.findall(r'<h2><a href="[^"]*/table/\d+">([^<]*)', page)


@pytest.mark.parametrize(
    ("groups", "shown"),
    [
        (("5", "3"), ["Table 3", "Table 5"]),
        (("Table 10", "Table 2"), ["Table 2", "Table 10"]),
        (("Red", "B", "1"), ["Table 1", "Red", "Table B"]),
    ],
)
def test_tables_are_called_what_the_class_list_calls_them(laptop, groups, shown):
    start_class(laptop, register(*groups))
    assert titles(laptop) == shown


def test_a_class_outlives_a_restart_with_its_numbers_and_finished_tables(laptop):
    closed, done, playing = start_class(laptop, register("1", "4", "3"))
    finish(laptop, done)
    Forms(f"{laptop.home}/table/{playing.number}").post("phones")
    Forms(f"{laptop.home}/table/{closed.number}").post("put_away")
    with laptop.switched_off():
        pass
    assert titles(laptop) == ["Table 3", "Table 4"]
    assert "Finished That's the game 6 of 6 rounds. Score: 6." in read(f"{laptop.home}/classroom")
    laptop.do(laptop.app.tables.resume, closed.number)
    assert titles(laptop) == ["Table 1", "Table 3", "Table 4"]
    pages = [f"{laptop.network}/{laptop.live.links.code}", f"{laptop.home}/table/{closed.number}"]
    assert all("Table 1 · Duplicate clues" in read(url) for url in [*pages, sit(laptop, 0).url])


def test_yesterdays_class_stays_closed_and_keeps_its_results(laptop, monkeypatch):
    start_class(laptop, register("1"))
    with laptop.switched_off():
        monkeypatch.setattr(open_tables, "REOPEN_HOURS", -1)
    assert "The lesson's results" in read(f"{laptop.home}/classroom") and not laptop.app.tables


@pytest.mark.parametrize(("stored", "told"), [('{"format": 2}', "newer"), ("{", "cannot be read")])
def test_notes_that_cannot_be_read_are_named_and_left_alone(home, request, stored, told):
    file = home / "games" / "tables.json"
    file.parent.mkdir(parents=True)
    file.write_text(stored)
    laptop = request.getfixturevalue("laptop")
    start_class(laptop, register("7"))
    assert told in read(f"{laptop.home}/classroom") and titles(laptop) == ["Table 7"]
    assert file.read_text() == stored


def test_a_cluesome_table_shows_each_players_score(laptop):
    (live,) = start_class(laptop, "\n".join(lessons.NAMES[:5]), "cluesome", read_back="on")
    Forms(f"{laptop.home}/table/{live.number}").press("next", "next", "card:4", "next")
    assert re.search(r"Ann −1 hosts .* Bo 0", read(f"{laptop.home}/classroom"))


def test_a_table_plays_again_with_its_own_pupils_number_list_and_phones(screens, laptop):
    start(laptop, "cluesome", "paper", "Uma, Vi, Wu, Xi, Yo").post("put_away")
    deck = keep_list("Week 1", WORDS)
    _, live = start_class(laptop, register("2", "5"), deck=deck, helped="Ed", equivalents="on")
    phone = sit(laptop, 1, live)
    finish(laptop, live)
    page = screens.open(f"{laptop.home}/table/{live.number}")
    press(page, "Set up a new game")
    connected(at(page, "What shall Table 5 play next?"))
    expect(page.locator("#names")).to_have_value("Ed\nFlo\nGus\nHal")
    press(page, "Start the game")
    page.wait_for_url("**/table/*")
    again = laptop.live
    assert again.view().options == live.view().options and again.links.hosts == {1}
    assert titles(laptop) == ["Table 2", "Table 5"] and phone.see().is_success
    assert set(finish(laptop, again)) <= set(WORDS) and not laptop.app.stations.has_laptop(again)
    assert load_settings().last_game["names"] == "Uma, Vi, Wu, Xi, Yo"


def test_a_finished_class_starts_again_on_the_same_phones(laptop):
    (live,) = start_class(laptop, register("3"))
    phone = sit(laptop, 2, live)
    finish(laptop, live)
    start_class(laptop, register("3"))
    assert titles(laptop) == ["Table 3"] and "Ready?" in phone.see().text


def test_phones_are_told_that_their_table_is_closed(screens, laptop):
    (live,) = start_class(laptop, register("1"), language="zh-Hans")
    awake, asleep = screens.phone("Bo", live=live), sit(laptop, 2, live)
    Forms(f"{laptop.home}/classroom").post("close")
    look(at(awake, "不在游戏中"), "closed-phone")
    assert "The game is closed" in asleep.see().text
    laptop.do(laptop.app.tables.resume, live.number)
    connected(at(awake, "准备好了吗？"))
    Forms(f"{laptop.home}/table/{live.number}").post("phones")
    at(awake, "不在游戏中")
    # It has tried the laptop in vain, and still does not complain.
    awake.wait_for_event("requestfailed")
    expect(awake.locator("#offline")).to_be_hidden()
    assert not any("连不上" in line for line in announced(awake))


def test_phones_are_woken_before_the_pages_that_can_wait():
    changes, woken = Changes(), []
    host, phone = (Mock(set=partial(woken.append, name)) for name in ("host", "phone"))
    with changes.watched_by(host, can_wait=True), changes.watched_by(phone):
        changes.announce()
    assert woken == ["phone", "host"]


def test_the_overview_redraws_only_the_table_that_moved(screens, laptop, monkeypatch):
    _, live, _ = start_class(laptop, register("1", "2", "3"))
    page, drawn, card = screens.open(f"{laptop.home}/classroom"), [], classroom._card
    monkeypatch.setattr(classroom, "_card", lambda *given: drawn.append(given[1]) or card(*given))
    finish(laptop, live)
    expect(page.locator("#table-2 .mark")).to_have_text("Finished")
    assert set(drawn) == {live}
    look(page, "classroom-finished")


@pytest.fixture
def played(laptop):
    """Two tables that share six words. Returns what was missed, and what is still secret."""
    one, two = start_class(laptop, register("1", "2"), deck=keep_list("Short", WORDS[:6]))
    missed = lessons.write_clues(laptop, one, ["=1+1", "=1+1", "<b>007"])
    lessons.guess(laptop, one, '=HYPERLINK("x")')
    for _ in range(6):
        target = lessons.write_clues(laptop, two, ["rudeword", "two words", "fine"])
        lessons.submit(laptop, two, moves.ShowClues(two.view().dealt))
        lessons.submit(laptop, two, moves.HideClue(two.view().dealt, "rudeword"))
        lessons.guess(laptop, two, None if target == missed else target)
    lessons.write_clues(laptop, one, ["unrevealed", "unrevealed", "hushed"])
    return missed


def test_the_lessons_page_and_spreadsheet_begin_with_the_missed_words(screens, laptop, played):
    page = screens.open(f"{laptop.home}/classroom")
    press(page, "Close all tables")
    page.locator("#last-lesson a").click()
    first = [played, "2", "2", '=HYPERLINK("x"), Passed', "Table 1, Table 2"]
    expect(page.locator("#missed td")).to_have_text(first)
    row = ["1", played, "<b>007", "=1+1 (written 2 times)", "", "Ann", '=HYPERLINK("x")', "Missed"]
    expect(page.locator("#game-1 td")).to_have_text(row)
    expect(page.locator("#game-2 tbody tr")).to_have_count(6)
    look(connected(page), "lesson")
    book = openpyxl.load_workbook(io.BytesIO(Forms(f"{page.url}/sheet").see().content))
    cells = [cell for row in book.active.rows for cell in row if cell.value is not None]
    values = [str(cell.value) for cell in cells]
    assert values[7:12] == first and "=1+1 (written 2 times)" in values and "<b>007" in values
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert not re.search("unrevealed|hushed|rudeword", page.content() + json.dumps(values))


def test_the_lessons_page_leaves_out_an_open_target_and_clues_that_wait_for_the_teacher(laptop):
    (live,) = start_class(laptop, register("1"), deck=keep_list("A", WORDS), host_screens="on")
    target = lessons.write_clues(laptop, live, ["rudeword", "rudeword", "fine"])
    assert target not in read(f"{laptop.home}/lessons/1").split()
    lessons.guess(laptop, live, None)
    shown = read(f"{laptop.home}/lessons/1")
    assert target in shown.split() and "rudeword" not in shown and "still playing" in shown


def test_a_cluesome_card_is_in_the_lessons_page_only_once_it_is_revealed(laptop):
    (live,) = start_class(laptop, "\n".join(lessons.NAMES[:5]), "cluesome", cards=1)
    phones = [sit(laptop, seat) for seat in range(5)]
    for phone, card in zip(phones, WORDS, strict=False):
        assert phone.post("cards", card=card) is None
    host = Forms(f"{laptop.home}/table/{live.number}")
    host.press("next", "card:4")
    assert not set(WORDS) & set(read(f"{laptop.home}/lessons/1").split())
    host.press("give up", "yes")
    shown = read(f"{laptop.home}/lessons/1")
    assert re.search(r"Missed at egg 1 1 Table 1 .* 1 egg Ed Ann \d The cluer gave up", shown)
    assert set(WORDS) & set(shown.split()) == {"egg"}


def test_earlier_games_say_how_far_each_came(laptop):
    start(laptop, "duplicates", "laptop", rounds=1)
    finish(laptop, laptop.live)
    host = start(laptop, "duplicates", "laptop")
    lessons.guess(laptop, laptop.live, lessons.write_clues(laptop, laptop.live, "wxyz") + "s")
    host.post("put_away")
    stopped, finished = read(f"{laptop.home}/games").split("Duplicate clues")[1:]
    assert re.search(
        r"Not finished .* 1 of 6 rounds. Score: 0. Resume Review Export Delete", stopped
    )
    assert re.search(r"Finished .* 1 of 1 round. Score: 1. Review Export Delete", finished)
    start(laptop, "cluesome", "paper").press("next", "next", "card:4")
    assert "not finished yet" in read(f"{laptop.home}/games/3")
    assert "stopped before its end" in read(f"{laptop.home}/games/2")
    assert not re.search("stopped|Resume", read(f"{laptop.home}/games/1"))
