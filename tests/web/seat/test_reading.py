"""The read-aloud helper and the narration, on a player's own device."""

from playwright.sync_api import expect

from tests.support.by_ear import CHECK, choose, heard, heard_about, heard_times
from tests.support.forms import sit
from tests.support.screens import announced, at, look, press


def is_speech(reply):
    return reply.request.method == "POST" and reply.headers["content-type"] == "audio/wav"


def test_a_screen_reader_plays_writer_and_guesser_and_the_screen_shows_nothing(screens, laptop):
    host = screens.host("duplicates", "phones", "Ann, Bo, Cy, Di")
    bo, (ann, cy, di) = screens.phone("Bo"), (sit(laptop, seat) for seat in (0, 2, 3))
    sounds = []
    bo.on("response", lambda reply: is_speech(reply) and sounds.append(reply))
    choose(bo, "reader")
    press(host, "Start round 1")
    expect(bo.get_by_role("button", name="Read to me")).to_be_focused()
    target = laptop.target()
    look(bo, "helper")
    bo.keyboard.press("a")
    heard(bo, CHECK)
    look(bo, "helper-check")
    bo.keyboard.press("o")
    heard(bo, "Nothing was read. Connect your earphones, and try again.")
    assert not any(line.startswith("The target is") for line in announced(bo))
    bo.keyboard.press("a")
    heard_times(bo, CHECK, 2)
    bo.keyboard.press("y")
    heard(bo, f"The target is {target}.")
    bo.keyboard.type("wtwo words\n")
    heard_about(
        bo, "Your clue is two words. It would be removed, because it is more than one word."
    )
    bo.keyboard.type("0wzephyr")
    expect(bo.get_by_label("Your clue")).to_have_css("color", "rgba(0, 0, 0, 0)")
    bo.keyboard.press("Enter")
    heard(bo, "Your clue is zephyr.")
    cy.post("clue", text="zephyr")
    di.post("clue", text="quixotic")

    # Another secret, another check.
    press(at(bo, "Writers compare"), "Next")
    heard_times(bo, CHECK, 3)
    bo.keyboard.press("y")
    bo.wait_for_function("() => announced.filter(x => x.startsWith('The target is')).length == 2")
    bo.keyboard.press("n")
    heard(bo, "Bo: zephyr. Removed, written more than once.")
    assert announced(bo).count(CHECK) == 3
    assert "quixotic" not in bo.locator("#page").inner_html()

    press(host, "Give Ann the clues")
    at(host, "Ann guesses")
    ann.post("guess", blank="yes")
    press(host, "Confirm, and reveal")
    press(host, "Next round")
    expect(at(bo, "The others are writing").locator("[data-helper]")).to_have_count(0)
    for phone, text in ((ann, "wry"), (cy, "glyph"), (di, "glyph")):
        phone.post("clue", text=text)
    press(host, "Give Bo the clues")
    press(at(bo, "Bo guesses"), "Spell")
    heard(bo, "wry: W, R, Y.")
    assert announced(bo).count(CHECK) == 3 and sounds == []


def test_the_apps_voice_checks_the_earphones_and_leaves_the_live_region_silent(screens, laptop):
    host = screens.host("duplicates", "phones", helped="Bo")
    bo = screens.phone("Bo")
    asked = []
    bo.on("request", lambda r: r.method == "POST" and asked.append(r.url.rpartition("/")[2]))
    with bo.expect_response("**/caption") as caption:
        press(host, "Start round 1")
    assert caption.value.headers["content-type"] == "audio/wav"
    at(bo, "Write a clue for Ann")
    with bo.expect_response(lambda reply: "Hello" in (reply.request.post_data or "")):
        press(bo, "Read to me")
    assert "read" not in asked
    with bo.expect_response("**/read") as secret:
        press(bo, "Yes, only I heard it")
    assert secret.value.headers["content-type"] == "audio/wav"
    assert secret.value.headers["cache-control"] == "no-store"
    assert announced(bo) == []
    assert (
        bo.evaluate("async () => (await fetch(`${location}/peek`, {method: 'POST'})).status") == 409
    )

    # On plain HTTP, dictating would lead to a page that the voice cannot read.
    with bo.expect_response(lambda reply: "neighbour" in (reply.request.post_data or "")):
        bo.keyboard.press("d")

    # Leaving the page ends the check.
    bo.evaluate("dispatchEvent(new Event('blur'))")
    press(bo, "Repeat")
    expect(bo.get_by_role("button", name="Yes, only I heard it")).to_be_visible()


def test_the_room_can_narrate(screens, laptop):
    host = screens.host("cluesome", "paper")
    room = screens.room()
    press(room, "Read aloud here")
    with room.expect_response("**/caption") as caption:
        press(host, "Everyone has written")
    assert caption.value.headers["content-type"] == "audio/wav" and announced(room) == []
