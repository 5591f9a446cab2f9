"""Taking, keeping, moving and losing a seat."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.forms import Forms, sit, start
from tests.support.screens import announced, at, connected, look, press
from tests.support.sound_card import wait_until


@pytest.mark.lengthy
def test_a_draft_outlives_updates_a_reload_and_a_restart(screens, laptop):
    host = screens.host("duplicates", "phones")
    bo, cy = screens.phone("Bo"), sit(laptop, 2)
    press(host, "Start round 1")
    field = bo.get_by_label("Your clue")
    field.press_sequentially("zep")
    cy.post("clue", text="quixotic")
    expect(bo.locator(".chip.done")).to_contain_text("Cy")
    bo.keyboard.type("hyr")
    assert announced(bo).count("Cy's clue is in.") == 1
    bo.reload()
    expect(field).to_have_value("zephyr")
    with laptop.switched_off():
        expect(bo.locator("#offline")).to_be_visible()
    expect(bo.locator("#offline")).to_be_hidden()
    connected(bo).goto(laptop.network)
    expect(field).to_have_value("zephyr")
    press(bo, "Hand in my clue")
    expect(host.locator(".chip.done")).to_have_count(2)


@pytest.mark.lengthy
def test_a_seat_moves_only_when_the_host_agrees(screens, laptop):
    host = screens.host("duplicates", "phones")
    old = screens.phone("Bo")
    press(host, "Start round 1")
    new = screens.open(laptop.network, "phone")
    look(new, "door")
    new.get_by_label("The table's code").fill(laptop.live.links.code.lower())
    press(new, "Join")
    look(connected(at(new, "Who are you?")), "join")
    press(new, "Bo on another phone")
    look(connected(at(new, "Waiting for the host")), "waiting")
    assert Forms(new.url).post("peek", moment=laptop.live.moment)
    number = new.locator(".answer").inner_text()
    expect(host.locator("[id^=seat-request]")).to_contain_text(
        f"showing {number} asks for Bo's seat"
    )
    host.click("#players summary")
    host.click("#more summary")
    look(host, "host-players")
    press(host, "Let it in")
    at(new, "Write a clue for Ann")
    look(at(old, "Not in a game"), "gone")


def test_once_there_are_secrets_even_a_free_seat_needs_the_host(laptop):
    host = start(laptop, "duplicates", "phones")
    host.press("next")
    phone = sit(laptop, 2)
    number = re.search(r'class="answer">(\d+)', phone.see().text)[1]
    assert host.post("answer_request", seat=2, number=int(number) + 1, let_in="yes")
    host.post("answer_request", seat=2, number=number)
    assert phone.see().status_code == 404


def test_one_phone_holds_one_seat(laptop):
    start(laptop, "duplicates", "phones")
    phone = sit(laptop, 0)
    phone.client.post(f"{laptop.network}/{laptop.live.links.code}/sit", data={"seat": 1})
    assert list(laptop.live.links.phones) == [0]


def test_the_laptop_cannot_open_a_seat_that_has_a_phone(laptop):
    host = start(laptop, "duplicates", "phones")
    sit(laptop, 1)
    assert host.post("lend", seat=1) == "That can't be done now."


def test_a_late_or_doubled_guess_never_lands_in_the_next_clue(laptop):
    host = start(laptop, "cluesome", "phones", cards=1)
    bo = sit(laptop, 1)
    host.press("next", "next", "card:4", "next")
    assert bo.post("lock", text="moon") is None
    assert bo.post("lock", fresh=False, text="moon") is None
    host.press("rule out", "next")
    assert "too late" in bo.post("lock", fresh=False, text="moon")
    assert laptop.live.view().have_locked == ()


def test_a_doubled_confirmation_is_refused(laptop):
    host = start(laptop, "cluesome", "paper")
    host.press("next")
    assert "too late" in host.post("press", fresh=False, does="next")
    assert laptop.live.view().phase == "passing"


def test_a_player_cannot_confirm_unless_they_host(laptop):
    host = start(laptop, "duplicates", "phones", "Ann, Bo, Cy, Di")
    ann, *writers = (sit(laptop, seat) for seat in range(4))
    host.press("next")
    for phone, text in zip(writers, ("zephyr", "quixotic", "wry"), strict=True):
        phone.post("clue", text=text)
    host.press("next")
    assert writers[0].post("guess", text="mine")
    ann.post("guess", text=laptop.target())
    for action in ("press", "reply"):
        assert ann.post(action, does="confirm")
    host.post("hosts", seat=0)
    ann.press("confirm")
    assert laptop.live.view().score == 1


def test_a_removed_player_loses_the_seat_and_a_latecomer_gets_one(laptop):
    host = start(laptop, "cluesome", "phones")
    phone = sit(laptop, 1)
    host.post("leave", seat=1)
    assert "You have left this game." in phone.see().text
    assert "Two players are called" in host.post("join", name="ann")
    host.post("join", name="Flo")
    assert "Flo" in sit(laptop, 5).see().text


def test_a_clue_that_is_hidden_late_leaves_the_captions(laptop):
    host = start(laptop, "duplicates", "phones", "Ann, Bo, Cy, Di")
    writers = [sit(laptop, seat) for seat in (1, 2, 3)]
    host.press("next")
    for phone, text in zip(writers, ("zephyr", "rudeword", "wry"), strict=True):
        phone.post("clue", text=text)
    host.press("next")
    host.post("hide", text="rudeword")
    host.press("repeat")
    assert "rudeword" not in host.see().text and "2 clues: wry; zephyr." in host.html


def test_markup_stays_text(screens, laptop):
    name = '<img src=x onerror="alert(1)">'
    host = screens.host("cluesome", "phones", f"{name}, =1+1, {'W' * 40}, 🦉, {{x}}")
    phone = screens.phone(name)
    press(host, "Deal the cards")
    press(host, "Start the first turn")
    for page, kind in ((host, "host"), (phone, "seat"), (screens.room(), "room")):
        expect(at(page, f"{name} picks a card").locator("main img")).to_have_count(0)
        look(page, f"odd-names-{kind}")


def test_enter_inside_an_input_method_sends_nothing(screens, laptop):
    host = screens.host("duplicates", "phones")
    bo = screens.phone("Bo")
    press(host, "Start round 1")
    field = bo.get_by_label("Your clue")
    field.fill("he")
    field.dispatch_event("compositionstart")
    field.press("Enter")
    field.dispatch_event("compositionend")
    field.fill("河流")
    field.press("Enter")
    expect(bo.locator("#role")).to_have_text("Your clue is in.")
    assert len(laptop.do(laptop.app.tables.store.moves, 1)) == 2


@pytest.mark.parametrize("way_out", ["switch", "put_away"])
def test_switching_games_midway_brings_the_phones_along(laptop, way_out):
    host = start(laptop, "cluesome", "phones")
    phone = sit(laptop, 1)
    host.post(way_out)
    start(laptop, "duplicates", "phones", "Bo, Flo, Gus, Hal")
    assert "Duplicate clues" in phone.see().text and list(laptop.app.tables) == [2]


def test_the_phone_of_a_latecomer_who_is_undone_does_not_get_the_next_ones_seat(laptop):
    host = start(laptop, "duplicates", "phones")
    host.post("join", name="Flo")
    flo = sit(laptop, 5)
    host.post("hosts", seat=5)
    host.press("undo")
    assert flo.see().status_code == 404
    host.post("join", name="Gus")
    assert flo.see().status_code == 404 and not laptop.live.links.hosts


@pytest.mark.parametrize("way_out", [{"action": "press", "does": "undo"}, {"action": "leave"}])
def test_a_phone_stops_asking_for_a_seat_that_has_gone(laptop, way_out):
    host = start(laptop, "duplicates", "phones")
    host.press("next")
    host.post("join", name="Flo")
    phone = sit(laptop, 5)
    assert "asks for Flo" in host.see().text
    host.post(**way_out, seat=5)
    assert host.see().status_code == 200 and "asks for Flo" not in host.html
    assert phone.see().status_code == 404


def test_a_phone_waits_while_its_game_is_closed(screens, laptop):
    host = start(laptop, "duplicates", "phones")
    bo = screens.phone("Bo")
    host.post("put_away")
    at(bo, "Not in a game")
    laptop.do(laptop.app.tables.resume, 1)
    Forms(f"{laptop.home}/table/1").press("next")
    at(bo, "Write a clue for Ann")


def test_a_changed_guess_is_acknowledged(screens, laptop):
    host = start(laptop, "cluesome", "phones", cards=1, seconds=0)
    bo = screens.phone("Bo")
    host.press("next", "next", "card:4")
    for text, button in (("moon", "Lock my guess"), ("sun", "Change my guess")):
        expect(bo.get_by_role("button", name=button)).to_be_visible()
        bo.get_by_label("Your guess").fill(text)
        press(bo, button)
    expect(bo.locator("#done")).to_have_text("Your new guess is locked.")
    assert announced(bo).count("Your new guess is locked.") == 1


def locking(laptop):
    """Ann clues Ed's card, and Bo, Cy and Di guess."""
    host = start(laptop, "cluesome", "phones", cards=1)
    phones = [sit(laptop, seat) for seat in (1, 2, 3)]
    host.press("next", "next", "card:4")
    return host, *phones


