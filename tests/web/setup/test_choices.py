"""What the start page, the classroom and the kit make of names, lists, sets and house rules."""

import re

import pytest
from playwright.sync_api import expect

from moderator.decks.classes.groups import Group
from moderator.decks.dealing.deck import built_in, pick
from moderator.decks.dealing.sets import make_sets, saved_sets
from moderator.decks.word_lists.kept import WORD_LISTS, keep_upload, kept_decks
from moderator.games.duplicates.moves import ShowClues
from moderator.settings import Settings, load_settings
from moderator.words.sounds.pinyin import pinyin
from tests.support.forms import NAMES, Forms, start
from tests.support.lessons import (
    WORDS,
    finish,
    guess,
    keep_list,
    preview,
    read,
    register,
    start_class,
    submit,
    text_of,
    write_clues,
)
from tests.support.screens import connected, look, press

EASY_ANIMALS = {"topic": "animals", "level": "easy"}
PAGES = ("", "/classroom", "/kit")


def chosen_deck(url):
    select = re.search(r'<select name="deck".*?</select>', Forms(url).see().text, re.S)[0]
    return text_of(re.search(r"selected>([^<]*)", select)[1])


def printed_words():
    return {target.word for each in saved_sets() for target in each.targets}


def test_a_topic_and_a_level_hold_for_a_game_a_class_and_a_kit(laptop):
    words = {target.word for target in pick(built_in("en"), ["animals"], ["easy"]).targets}
    start(laptop, "duplicates", "laptop", **EASY_ANIMALS)
    dealt = finish(laptop, laptop.live)
    dealt += finish(laptop, *start_class(laptop, register("1"), **EASY_ANIMALS))
    assert Forms(f"{laptop.home}/kit").post("make", game="duplicates", **EASY_ANIMALS) is None
    assert len(printed_words()) == 8 and {*dealt, *printed_words()} <= words


def test_an_uploaded_list_stays_chosen_through_a_change_of_language_and_a_restart(laptop):
    files = {"word_list": ("Week 1.txt", "\n".join(WORDS).encode())}
    form = {"game": "duplicates", "deck": "own", "language": "zh-Hans"}
    assert Forms(laptop.home).post("remember", files=files, **form) is None
    with laptop.switched_off():
        (kept,) = kept_decks()
    assert [chosen_deck(laptop.home + page) for page in PAGES] == [kept.name] * 3
    start(laptop, "duplicates", "laptop", deck=f"kept:{kept.name}", language="zh-Hans")
    assert set(finish(laptop, laptop.live)) <= set(WORDS)


def test_a_list_that_has_gone_is_never_replaced_by_other_words(laptop):
    form = {"game": "duplicates", "deck": keep_list("Week 1", WORDS), "names": NAMES}
    Forms(laptop.home).post("remember", **form)
    WORD_LISTS.delete("Week 1")
    for page, action in zip(PAGES, ("start", "start", "make"), strict=True):
        assert chosen_deck(laptop.home + page) == "Week 1 (no longer there)"
        assert "Week 1" in Forms(laptop.home + page).post(action, pupils=register("1"), **form)
    assert not laptop.app.tables and not saved_sets()


def test_a_list_that_version_1_did_not_keep_is_asked_for_again(request):
    Settings(last_game={"game": "duplicates", "deck": "own"}).save()
    laptop = request.getfixturevalue("laptop")
    assert chosen_deck(laptop.home) == "A new list, from a file"
    problem = Forms(laptop.home).post("start", game="duplicates", names=NAMES, deck="own")
    assert "Choose a file" in problem


def test_one_unit_of_a_list_can_be_chosen(laptop):
    rows = (f"{word},Unit {1 + at // 12}" for at, word in enumerate(WORDS))
    keep_upload("Book", "\n".join(["word,unit", *rows]).encode())
    assert (
        "Book · Unit 2" in read(laptop.home) and chosen_deck(f"{laptop.home}?list=Book") == "Book"
    )
    start(laptop, "duplicates", "laptop", deck="kept:Book\tUnit 2")
    assert set(finish(laptop, laptop.live)) <= set(WORDS[12:])


def test_a_lists_warnings_show_wherever_it_is_used_and_its_words_do_not(laptop):
    deck = keep_list("Week 1", [*WORDS, "apple"])
    warning = str(kept_decks()[0].warnings[0])
    shown = [preview(laptop.home + page, deck=deck) for page in PAGES]
    start_class(laptop, register("1"), deck=deck)
    shown += [read(f"{laptop.home}/{page}") for page in ("classroom", "table/1")]
    assert all(warning in each and not set(WORDS) & set(each.split()) for each in shown)
    kit = Forms(f"{laptop.home}/kit")
    kit.post("make", game="duplicates", deck=deck)
    assert warning in read(kit.url)


def test_a_group_that_cannot_use_her_list_is_pointed_out(laptop):
    pupils = "\n".join(["Ann", "Bo", "Cy", "Di", *(f"{name}, Chinese" for name in "甲乙丙丁")])
    form = {"deck": keep_list("Week 1", WORDS), "pupils": pupils}
    assert all("can't use your list" in preview(laptop.home + page, **form) for page in PAGES[1:])
    form["pupils"] = pupils.partition("Di\n")[2]
    problem = Forms(f"{laptop.home}/classroom").post("start", game="duplicates", **form)
    assert "no group plays in that language" in problem


