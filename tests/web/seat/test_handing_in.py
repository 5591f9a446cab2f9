"""The private questions before a text goes in, and the read-back after it."""

from playwright.sync_api import expect

from moderator.decks.dealing.pictures import picture_card
from moderator.words.sounds.pinyin import pinyin
from tests.support.by_ear import choose, heard, heard_about, through_the_check, write_unseen
from tests.support.forms import sit, start
from tests.support.screens import announced, at, look, press

NAMES = "Ann, Bo, Cy, Di"


def clue_of(laptop, seat):
    return laptop.live.view(seat).own.clue


def test_by_ear_each_clue_starts_afresh_and_is_read_back(screens, laptop):
    host = start(laptop, "duplicates", "phones", NAMES)
    bo = choose(screens.phone("Bo"), "reader")
    host.press("next")
    write_unseen(at(bo, "Write a clue for Ann"), "zephyr\n")
    heard(bo, "Your clue is zephyr.")
    bo.keyboard.type("wmoat\n")
    heard(bo, "Your clue is moat.")

    # Refused, and then queried: neither stays in the field.
    bo.keyboard.type("w \n")
    heard(bo, "Type something first.")
    bo.keyboard.type("wtwo words\n")
    heard_about(bo, "Your clue is two words. It would be removed")
    assert "two words" not in bo.locator("#page").inner_html()
    look(bo, "question-by-ear")
    bo.keyboard.type("wwry\n")
    heard(bo, "Your clue is wry.")
    assert clue_of(laptop, 1) == "wry"


def test_the_last_writer_is_warned_while_there_is_still_time(screens, laptop):
    host = start(laptop, "duplicates", "phones", NAMES)
    bo, cy, di = sit(laptop, 1), sit(laptop, 2), screens.phone("Di")
    host.press("next")
    assert [bo.post("clue", text="wry"), cy.post("clue", text="glyph")] == [None, None]
    field = di.get_by_label("Your clue", exact=True)
    field.fill("two words")
    field.press("Enter")
    expect(di.locator("#question")).to_contain_text("because it is more than one word")
    look(di, "question-invalid")
    # A second Enter does not hand it in.
    di.keyboard.press("Enter")
    di.keyboard.type(f"{laptop.target()}s\n")
    expect(di.locator("#question")).to_contain_text("because it contains the target")
    assert laptop.live.view().phase == "writing"
    press(di, "Hand it in anyway")
    expect(at(di, "Writers compare").locator("#comparison s")).to_have_count(1)


def test_spelling_help_is_for_whoever_asks_and_is_read_aloud(screens, laptop):
    host = start(laptop, "duplicates", "phones", NAMES)
    bo, cy = screens.phone("Bo"), screens.phone("Cy")
    bo.click("#settings summary")
    press(bo, "Check my spelling before I hand anything in")
    expect(bo.locator("#spelling-help")).to_have_attribute("aria-pressed", "true")
    host.press("next")
    for phone in (bo, cy):
        phone.get_by_label("Your clue", exact=True).fill("nek")
        press(phone, "Hand in my clue")
    expect(cy.locator("#role")).to_have_text("Your clue is in.")
    expect(bo.locator("#question .sentence")).to_have_text("Did you mean neck?")
    expect(bo.locator("#earphone-check")).to_be_hidden()
    look(bo, "question-spelling")
    press(bo, "Read the choices")
    with bo.expect_response(lambda reply: "mean+neck" in (reply.request.post_data or "")) as said:
        press(bo, "Yes, only I heard it")
    assert said.value.headers["content-type"] == "audio/wav"
    assert clue_of(laptop, 1) is None
    press(bo, "neck")
    expect(bo.locator("#role")).to_have_text("Your clue is in.")
    assert [clue_of(laptop, seat) for seat in (1, 2)] == ["neck", "nek"]

    bo.get_by_label("Your clue", exact=True).fill("jiraf")
    press(bo, "Change my clue")
    press(bo, "Keep “jiraf”")
    expect(bo.locator("#done")).to_have_text("Your new clue is in.")
    assert clue_of(laptop, 1) == "jiraf"
    assert "neck" not in host.see().text


def test_a_stray_stop_is_queried_on_each_card_and_on_a_guess(screens, laptop):
    host = start(laptop, "cluesome", "phones", cards=2, seconds=0)
    bo = screens.phone("Bo")
    bo.keyboard.type("moon.\nYes.\n")
    press(bo, "moon")
    press(bo, "Keep “Yes.”")
    expect(bo.locator("#role")).to_have_text("Your cards are in.")
    assert laptop.live.view(1).own.written == ("Yes.", "moon")
    host.press("next", "yes", "next", "card:4")
    bo.get_by_label("Your guess", exact=True).fill("sun.")
    press(bo, "Lock my guess")
    press(bo, "sun")
    expect(bo.locator("#role")).to_have_text("Your guess is locked.")
    assert laptop.live.view(1).own.locked.text == "sun"


def test_in_chinese_the_target_has_its_pinyin_and_a_clue_without_chinese_is_queried(
    screens, laptop
):
    host = start(laptop, "duplicates", "phones", NAMES, language="zh-Hans", pinyin="on")
    bo = screens.phone("Bo")
    host.press("next")
    bo.locator("[data-peek]").hover()
    bo.mouse.down()
    expect(bo.locator(".secret .pinyin")).to_have_text(pinyin(laptop.target()))
    look(bo, "peek-pinyin")
    bo.mouse.up()
    expect(bo.locator(".secret")).to_be_empty()
    bo.keyboard.type("heliu\n")
    press(bo, f"河流 {pinyin('河流')}")
    expect(bo.locator("#role")).to_have_text("你的提示交好了。")
    assert clue_of(laptop, 1) == "河流"


def test_on_plain_http_the_check_ends_when_the_phone_pauses_between_two_readings(screens, laptop):
    host = start(laptop, "duplicates", "phones", NAMES)
    bo = screens.phone("Bo")
    # Unlike a real network's address, the tests' own counts as secure.
    bo.add_init_script(
        "delete Navigator.prototype.mediaDevices;"
        "const { play } = HTMLMediaElement.prototype;"
        "HTMLMediaElement.prototype.play = function () { return play.call(window.sound = this); };"
    )
    choose(bo, "reader")
    host.press("next")
    through_the_check(at(bo, "Write a clue for Ann"), "a")
    heard_about(bo, "The target is")
    bo.wait_for_function("() => !navigator.mediaDevices && window.sound?.currentTime > 0")
    bo.evaluate("new Promise((done) => (sound.onpause = done, sound.pause()))")
    expect(bo.locator("#announcer")).not_to_contain_text("The target is")
    bo.keyboard.press("r")
    expect(bo.locator("#earphone-check")).to_be_visible()
    assert sum(line.startswith("The target is") for line in announced(bo)) == 1


def test_any_writer_may_see_or_hear_what_a_picture_card_means(screens, laptop):
    host = start(laptop, "duplicates", "phones", NAMES, level="pictures")
    bo, cy = screens.phone("Bo"), choose(screens.phone("Cy"), "reader")
    host.press("next")
    meaning = picture_card(laptop.target(), "en").meaning
    bo.tap("[data-peek]")
    bo.get_by_role("button", name="Hold for what it means").hover()
    bo.mouse.down()
    expect(bo.locator(".secret .meaning")).to_have_text(meaning)
    look(bo, "peek-meaning")
    at(cy, "Write a clue for Ann").keyboard.press("c")
    heard(cy, "No round is finished yet.")
    through_the_check(cy, "e")
    heard(cy, f"{laptop.target()}. {meaning}")
