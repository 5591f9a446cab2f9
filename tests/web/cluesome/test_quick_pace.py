"""The quick pace in a real browser: taps, typing, phones, and corrections from the ledger."""

import re

import pytest
from playwright.sync_api import expect

from moderator.games.cluesome import moves
from tests.support.forms import sit, start
from tests.support.screens import at, look, press, sending_nothing
from tests.web.cluesome.test_cluesome import lock, totals


def calling(laptop, screens, way="paper"):
    """Ann clues Ed's paper card, and Bo is being called."""
    forms = start(laptop, "cluesome", way)
    forms.press("next", "next", "card:4", "next")
    return at(screens.open(forms.url), "Bo, what did you write?")


def guesses(laptop):
    return [guess.text for guess in laptop.live.view().clue.guesses]


def test_a_turn_by_taps_and_its_correction_from_the_ledger(screens, laptop):
    host = screens.host("cluesome", "paper")
    room = screens.room()
    for name in ("Everyone has written", "Start the first turn", "Ed"):
        press(host, name)
    look(at(host, "Ann gives a clue, and all write"), "quick-clue-host")
    press(host, "Pens down")
    for name, text in (("Bo", "flour"), ("Cy", "flower"), ("Di", "same as Cy")):
        expect(host.get_by_label(name, exact=True)).to_be_focused()
        host.keyboard.type(f"{text}\n")
    look(at(host, "Ann, who got it?"), "quick-who-host")
    press(host, "Bo")
    at(host, "Ann, what is the answer?").keyboard.type("flour\n")
    look(at(host, "Cy, did you write flour?"), "quick-slip-host")
    press(host, "No")
    look(at(host, "Only Bo got it"), "quick-confirm-host")
    press(host, "Confirm")
    at(room, "Bo picks a card")
    assert totals(room) == {"Ann": 2, "Bo": 1, "Cy": 0, "Di": 0, "Ed": 0}
    assert room.locator("#standings .dot").all_inner_texts() == [""] * 5

    host.get_by_role("link", name="Correct an earlier card").click()
    at(host, "Correct an earlier card").wait_for_selector("[data-connected]")
    host.locator("#guess-1-1-2-mark").dblclick(delay=100)
    expect(host.locator("#captions")).to_contain_text("Ann has minus 1, not 2. Cy has 1, not 0.")
    expect(host.locator("#guess-1-1-2-mark")).to_have_attribute("data-ask", re.compile("Di said"))
    look(host, "quick-record")
    host.get_by_label("Answer").fill("bread")
    host.keyboard.press("Enter")
    expect(room.locator("#captions")).to_contain_text("Bo has 0, not 1.")
    at(room, "Bo picks a card")


def test_after_a_miss_on_a_typed_card_the_host_can_say_who_had_it(screens, laptop):
    forms = start(laptop, "cluesome", "phones")
    for seat in range(5):
        laptop.do(laptop.live.conversation.submit, moves.WriteCards(seat, ("flour",) * 4))
    forms.press("next", "card:4", "next")
    laptop.hears("floor"), laptop.hears("sun"), laptop.hears("moon")
    host = at(screens.open(forms.url), "Ann gives another clue, and all write")
    look(host, "quick-missed-host")
    assert "flour" not in host.content()
    host.locator("#guesses [name=mark]").first.click()
    press(at(host, "Reveal the card?"), "Yes")
    at(host, "Only Bo got it")


@pytest.mark.parametrize(("button", "called"), [("Pass", [None]), ("Undo", [])])
def test_typing_after_a_click_goes_into_the_guess(screens, laptop, button, called):
    host = calling(laptop, screens)
    if button == "Undo":
        host.keyboard.type("moon\n")
        at(host, "Cy, what did you write?")
    press(host, button)
    expect(host.locator("h1")).to_contain_text("Cy" if called else "Bo")
    host.keyboard.type("volcano taxi\n")
    expect(host.locator("h1")).to_contain_text("Di" if called else "Cy")
    assert guesses(laptop) == [*called, "volcano taxi"]


def test_a_word_with_no_field_to_go_in_presses_nothing(screens, laptop):
    host = calling(laptop, screens)
    for name in ("Bo", "Cy", "Di"):
        at(host, f"{name}, what did you write?").keyboard.type("owl\n")
    at(host, "Ann, who got it?")
    with sending_nothing(host):
        host.keyboard.type("your volcano taxi\n")
        host.clock.run_for(1500)
        host.keyboard.press("v")
    host.keyboard.press("Alt+v")
    at(host, "Ann picks another card")


def test_a_late_lock_is_hidden_from_a_phone_that_can_still_type_and_outlives_a_restart(
    screens, laptop
):
    forms = start(laptop, "cluesome", "phones")
    bo, cy = screens.phone("Bo"), screens.phone("Cy")
    forms.press("next", "next", "card:4")
    look(at(bo, "Ann gives a clue, and all write"), "quick-clue-seat")
    bo.get_by_label("Your guess").fill("hush")
    forms.press("next")
    at(cy, "Bo, what did you write?")
    with laptop.switched_off():
        bo.get_by_role("button", name="Lock my guess").click()
        expect(bo.locator("#problem")).to_contain_text("keeps trying")
    at(cy, "Cy, what did you write?")
    assert "hush" not in cy.content() + forms.see().text
    lock(cy, "moon")
    laptop.hears("sun")
    expect(cy.locator("#called")).to_contain_text("hush")


@pytest.mark.parametrize("game", ["cluesome", "duplicates"])
def test_undoing_a_removal_gives_the_phone_its_seat_back(laptop, game):
    host = start(laptop, game, "phones")
    phone = sit(laptop, 1)
    assert host.post("leave", seat=1) is None
    assert "You have left this game." in phone.see().text
    host.press("undo")
    assert phone.see().status_code == 200 and "You have left" not in phone.html


def test_a_player_who_was_removed_sees_no_target(laptop):
    host = start(laptop, "duplicates", "phones")
    phone = sit(laptop, 2)
    host.press("next"), host.post("leave", seat=2)
    phone.post("peek", moment=laptop.live.moment)
    assert laptop.target() not in phone.reply.text


def test_say_it_as_on_the_hosts_page(screens, laptop):
    host = screens.host("cluesome", "paper", "Ann, Bo, Cy, Di, Siobhan")
    host.click("#players summary")
    host.get_by_label("Say “Siobhan” as").fill("Shivawn")
    host.keyboard.press("Enter")
    expect(host.locator("#captions")).to_contain_text("Hello, Siobhan.")
    assert laptop.live.conversation.spoken("Siobhan?") == "Shivawn?"