def test_a_locked_guess_stays_after_pens_down_whenever_the_change_arrives(laptop):
    host, _, _, di = locking(laptop)
    assert di.post("lock", text="moon") is None
    di.see()
    host.press("next")
    assert "too late" in di.post("lock", fresh=False, text="sun")
    assert laptop.live.view(3).own.locked.text == "moon"


def test_a_first_guess_may_follow_pens_down_but_not_a_call(laptop):
    host, _, cy, di = locking(laptop)
    cy.see(), di.see()
    host.press("next")
    assert cy.post("lock", fresh=False, text="moon") is None
    assert host.post("answer", text="sun") is None
    assert "too late" in di.post("lock", fresh=False, text="sun")
    assert "Say what you wrote when you are asked." in di.see().text
    assert laptop.live.view().clue.guess_of(3) is None


def test_what_the_host_began_to_type_is_not_stored_over_a_locked_guess(screens, laptop):
    host, bo, cy, di = locking(laptop)
    host.press("next")
    page = screens.open(host.url)
    page.get_by_label("Di", exact=True).press_sequentially("pen")
    for phone, text in ((di, "moon"), (bo, "sun"), (cy, "star")):
        assert phone.post("lock", text=text) is None
    expect(page.get_by_label("Di", exact=True)).to_have_value("moon")
    assert "Di has locked a guess" in host.post("mend", seat=3, text="pen")
    assert laptop.live.view().clue.guess_of(3).text == "moon"
    # Once it has been seen, it can still be mended.
    page.get_by_label("Di", exact=True).fill("moons")
    page.keyboard.press("Enter")
    wait_until(lambda: laptop.live.view().clue.guess_of(3).text == "moons")


def test_the_cluers_phone_names_who_got_it(laptop):
    host = start(laptop, "cluesome", "phones", cards=1)
    ann = sit(laptop, 0)
    host.press("next", "next", "card:4", "next")
    for guess in ("moon", "sun", "star"):
        assert host.post("answer", text=guess) is None
    assert 'id="got-it-2"' in ann.see().text
    assert "too late" in ann.post("reply", does="card:4")
    assert ann.post("reply", does="card:2") is None
    assert laptop.live.awaits != "anyone"