@pytest.mark.parametrize(("words", "shares"), [(12, False), (11, True)])
def test_tables_share_targets_only_if_they_must_and_then_she_is_told(laptop, words, shares):
    form = {"deck": keep_list("Week 1", WORDS[:words]), "pupils": register("1", "2")}
    assert ("same word" in preview(f"{laptop.home}/classroom", **form)) == shares
    tables = start_class(laptop, **form)
    assert ("more than one table" in read(f"{laptop.home}/classroom")) == shares
    one, two = (set(finish(laptop, live)) for live in tables)
    assert bool(one & two) == shares


def test_games_that_are_started_one_by_one_keep_their_targets_apart_too(laptop):
    deck = keep_list("Week 1", WORDS[:13])
    for names in ("A, B, C, D", "E, F, G, H"):
        assert "will share" not in preview(laptop.home, deck=deck)
        start(laptop, "duplicates", "laptop", names, deck=deck)
    assert "will share" in preview(laptop.home, deck=deck)
    assert len({word for live in laptop.app.tables.values() for word in finish(laptop, live)}) == 12


def test_a_pasted_register_is_shown_and_seated_as_people(laptop):
    pasted = "1.\tSmith, John\n2.\tLee, Ann\n3.\tKhan, Bo\n4.\tPark, Cy"
    for page in PAGES:
        assert re.search(
            r"John Smith .*4 Cy Park", preview(laptop.home + page, names=pasted, pupils=pasted)
        )
    start(laptop, "duplicates", "laptop", pasted)
    assert laptop.live.view().seating.names == ("John Smith", "Ann Lee", "Bo Khan", "Cy Park")


@pytest.mark.lengthy
def test_a_printed_set_brings_its_own_players_and_rounds(screens, laptop):
    seven = ("Jo", "Kit", "Lu", "Max", "Ned", "Oz", "Pia")
    _, printed = make_sets([Group("en", ("Q", "R", "S", "T"), 4), Group("en", seven, 7)])
    start(laptop, "duplicates", "laptop", rounds=3, helped="Bo").post("put_away")
    page = screens.open(laptop.home)
    page.check("[name=duplicates_way][value=paper]")
    page.select_option("#set", printed.code)
    expect(page.locator("#seats li")).to_have_count(7)
    look(page, "start-set")
    page.select_option("#language", "zh-Hans")
    page.wait_for_url("**?set=*")
    press(connected(page), "开始游戏")
    page.wait_for_url("**/table/*")
    view = laptop.live.view()
    assert (view.seating.names, view.planned_rounds) == (seven, 7)
    expect(page.locator("#where")).to_contain_text(f"Set {printed.code}")


def test_a_new_target_on_paper_is_a_card_that_is_marked_as_a_spare(laptop):
    (printed,) = make_sets([Group("en", ("Q", "R", "S", "T"), 4)])
    host = start(laptop, "duplicates", "paper", "", set=printed.code)
    host.press("next", "new target", "yes")
    assert "Read card 7" in host.see().text
    host.press("next", "removed:0", "pass", "confirm", "next")
    assert "Read card 2" in host.see().text


@pytest.mark.parametrize("wanted", ["on", ""])
def test_pinyin_comes_with_the_clues_and_the_target_if_it_was_asked_for(screens, laptop, wanted):
    deck = keep_list("动物", ["熊猫", "老虎", "狮子", "大象", "猴子", "兔子"])
    (live,) = start_class(laptop, register("3"), deck=deck, pinyin=wanted)
    room, target = (
        f"{laptop.origin}/room/{live.links.room}",
        write_clues(laptop, live, ["竹子", "可爱", "可爱"]),
    )
    submit(laptop, live, ShowClues(1))
    assert ("竹子 zhú zi" in read(room)) == bool(wanted) and pinyin(target) not in read(room)
    guess(laptop, live, None)
    assert (f"{target} {pinyin(target)}" in read(room)) == bool(wanted) and "第3桌" in read(room)
    if wanted:
        look(screens.open(room, "tv"), "pinyin-room")


@pytest.mark.parametrize(("stored", "seconds"), [({}, 0), ({"seconds": "30"}, 30)])
def test_the_timer_is_off_unless_the_host_chose_it(request, stored, seconds):
    Settings(last_game=stored).save()
    page = Forms(request.getfixturevalue("laptop").home).see().text
    assert f'id="seconds" value="{seconds}"' in page


def test_guesses_are_read_back_only_by_the_house_rule(laptop):
    start(laptop, "cluesome", "paper")
    start(laptop, "cluesome", "paper", read_back="on", seconds=20)
    start_class(laptop, "A\nB\nC\nD\nE", "cluesome")
    setups = [live.view().setup for live in laptop.app.tables.values()]
    assert [(s.read_back, s.writing_seconds) for s in setups] == [
        (False, 0),
        (True, 20),
        (False, 0),
    ]


def test_a_cluesome_player_can_be_read_to_and_stays_so_in_the_next_game(laptop):
    start(laptop, "cluesome", "paper", helped="cy").post("switch")
    assert laptop.live.view().setup.helped == (2,)
    assert 'id="helped" value="Cy"' in Forms(laptop.home).see().text


def test_how_a_name_is_said_is_kept_until_it_is_emptied(laptop):
    start(laptop, "cluesome", "paper", **{"say_as:Ann": " Anne ", "say_as:Bo": "Beau"})
    start_class(laptop, register("1"), **{"say_as:Bo": "", "say_as:Cy": "Sigh"})
    assert load_settings().say_as == {"Ann": "Anne", "Cy": "Sigh"}
