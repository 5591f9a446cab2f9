"""A class is corrected, kept and started again; its lesson, and the words that it missed."""

import re
from datetime import date
from time import time
from unittest.mock import Mock

import pytest
from playwright.sync_api import expect

from moderator.decks.classes.class_list import CLASSES
from moderator.decks.classes.groups import Group
from moderator.decks.dealing.sets import make_sets
from moderator.decks.word_lists.kept import keep_upload, kept_decks
from moderator.games.duplicates import moves
from moderator.settings import load_settings
from moderator.web.live import open_tables
from moderator.web.setup import last_form
from tests.support import lessons
from tests.support.forms import Forms, sit, start
from tests.support.lessons import NAMES, WORDS, finish, keep_list, read, register, start_class
from tests.support.screens import connected, look, press

REGISTER = """Form 8C
Adams, Amy
Baker, Ben
Cole, Cara
Dunn, Dev
Eze, Ella
Ford, Fnin
Student, Test"""


def seated(laptop):
    return [live.view().seating.names for live in laptop.app.tables.values()]


def at_table(laptop, live):
    return Forms(f"{laptop.home}/table/{live.number}")


def test_a_register_is_corrected_kept_and_started_again_after_a_restart(screens, laptop):
    page = screens.open(f"{laptop.home}/classroom")
    page.fill("#pupils", REGISTER)
    count = page.locator("#roster-count")
    expect(count).to_have_text("6 pupils")
    expect(page.locator("#left-out")).to_contain_text("Form 8C")
    question = page.get_by_role("group", name='Is "Student, Test" a pupil?')
    question.get_by_label("Yes").check()
    expect(count).to_have_text("7 pupils")
    page.get_by_label("Remove Test Student").check()
    page.get_by_label("Name of Fnin Ford").fill("Finn Ford")
    page.keyboard.press("Enter")
    page.fill("#added", "Gus and Hal")
    page.get_by_label("Amy Adams is away").check()
    expect(count).to_have_text("7 pupils and 1 away")
    look(page, "class-corrected")
    assert not laptop.app.tables
    page.fill("#class_name", "8C")
    press(page, "Keep this class")
    expect(page.locator("#kept_class")).to_have_value("8C")
    expect(count).to_have_text("7 pupils and 1 away")
    with laptop.switched_off():
        page.close()
    page = screens.open(f"{laptop.home}/classroom")
    page.select_option("#kept_class", "8C")
    page.get_by_label("Ben Baker is away").check()
    expect(page.locator("#roster-count")).to_have_text("7 pupils and 1 away")
    look(connected(page), "class-kept")
    press(page, "Start the tables")
    expect(page.locator("#tables > li")).to_have_count(1)
    names = ("Amy Adams", "Cara Cole", "Dev Dunn", "Ella Eze", "Finn Ford", "Gus", "Hal")
    assert seated(laptop) == [names] and len(CLASSES.named("8c").pupils) == 8


def test_the_form_opens_as_she_left_it_until_the_next_day(screens, laptop, monkeypatch):
    page = screens.open(f"{laptop.home}/classroom")
    page.fill("#pupils", "Amy\nBen\nCara\nDev\nEdd")
    page.get_by_label("Name of Edd").fill("Ed")
    page.fill("#added", "Kit")
    page.select_option("#topic", "animals")
    page.fill("#helped", "Ed")
    page.get_by_label("Amy is away").check()
    count = page.locator("#roster-count")

    def is_as_she_left_it():
        expect(count).to_have_text("5 pupils and 1 away")
        expect(page.locator("#group-1 bdi")).to_have_text(["Ben", "Cara", "Dev", "Ed", "Kit"])
        expect(page.locator("#topic")).to_have_value("animals")
        expect(page.locator("#helped")).to_have_value("Ed")

    is_as_she_left_it()
    page.reload()
    is_as_she_left_it()
    page.fill("#class_name", "8C")
    press(page, "Keep this class")
    expect(page.locator("#kept_class")).to_have_value("8C")
    is_as_she_left_it()
    press(page, "Start the tables")
    expect(page.locator("#tables > li")).to_have_count(1)
    page.get_by_text("Start a class").click()
    is_as_she_left_it()
    monkeypatch.setattr(last_form, "date", Mock(today=lambda: date.max))
    page.goto(f"{laptop.home}/classroom?class=8C")
    expect(count).to_have_text("6 pupils")


