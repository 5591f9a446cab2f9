"""Players without a phone, and those among them who are read to."""

import pytest
from playwright.sync_api import expect

from tests.support.by_ear import heard, heard_about, heard_times, through_the_check, write_unseen
from tests.support.forms import Forms, sit, start
from tests.support.screens import at, connected, look, press, sending_nothing
from tests.support.sound_card import wait_until

NAMES = "Ann, Bo, Cy, Di"


def seated(page, mode):
    page.wait_for_selector(f"main[data-mode={mode}]")
    return connected(page)


def covered(page):
    page.wait_for_selector(".host-page")
    return connected(page)


def take_laptop(host, seat, action, **fields):
    player = Forms(host.url)
    assert player.post("lend", seat=seat) is None
    assert player.post(action, **fields) is None


@pytest.mark.lengthy
def test_a_screen_readers_user_writes_last_and_then_guesses(screens, laptop):
    host = start(laptop, "duplicates", "laptop", NAMES)
    host.press("next")
    for seat, text in ((2, "glyph"), (3, "wry")):
        take_laptop(host, seat, "clue", text=text)
    page = screens.open(host.url)
    page.click("#cover summary")
    page.check("#cover [value=reader]")
    press(page, "I am Bo")
    write_unseen(seated(page, "reader"), "moat\n")
    heard(page, "Your clue is moat. Press Escape to hand the laptop back.")
    page.keyboard.press("Escape")

    # The choice outlives the handover, and a restart.
    covered(page)
    with laptop.switched_off():
        page.goto("about:blank")
    laptop.do(laptop.app.tables.resume, 1)
    page.goto(host.url)
    press(page, "I am Bo")
    assert "glyph" not in at(seated(page, "reader"), "Writers compare").content()
    page.keyboard.press("Escape")
    covered(page)

    host.press("next", "pass", "confirm", "next")
    for seat, text in ((0, "zephyr"), (2, "glyph"), (3, "glyph")):
        take_laptop(host, seat, "clue", text=text)
    page.reload()
    press(page, "Give Bo the clues")
    expect(page.locator("#captions")).to_have_text("Bo, your turn at the laptop. Press A.")
    look(page, "cover-guesser")
    page.keyboard.press("a")
    seated(page, "reader").keyboard.press("a")
    heard(page, "Clue 1 of 1: zephyr. 2 were removed.")
    assert laptop.live.view().playing.guess is None
    page.keyboard.type("wbreeze\n")
    # Bo's page stays, and once it has gone the helper's keys only lead back to it.
    at(seated(page, "reader"), "Is that Bo's guess?").keyboard.press("a")
    heard_times(page, "Clue 1 of 1: zephyr. 2 were removed.", 2)
    page.keyboard.press("Escape")
    covered(page).keyboard.press("a")
    seated(page, "reader").keyboard.press("Escape")
    assert laptop.live.view().playing.guess.text == "breeze"
    covered(page).keyboard.press("Alt+c")
    wait_until(lambda: laptop.live.view().phase == "review")
    expect(page.locator("#cover")).to_have_count(0)
    with sending_nothing(page):
        for key in "anpgy1":
            page.keyboard.press(key)
            page.clock.run_for(300)

    # And the next game.
    host.post("switch")
    start(laptop, "duplicates", "laptop", "Di, Cy, Bo, Ann")
    assert [laptop.live.turns.settings.mode(seat) for seat in (1, 2)] == [None, "reader"]


def test_a_writer_whose_clue_is_in_can_have_the_laptop_again(screens, laptop):
    host = start(laptop, "duplicates", "phones", NAMES)
    sit(laptop, 2), sit(laptop, 3)
    host.press("next")
    take_laptop(host, 1, "clue", text="glyph")
    page = screens.open(host.url)
    look(page, "cover-again")
    expect(page.locator("#cover button")).to_have_text(["I am Bo"])
    press(page, "I am Bo")
    seated(page, "screen").get_by_label("Your clue", exact=True).fill("wry")
    press(page, "Change my clue")
    covered(page)
    assert laptop.live.view(1).own.clue == "wry"


@pytest.mark.lengthy
def test_a_blind_cluer_at_a_paper_table(screens, laptop):
    host = start(laptop, "cluesome", "paper", "Ann, Bo, Cy, Di, Ed, Flo", cards=2, helped="Ann")
    page = screens.open(host.url)
    expect(page.locator("#due button")).to_have_text(["I am Ed", "I am Flo", "I am Ann"])
    look(page, "cover-cards")
    for name, text in (("Ed", "lantern"), ("Flo", "walrus")):
        press(covered(page), f"I am {name}")
        seated(page, "screen").get_by_label("Your card for Ann").fill(text)
        if name == "Ed":
            look(page, "card-for")
        page.keyboard.press("Enter")
        assert text not in covered(page).content()
    expect(page.locator("#captions")).to_have_text("Ann, your turn at the laptop. Press A.")
    laptop.do(laptop.live.turns.settings.choose_mode, 0, "reader")
    page.keyboard.press("a")
    write_unseen(seated(page, "reader"), "kettle\nladder\n")
    heard_about(page, "You wrote kettle. You wrote ladder.")
    page.keyboard.press("Escape")
    covered(page)

    host.press("next", "next")
    at(page, "Ann picks a card").keyboard.press("a")
    through_the_check(seated(page, "reader"), "a")
    heard(page, "1, from Flo: walrus. 2, from Ed: lantern.")
    look(page, "choosing-by-ear")
    page.keyboard.press("2")
    expect(page.locator("#clue-given")).to_be_visible()
    through_the_check(page, "a")
    heard(page, "Your card is lantern.")
    assert "lantern" not in page.locator("#page").inner_html()
    page.keyboard.press("g")
    expect(page.locator("#clue-given")).to_have_count(0)
    page.keyboard.press("Escape")
    assert "lantern" not in covered(page).content()
    for guess in ("lantern", "torch", "candle"):
        assert host.post("answer", text=guess) is None
    assert host.post("answer", text="pass") is None
    host.press("confirm")
    assert laptop.live.view().scores[:2] == (2, 1)

    # Bo holds a card that Ann typed, and Ann locks a guess.
    press(page, "I am Bo")
    expect(seated(page, "screen").locator("#choose-5")).to_contain_text("Paper card")
    page.click("#choose-5")
    covered(page).keyboard.press("a")
    write_unseen(seated(page, "reader"), "moon\n")
    heard_about(page, "Your guess is moon.")
    assert laptop.live.view().have_locked == (0,)
