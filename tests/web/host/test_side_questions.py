"""Mending, spelling and hiding, by keys alone and under axe."""

import pytest
from playwright.sync_api import expect

from tests.support.forms import sit, start
from tests.support.screens import at, look


def keys(page, *steps):
    for key, title in steps:
        page.keyboard.press(key)
        at(page, title)


@pytest.mark.lengthy
def test_cluesomes_guesses_and_answer_are_mended(screens, laptop):
    forms = start(laptop, "cluesome", "paper", read_back="on")
    forms.press("next", "next", "card:4", "next", "next")
    for heard in (("floor", "flaw", "flower"), ("flours",), ("wheat",)):
        laptop.hears(*heard)
    host = at(screens.open(forms.url), "Is that what everyone wrote?")
    keys(host, ("k", "Which player?"))
    look(host, "cluesome-whose-host")
    keys(host, ("2", "Correcting Bo's words"))
    look(host, "cluesome-fix-host")
    keys(host, ("Alt+l", "Bo spells it"))
    look(host, "cluesome-spell-host")
    keys(host, ("Alt+b", "Is that what everyone wrote?"))
    keys(host, ("k", "Which player?"), ("2", "Correcting Bo's words"))
    keys(host, ("Alt+2", "Is that what everyone wrote?"))
    expect(host.get_by_label("Bo", exact=True)).to_have_value("flower")

    keys(host, ("c", "Ann, who got it?"), ("y", "Ann, what is the answer?"))
    laptop.hears("flow", "flour")
    keys(at(host, "Is that the answer?"), ("b", "Is the card still secret?"))
    look(host, "cluesome-still-secret-host")
    keys(host, ("o", "Is that the answer?"), ("1", "Is that the answer?"))
    expect(host.get_by_label("Answer", exact=True)).to_have_value("flour")
    keys(host, ("c", "Bo, did you write flour?"))

    host.get_by_role("button", name="Yes", exact=True).focus()
    keys(host, ("Enter", "Cy, did you write flour?"))
    expect(host.locator("#replies :focus")).to_have_count(0)
    assert laptop.live.view().card.right == (1,)


def test_a_seventh_round_is_offered_and_one_clue_is_hidden(screens, laptop):
    forms = start(laptop, "duplicates", "phones", "Ann, Bo, Cy, Di, Ed, Flo, Gus")
    writers = [sit(laptop, seat) for seat in range(1, 7)]
    host = at(screens.open(forms.url), "Add a seventh round?")
    look(host, "duplicates-seventh-host")
    forms.press("no")
    for phone, text in zip(writers, ("aaa", "bbb", "ccc", "ddd", "eee", "fff"), strict=True):
        phone.post("clue", text=text)
    forms.press("next")
    at(host, "Ann guesses")
    for key in ("Alt+1", "Alt+v", "Alt+2"):
        host.keyboard.press(key)
    expect(host.locator("#hide li")).to_have_count(5)
    look(host, "duplicates-hiding-host")
    host.get_by_role("button", name="Hide ccc").dblclick(delay=150)
    expect(host.locator("#hide li")).to_have_count(4)
    assert laptop.live.view().playing.survivors == ("aaa", "ddd", "eee", "fff")