def test_a_new_class_never_takes_the_place_of_a_kept_one(laptop):
    form = Forms(f"{laptop.home}/classroom")
    start_class(laptop, register("1"), class_name="8C")
    assert "already" in form.post(
        "keep_class", pupils="Uma\nVi", class_name="8c", game="duplicates"
    )
    assert [pupil.name for pupil in CLASSES.named("8C").pupils] == NAMES[:4]
    assert form.post("delete_class", kept_class="8C") is None and not CLASSES.has("8C")


def test_a_corrected_list_replaces_the_tables_that_have_not_begun(laptop):
    begun, waiting = start_class(laptop, register("1", "2"))
    phone = sit(laptop, 1, waiting)
    lessons.write_clues(laptop, begun)
    corrected = register("1", "2").replace("Hal", "Hallie")
    assert "started playing (Table 2)" in lessons.preview(
        f"{laptop.home}/classroom", pupils=corrected
    )
    start_class(laptop, corrected)
    assert seated(laptop) == [tuple(NAMES[:4]), ("Ed", "Flo", "Gus", "Hallie")]
    assert "Table 2" in read(phone.url) and "Hal " not in read(f"{laptop.home}/lessons/1")
    start_class(laptop, corrected, unplayed="keep")
    assert len(laptop.app.tables) == 4


def test_another_pupil_hosts_when_the_host_is_removed(laptop):
    (live,) = start_class(laptop, "\n".join(NAMES[:5]))
    phone = sit(laptop, 2, live)
    assert at_table(laptop, live).post("leave", seat=0) is None
    phone.press("next")
    assert live.view().number == 1
    assert "Ann" not in read(f"{laptop.home}/lessons/1")


def test_a_lesson_is_what_was_started_for_the_class_and_is_dated_by_its_start(laptop, monkeypatch):
    with monkeypatch.context() as last_year:
        last_year.setattr("moderator.web.classroom.new_class.time", lambda: 1_700_000_000)
        (live,) = start_class(laptop, register("1"))
    start(laptop, "cluesome", "paper", "Uma, Vi, Wu, Xi, Yo")
    finish(laptop, live)
    start(laptop, "duplicates", "phones", ", ".join(NAMES[:4]))
    shown = read(f"{laptop.home}/lessons/1")
    assert "The lesson of 2023-11-1" in shown and "Uma" not in shown and "game 2" not in shown


def test_the_report_names_the_class(laptop):
    start_class(laptop, register("1"), class_name="8C")
    assert "8C: the lesson of 20" in read(f"{laptop.home}/lessons/1")
    assert Forms(f"{laptop.home}/classroom").post("close") is None
    start_class(laptop, "", kept_class="8c")
    assert "8C: the lesson of 20" in read(f"{laptop.home}/lessons/2")
    assert Forms(f"{laptop.home}/classroom").post("close") is None
    assert "8C · 20" in read(f"{laptop.home}/classroom")


def test_a_familys_open_game_gives_its_number_to_the_class(laptop):
    start(laptop, "cluesome", "paper", "Uma, Vi, Wu, Xi, Yo")
    start_class(laptop, "\n".join(NAMES))
    assert [live.note.place for live in laptop.app.tables.values()] == [3, 1, 2]


def test_a_tables_two_games_have_a_heading_each(laptop):
    (live,) = start_class(laptop, register("3"))
    finish(laptop, live)
    start(laptop, "duplicates", "phones", ", ".join(NAMES[:4]))
    headings = re.findall(r"Table 3 · Duplicate clues · game \d", read(f"{laptop.home}/lessons/1"))
    assert [each[-1] for each in headings] == ["1", "2"]


def test_a_lesson_of_the_last_release_keeps_the_date_that_it_first_had(laptop, home):
    start_class(laptop, register("1"))
    with laptop.switched_off():
        file = home / "games" / "tables.json"
        file.write_text(re.sub(r',"started":[\d.]+', "", file.read_text()))
    assert open_tables.is_recent(note := laptop.app.tables.notes[1]) and note.started <= time()


def test_a_table_is_headed_by_its_printed_group_and_a_family_by_nothing(laptop):
    start(laptop, "cluesome", "paper")
    assert "Table 2" not in read(start(laptop, "cluesome", "paper").url)
    (printed,) = make_sets([Group("en", ("Q", "R", "S", "T"), 4, "5")])
    assert "Group 5 ·" in read(start(laptop, "duplicates", "paper", "", set=printed.code).url)


