"""Duplicate-clue cancellation off its usual course, in a real browser."""

import pytest
from playwright.sync_api import expect

from moderator.games.duplicates import moves
from moderator.games.moves import Join, Proposal
from tests.support.forms import start
from tests.support.screens import at, look, press


@pytest.fixture
def host(screens, laptop):
    """Bo, Cy, Di and Ed are writing for Ann."""
    forms = start(laptop, "duplicates", "laptop", equivalents="on")
    forms.press("next")
    return at(screens.open(forms.url), "Write a clue for Ann")


def submit(laptop, *made):
    for move in made:
        laptop.do(laptop.live.conversation.submit, move)


def write(laptop, *clues):
    view = laptop.live.view()
    slips = zip(view.playing.awaited, clues, strict=False)
    submit(laptop, *(moves.WriteClue(view.dealt, *slip) for slip in slips))


def enter(field, text):
    field.fill(text)
    field.press("Enter")


@pytest.mark.lengthy
def test_what_the_host_types_for_a_guess(host, laptop):
    write(laptop, "zephyr", "quixotic", "gnu", "yak")
    press(host, "Give Ann the clues")
    for typed, asked in (
        ("pass", "Ann passes."),
        ("moderator, pass", "Ann passes."),
        ("moderator, my guess is footprint", "Footprint. Confirm?"),
        ("my guess is bo peep", "Bo peep. Confirm?"),
        ("stop", "Stop. Confirm?"),
    ):
        enter(host.get_by_label("Say it, or type it"), typed)
        expect(host.locator("#captions")).to_contain_text(asked)
        enter(host.get_by_label("Ann", exact=True), "moderator, undo")
        at(host, "Ann guesses")

    heard = Proposal("frogx", "frogx", ("bo peep", "pass"))
    for taken in heard.alternatives:
        submit(laptop, moves.ProposeGuess(1, heard))
        press(host, f"Take {taken} for Ann")
        expect(host.get_by_label("Ann", exact=True)).to_have_value(taken)
    for typed, kept in (
        ("frog", "frog"),
        ("bo peep", "bo peep"),
        ("pass", None),
        ('"pass"', "pass"),
        ("Moderator, I think it's a footprint", "a footprint"),
    ):
        enter(host.get_by_label("Ann", exact=True), typed)
        expect(host.get_by_label("Ann", exact=True)).to_have_attribute("value", kept or "")
        expect(host.get_by_label("Ann", exact=True)).to_have_value(kept or "")
        assert laptop.live.view().playing.guess.text == kept


def test_the_review_accounts_for_every_writer_and_for_an_equivalent(host, screens, laptop):
    room = screens.room()
    submit(laptop, moves.NoteEquivalent(1, 1, "quagga"), moves.MarkAbsent(1, 4))
    write(laptop, "rudeword", "rudeword", "zephyr")
    press(host, "Give Ann the clues")
    enter(host.get_by_label("Say it, or type it"), "quagga")
    press(host, "Confirm, and reveal")
    expect(room.locator("#captions")).to_contain_text("quagga counts too")
    expect(room.locator(".outcome")).to_have_text("Right! Guessed: quagga")
    host.click("#hiding summary")
    press(host, "Hide rudeword")
    expect(room.locator(".round .note")).to_have_text(["The host hid 2 slips.", "Ed was away."])
    expect(room.locator("#captions")).to_contain_text("The host hid 2 slips. Ed was away.")
    shown = room.inner_text("#page")
    assert "No clues matched" not in shown and "rudeword" not in shown
    look(room, "rounds-review-room")


def test_a_guesser_who_leaves_after_the_clues_has_the_target_revealed(host, screens, laptop):
    room, target = screens.room(), laptop.target()
    write(laptop, "zephyr", "quixotic", "gnu", "gnu")
    press(host, "Give Ann the clues")
    at(host, "Ann guesses").click("#players summary")
    host.click("#leave-0")
    told = at(room, "Write a clue for Bo").locator("#captions")
    expect(told).to_contain_text(f"The target was {target}.")
    expect(room.locator("#where")).to_contain_text("Round 1 of 6")
    expect(host.locator("#team")).to_have_text("No round is finished yet.")
    host.goto(f"{laptop.home}/games/{laptop.live.number}")
    expect(host.locator(".target")).to_have_text(target)
    expect(host.locator(".outcome")).to_have_text("That round doesn't count.")
    look(host, "rounds-uncounted")


def test_an_open_question_outlasts_the_last_clue(host, laptop):
    write(laptop, "zephyr", "quixotic", "gnu")
    press(host, "New target")
    yes = at(host, "Replace the target?").get_by_role("button", name="Yes")
    place, before = yes.bounding_box(), yes.get_attribute("id")
    write(laptop, "yak")
    expect(yes).not_to_have_id(before)
    assert yes.bounding_box() == place
    yes.click()
    expect(host.locator("#captions")).to_contain_text("That target is replaced")


@pytest.mark.parametrize("game", ["duplicates", "cluesome"])
def test_a_latecomer_is_not_told_to_write(game, screens, laptop):
    forms = start(laptop, game, "phones")
    if game == "duplicates":
        forms.press("next")
    submit(laptop, Join("Zed"))
    phone = screens.open(f"{laptop.network}/seat/{laptop.do(seat_for_phone, laptop.live)}", "phone")
    expect(at(phone, "You join in soon").locator("#role")).to_contain_text("nothing to write yet")
    expect(phone.get_by_role("textbox")).to_have_count(0)


def seat_for_phone(live):
    token = live.ask_for(5)
    if request := live.seat_requests.get(5):
        live.answer_request(5, request.number, let_in=True)
    return token
