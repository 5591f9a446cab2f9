"""Whole games of Cluesome in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support.forms import start
from tests.support.screens import announced, at, look, press

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed")


def totals(page):
    rows = page.locator("#standings li")
    names, points = (rows.locator(each).all_inner_texts() for each in (".name", "b"))
    return {name: int(each.replace("−", "-")) for name, each in zip(names, points, strict=True)}


def lock(phone, text):
    phone.get_by_label("Your guess").fill(text)
    press(phone, "Lock my guess")
    expect(phone.get_by_role("button", name="Lock my guess")).to_have_count(0)


@pytest.mark.lengthy
def test_with_phones_and_one_player_on_paper(screens, laptop):
    host = screens.host("cluesome", "phones", cards=1, seconds=600, read_back=True)
    room = screens.room(dark=True)
    ann, bo, cy, di = phones = [screens.phone(name, dark=name == "Cy") for name in NAMES[:4]]
    for phone, card in zip(phones, ("flour", "New York", "eight", "Saturn"), strict=True):
        phone.get_by_label("Card 1").fill(card)
        if phone is cy:
            for page, name in ((host, "host"), (room, "room"), (cy, "seat")):
                look(page, f"cluesome-cards-{name}")
        press(phone, "Hand in my cards")
        expect(phone.locator("#role")).to_have_text("Your cards are in.")
    press(host, "Deal the cards")
    expect(host.locator("#captions")).to_contain_text("no typed cards from Ed.")
    press(host, "They are on paper: deal")
    look(at(host, "Pass the paper cards"), "cluesome-passing-host")
    press(host, "Start the first turn")

    # Ann holds Ed's paper card, which the laptop doesn't know.
    press(at(ann, "Ann picks a card"), "Paper card from Ed")
    press(ann, "Clue given: start writing")
    for phone, text in ((bo, "moon"), (cy, "sun"), (di, "star")):
        lock(phone, text)
    press(host, "Confirm all")
    look(at(ann, "Ann, who got it?"), "cluesome-verdict-seat")
    press(ann, "Somebody got it")
    ann.get_by_label("Answer").fill("Moon")
    press(ann, "Enter")
    look(at(host, "Is that the answer?"), "cluesome-answer-host")
    press(host, "Confirm the answer")
    press(host, "Confirm")

    look(at(bo, "Bo picks a card"), "cluesome-choosing-seat")
    look(at(host, "Bo picks a card"), "cluesome-choosing-host")
    press(bo, "flour from Ann")
    look(at(bo, "Bo gives a clue"), "cluesome-clueing-seat")
    press(bo, "Clue given: start writing")
    lock(cy, "wheat")
    for page, name in ((host, "host"), (room, "room"), (di, "seat")):
        look(at(page, "Write your guess"), f"cluesome-writing-{name}")
    lock(di, "bread")
    press(host, "Pens down")
    look(at(room, "Ed, what did you write?"), "cluesome-calling-room")
    assert "wheat" not in host.content() + room.content() + di.content()
    laptop.hears("floor", "flower", "flaw")
    look(at(host, "Is that what everyone wrote?"), "cluesome-confirm-host")
    press(host, "Take flower for Ed")
    expect(host.get_by_label("Ed", exact=True)).to_have_value("flower")
    press(host, "Confirm all")
    at(host, "Bo, who got it?")
    assert "flour" not in host.content() + room.content()
    press(bo, "Somebody got it")
    look(at(host, "Ed, did you write flour?"), "cluesome-suggestion-host")
    expect(host.locator("#suggestion")).to_be_visible()
    expect(host.locator("#replies .primary, #replies :focus")).to_have_count(0)
    press(host, "Yes")
    for page, name in ((room, "room"), (cy, "seat")):
        look(at(page, "Only Ed got it"), f"cluesome-checking-{name}")
    press(host, "Confirm")

    # An exact guess reveals a typed card without a question.
    press(cy, "New York from Bo")
    press(cy, "Clue given: start writing")
    lock(di, "new york")
    lock(ann, "NEW YORK")
    press(host, "Pens down")
    at(host, "Ed, what did you write?").get_by_label("Ed", exact=True).fill("Paris")
    host.keyboard.press("Enter")
    press(host, "Confirm all")
    press(at(host, "Di and Ann got it"), "Confirm")

    press(di, "eight from Cy")
    press(di, "Give up the card")
    press(di, "Yes")
    expect(room.locator("#captions")).to_contain_text("The answer is eight.")

    # Ed has no phone, and sees his typed card on the laptop.
    press(host, "I am Ed")
    press(host, "Saturn from Di")
    press(host, "Void the card")
    for page, name in ((host, "host"), (room, "room"), (ann, "seat")):
        look(at(page, "Final scores"), f"cluesome-over-{name}")
    assert totals(room) == {"Ann": 3, "Bo": 3, "Cy": -1, "Di": 1, "Ed": 1}
    assert announced(di).count("Ed: flower.") == 1


@pytest.mark.lengthy
def test_on_paper_by_keyboard_alone(screens, laptop):
    host = screens.open(laptop.home)
    keys = host.keyboard

    def tab_to(selector):
        for _ in range(30):
            keys.press("Tab")
            if host.locator(f"{selector}:focus").count():
                return
        raise AssertionError(f"Tab never reaches {selector}")

    def then(key, title):
        keys.press(key)
        at(host, title)

    tab_to("#names")
    keys.type(", ".join(NAMES))
    tab_to("#house-rules summary")
    keys.press("Enter")
    tab_to("#seconds")
    keys.type("30")
    tab_to("#read_back")
    keys.press("Space")
    tab_to(".primary")
    then("Enter", "Write your cards")
    host.wait_for_selector("[data-connected]")
    then("Enter", "Pass the cards")
    then("n", "Ann picks a card")
    for seat, cluer in enumerate(NAMES):
        author, guessers = (seat - 1) % 5, [NAMES[(seat + step) % 5] for step in (1, 2, 3)]
        then(str(author + 1), f"{cluer} gives a clue")
        then("n", "Write your guess")
        keys.press("n")
        for guesser in guessers:
            expect(host.get_by_label(guesser, exact=True)).to_be_focused()
            keys.type("owl" if guesser == "Bo" or (cluer, guesser) == ("Bo", "Cy") else "hen")
            keys.press("Enter")
        expect(host.get_by_role("button", name="Confirm all")).to_be_focused()
        then("c", f"{cluer}, who got it?")
        if cluer == "Cy":
            then("o", "Cy gives another clue")
            then("g", "Give up this card?")
            then("y", "Di picks a card")
            continue
        then("y", f"{cluer}, what is the answer?")
        keys.type("Owl")
        then("Enter", "Is that the answer?")
        keys.press("c")
        expect(host.get_by_role("button", name="Confirm", exact=True)).to_be_visible()
        then("c", f"{NAMES[seat + 1]} picks a card" if seat < 4 else "Final scores")
    assert laptop.live.view().scores == (2, 5, 0, 2, 2)
    then("u", "Only Bo got it")


def test_an_edit_is_never_overwritten_and_a_double_click_confirms_once(screens, laptop):
    host = screens.host(
        "cluesome",
        "paper",
        "Ann, Bo, Cy, Di, Ed, Flo, Gus, Hal, Ivy, Jo",
        read_back=True,
        seconds=30,
    )
    for name in ("Everyone has written", "Start the first turn", "Jo"):
        press(host, name)
    press(host, "Clue given: start writing")
    press(host, "Pens down")
    at(host, "Bo, what did you write?")
    laptop.hears("light house", "lighthouse", "white house")
    field = host.get_by_label("Bo", exact=True)
    expect(field).to_have_value("light house")
    field.fill("lightho")
    for heard in [("beacon", "bacon"), ("candle", "handle"), ("torch",), ("pass",), ("lamp",)]:
        laptop.hears(*heard)
    look(at(host, "Hal, what did you write?"), "cluesome-calling-host")
    laptop.hears("sun", "son")
    laptop.hears("fire")
    at(host, "Is that what everyone wrote?")
    expect(field).to_be_focused()
    host.keyboard.type("use")
    host.keyboard.press("Tab")
    expect(host.locator("#captions")).to_contain_text("Bo: lighthouse.")
    host.get_by_role("button", name="Confirm all").dblclick()
    at(host, "Ann, who got it?")
    assert laptop.live.view().phase == "verdict"


@pytest.mark.lengthy
def test_twenty_players_fit_on_the_rooms_screen(screens, laptop):
    names = ", ".join(f"Alexandria {letter}" for letter in "ABCDEFGHIJKLMNOPQRST")
    host, room = start(laptop, "cluesome", "paper", names, read_back="on"), screens.room()
    host.press("next", "next", "card:19", "next", "next")
    for seat in range(1, 19):
        host.post("mend", seat=seat, text="lighthouse")
    look(at(room, "Is that what everyone wrote?"), "twenty-room")
    room.wait_for_function("() => document.documentElement.scrollHeight <= innerHeight + 1")
    look(screens.open(host.url), "twenty-host")