@pytest.mark.parametrize(("pupils", "tables"), [(73, 12), (85, 0)])
def test_a_large_class_fills_the_tables_or_is_told_why_it_cannot(laptop, pupils, tables):
    names = "\n".join(f"Pupil {at}" for at in range(pupils))
    problem = Forms(f"{laptop.home}/classroom").post("start", game="duplicates", pupils=names)
    assert len(laptop.app.tables) == tables
    assert tables or "These 85 pupils need 15 tables" in problem


def test_latecomers_are_listed_and_a_deleted_games_names_are_forgotten(laptop, home):
    start(laptop, "cluesome", "paper", "Uma, Vi, Wu, Xi, Ed", **{"say_as:Ed": "Eddy"})
    host = start(laptop, "cluesome", "paper", **{"say_as:Cy": "Sigh"})
    assert host.post("join", name="Zed") is None and host.post("put_away") is None
    assert "Ed and Zed" in read(f"{laptop.home}/games")
    assert Forms(f"{laptop.home}/games/2").post("delete") is None
    assert not re.search("Ann|Cy|Sigh", (home / "settings.json").read_text())
    assert load_settings().say_as == {"Ed": "Eddy"}


@pytest.mark.parametrize("closed", [False, True])
def test_the_missed_words_are_played_again_at_the_same_tables_or_kept(laptop, closed):
    tables = start_class(laptop, register("2", "Red"), deck=keep_list("A", WORDS), helped="Bo")
    phone, missed = sit(laptop, 2, tables[0]), set()
    for live in tables:
        missed.add(lessons.write_clues(laptop, live))
        lessons.guess(laptop, live, None)
    if closed:
        Forms(f"{laptop.home}/classroom").post("close")
    assert Forms(f"{laptop.home}/lessons/1").post("keep_missed", language="en") is None
    assert Forms(f"{laptop.home}/lessons/1").post("play_missed", language="en") is None
    _, kept = kept_decks()
    assert kept.name.startswith("Missed words 20") and set(kept.dealable()) == missed
    assert sorted(seated(laptop)) == [tuple(NAMES[:4]), tuple(NAMES[4:8])]
    assert "Table 2" in read(phone.url) and "Red" in read(f"{laptop.home}/classroom")
    again = laptop.live
    assert again.view().helped == (1,) and set(finish(laptop, again)) == missed


def test_noted_equivalents_and_removed_slips_have_their_pinyin(laptop):
    words = "target,synonyms\n" + "\n".join(f"{word}子,土豆" for word in "桌椅梯杯帽鞋")
    deck = "kept:" + keep_upload("词表", words.encode()).name
    (live,) = start_class(laptop, register("1"), deck=deck, pinyin="on", equivalents="on")
    phone = sit(laptop, 1, live)
    lessons.write_clues(laptop, live, ["河流", "河流"])
    assert phone.post("peek") is None and phone.reply.json()["pinyin"].endswith("tǔ dòu")
    lessons.submit(laptop, live, moves.WriteClue(live.view().dealt, 3, "木头"))
    assert "河流 hé liú" in read(phone.url)


def test_a_child_keeps_her_seat_for_the_missed_words(laptop):
    (live,) = start_class(laptop, register("1"), child_seats="Cy")
    lessons.write_clues(laptop, live, ["zz1", "zz2", "zz3"])
    lessons.guess(laptop, live, None)
    assert Forms(f"{laptop.home}/lessons/1").post("play_missed", language="en") is None
    assert laptop.live.view().children == (2,) and laptop.live.view().planned_rounds == 1


def test_a_first_name_is_enough_for_a_pupil_who_is_read_to_unless_it_is_shared(laptop):
    names = ["Ann Lee", "Ben Clark", "Cy Roy", "Di Fox", "Ann Poe", "Ed Ash", "Flo May", "Cy"]
    pupils = "\n".join(["name,group", *(f"{name},{at // 4 + 1}" for at, name in enumerate(names))])
    form = Forms(f"{laptop.home}/classroom")
    refusal = form.post("start", game="duplicates", pupils=pupils, helped="Ann")
    assert "Ann could be Ann Lee or Ann Poe" in refusal
    tables = start_class(laptop, pupils, helped="ben, Cy")
    assert [live.view().helped for live in tables] == [(1,), (3,)]
