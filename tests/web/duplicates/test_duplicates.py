"""Whole games of duplicate-clue cancellation in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support.screens import at, connected, look, press

NAMES = ("Ann", "Bo", "Cy", "Di")


def write(page, text):
    page.get_by_label("Your clue").fill(text)
    press(page, "Hand in my clue")


@pytest.mark.lengthy
def test_six_rounds_with_phones(screens, laptop):
    host = screens.host("duplicates", "phones", ", ".join(NAMES), table_strikes=True)
    room = screens.room()
    phones = [screens.phone(name, dark=name == "Bo") for name in NAMES]

    def look_round(phase, phone):
        for page, name in ((host, "host"), (room, "room"), (phone, "seat")):
            look(page, f"duplicates-{phase}-{name}")

    look_round("ready", phones[0])
    press(host, "Start round 1")
    for number in range(6):
        name, guesser = NAMES[number % 4], phones[number % 4]
        at(guesser, "The others are writing")
        writers = [at(phone, f"Write a clue for {name}") for phone in phones if phone != guesser]
        target, first = laptop.target(), number == 0
        twice = "zephyr" if first else f"zephyr{number}"
        if first:
            assert target not in writers[0].locator(".peek").inner_text()
            writers[0].get_by_role("button", name="Hold to see the target").hover()
            writers[0].mouse.down()
            expect(writers[0].locator(".secret")).to_have_text(target)
            look_round("writing", writers[0])
            writers[0].mouse.up()
            expect(writers[0].locator(".secret")).to_be_empty()
            look(guesser, "duplicates-writing-guesser")
            write(writers[0], f"big{target}")
            press(writers[0], "Hand it in anyway")
            expect(writers[0].locator("#invalid")).to_contain_text("contains the target")
            writers[0].get_by_label("Your clue").fill("zephyr")
            press(writers[0], "Change my clue")
            expect(writers[0].locator("#invalid")).to_have_count(0)
        else:
            write(writers[0], twice)
        write(writers[1], f"{twice.upper()} ")
        write(writers[2], "quixotic")
        expect(writers[0].locator("#comparison s")).to_have_count(2)
        if first:
            look_round("comparing", writers[0])
        press(host, f"Give {name} the clues")
        expect(guesser.locator(".slips li")).to_have_text(["quixotic"])
        assert twice not in (guesser.content() + room.content() + host.content()).lower()
        if first:
            look_round("guessing", guesser)
        if number == 5:
            press(guesser, "Pass")
        else:
            guesser.get_by_label("Your guess").fill("wrong" if number == 2 else target.upper())
            press(guesser, "This is my guess")
        if first:
            look(at(host, "Is that Ann's guess?"), "duplicates-confirm-host")
        press(host, "Confirm, and reveal")
        expect(room.locator(".target")).to_have_text(target)
        if first:
            look_round("review", guesser)
        press(host, "See the result" if number == 5 else "Next round")
    expect(room.locator("#winner")).to_have_text("The team scored 4 out of 6. A good score!")
    look_round("over", phones[1])

    # The phones and the room's screen come along to the next game.
    press(host, "Set up a new game")
    connected(at(host, "What shall we play?")).check("[name=game][value=cluesome]")
    host.check("[name=cluesome_way][value=phones]")
    host.fill("#names", "Ed, Di, Cy, Bo, Ann")
    press(host, "Start the game")
    expect(at(phones[0], "Write your cards").locator(".me")).to_contain_text("5 Ann")
    at(room, "Write your cards")


@pytest.mark.lengthy
def test_passing_the_laptop_leaves_nothing_for_the_next_player(screens, laptop):
    host = screens.host("duplicates", "laptop", ", ".join(NAMES), rounds=1, host_screens=True)
    press(host, "Start round 1")
    look(at(host, "Write a clue for Ann"), "duplicates-cover-host")
    for name, text in (("Bo", "zephyr"), ("Cy", "rudeword"), ("Di", "quixotic")):
        press(host, f"I am {name}")
        host.wait_for_url("**/seat/*")
        on_laptop = connected(host).url
        host.keyboard.down("h")
        expect(host.locator(".secret")).to_have_text(laptop.target())
        host.keyboard.up("h")
        expect(host.get_by_label("Your clue")).to_be_focused()
        host.keyboard.type(text)
        if name == "Bo":
            look(host, "duplicates-laptop-seat")
        host.keyboard.press("Enter")
        host.wait_for_selector(".host-page")
        assert text not in host.content() + host.evaluate("JSON.stringify(localStorage)")
        if name == "Bo":
            expect(host.locator("#captions")).to_have_text("Pass the laptop to Cy.")
        host.goto(on_laptop)
        assert "/seat/" not in connected(host).url
    press(host, "I am Di")
    expect(host.locator("#comparison b")).to_have_text(["zephyr", "rudeword", "quixotic"])
    connected(host).keyboard.press("Escape")
    room = screens.room()
    press(host, "Give Ann the clues")
    look(at(host, "The host checks the clues"), "duplicates-screening-host")
    assert "rudeword" not in at(room, "The host checks the clues").content()
    press(host, "Hide rudeword")
    expect(host.locator("#hide li")).to_have_count(2)
    press(host, "Read them out")
    expect(room.locator(".slips li")).to_have_text(["quixotic", "zephyr"])
    host.get_by_label("Say it, or type it").fill(laptop.target())
    press(host, "Enter")
    for name in ("Confirm, and reveal", "Read them out", "See the result"):
        press(host, name)
    assert "rudeword" not in at(room, "That's the game").content()
    expect(room.locator("#winner")).to_have_text("The team scored 1 out of 1. A perfect game!")


@pytest.mark.lengthy
def test_in_chinese_on_paper(screens, laptop):
    host = screens.open(laptop.home, dark=True)
    host.fill("#names", "小明、小红、小刚、小丽")
    host.select_option("#language", "zh-Hans")
    connected(at(host, "今天玩什么？"))
    expect(host.locator("#seats li")).to_have_count(4)
    look(host, "chinese-start")
    host.get_by_role("link", name="打印", exact=True).click()
    press(connected(host), "生成材料")
    host.wait_for_url("**/kit/print/*")
    host.go_back()
    host.locator("#sets").get_by_role("link", name="开始玩").click()
    host.wait_for_url("**?set=*")
    press(connected(host), "开始游戏")
    press(host, "开始第1轮")
    room = screens.room(dark=True)
    press(host, "都写好了")
    look(at(host, "去掉了几张纸条？"), "chinese-cancelling-host")
    press(host, "2")
    host.get_by_label("说出来，或者输入").fill(laptop.target())
    press(host, "提交")
    press(host, "确认并揭晓")
    for number in (1, 2):
        expect(host.locator("h1")).to_contain_text("纸条" if number == 1 else "第2张")
        field = host.get_by_label("说出来，或者输入")
        expect(field).to_have_value("")
        field.fill("囫囵")
        if number == 1:
            look(host, "chinese-read-out-host")
        press(host, "提交")
    expect(room.locator(".removed")).to_contain_text("囫囵")
    look(room, "chinese-review-room")
    press(host, "下一轮")

    # One writer types all the slips in.
    press(host, "输入纸条")
    press(host, "我是小明")
    for label, text in (("你的提示", "囫囵"), ("小刚的纸条", "踌躇"), ("小丽的纸条", "踌躇")):
        host.get_by_label(label, exact=True).fill(text)
    look(host, "chinese-typing-seat")
    press(host, "交纸条")
    press(host, "把提示给小红")
    expect(room.locator(".slips li")).to_have_text(["囫囵"])
    assert laptop.live.view().score == 1
