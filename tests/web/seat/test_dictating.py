"""Secrets that are spoken into a real browser's microphone, and heard by the real recognisers."""

import pytest
from playwright.sync_api import expect

from moderator.decks.dealing.pictures import picture_card
from moderator.table.table import Table
from tests.support.dictating import Earphones, browser_that_hears, say_into, tap_key
from tests.support.forms import Forms, sit, start
from tests.support.screens import at, connected, look, press
from tests.support.sound_card import wait_until
from tests.support.tables import cluesome_setup, duplicates_setup, game_of

pytestmark = [pytest.mark.realtime, pytest.mark.usefixtures("hearing")]


@pytest.fixture(scope="module")
def microphone(tmp_path_factory):
    return tmp_path_factory.mktemp("microphone") / "word.wav"


@pytest.fixture(scope="module")
def browser(microphone):
    with browser_that_hears(microphone) as running:
        yield running


def test_a_clue_is_dictated_at_the_shared_laptop_and_leaves_no_trace(
    screens, laptop, microphone, home, capfd, caplog
):
    def room_is_deaf():
        assert laptop.app.stations.laptop.sound.microphone.is_deaf

    host = start(laptop, "duplicates", "laptop", "Ann, Bo, Cy, Di")
    host.press("next")
    page = screens.open(host.url)
    page.context.grant_permissions(["microphone"])
    press(page, "I am Bo")
    page.wait_for_url("**/seat/*")
    button = connected(page).locator("[data-dictate]")
    captions = laptop.live.conversation.captions.count

    say_into(page, microphone, "telephone", lambda: button.dispatch_event("click"), room_is_deaf)
    expect(page.locator("#question .sentence")).to_have_text("I heard: telephone.")
    look(page, "question-dictated")
    press(page, "Try again")
    say_into(page, microphone, "my clue is hospital", lambda: tap_key(page, "d"))
    expect(page.locator("#question .sentence")).to_have_text("I heard: hospital.")
    assert laptop.live.conversation.captions.count == captions
    page.keyboard.press("1")
    page.wait_for_selector(".host-page")
    assert laptop.live.view(1).own.clue == "hospital"

    told = page.content() + page.evaluate("JSON.stringify(localStorage)") + caplog.text
    told += "".join(capfd.readouterr())
    assert "hospital" not in told and "telephone" not in told
    kept = [each for each in home.rglob("*") if each.is_file() and "models" not in each.parts]
    assert not any(b"telephone" in each.read_bytes() for each in kept)


class NonReader:
    """Taps buttons, speaks and listens. It presses no key, and looks at no text."""

    def __init__(self, page, earphones, microphone):
        self.page, self.earphones, self._microphone = page, earphones, microphone

    def hear(self, pattern):
        """Says yes to the harmless word, if that comes first."""
        while (found := self.earphones.hear(f"^Hello|{pattern}"))[0] == "Hello":
            self.page.tap("[data-heard=yes]")
        return found

    def ask_for(self, pattern):
        self.page.tap("[data-act=all]")
        return self.hear(pattern)

    def dictate(self, text, choice=1):
        say_into(self.page, self._microphone, text, lambda: self.page.tap("[data-dictate]"))
        heard = self.hear(r"I heard: ([^:.]+)")[1]
        if choice > 1:
            heard = self.hear(rf"Press {choice}: ([^:.]+)")[1]
        self.page.tap(f"[data-choice='{choice}']")
        return heard


def open_table(laptop, setup):
    def open_it():
        tables = laptop.app.tables
        table = Table.new(tables.store, game_of(setup), setup)
        tables.allow_phones(tables.open(table, with_station=True), True)

    laptop.do(open_it)
    return Forms(f"{laptop.home}/table/{laptop.live.number}")


@pytest.fixture
def non_reader(screens, microphone, monkeypatch):
    """Joining and the browser's warning take a reader, once."""

    def join(name):
        page = screens.phone(name)
        page.click("#to-secure a")
        page.click("#continue")
        page.wait_for_url(lambda url: url.startswith("https://"))
        page.context.grant_permissions(["microphone"])
        return NonReader(connected(page), Earphones(monkeypatch), microphone)

    return join


@pytest.mark.lengthy
def test_a_non_reader_writes_compares_and_guesses_duplicate_clues(laptop, non_reader):
    host = open_table(laptop, duplicates_setup(4, rounds=2, helped=(1,)))
    bo, (ann, cy, di) = non_reader("Bo"), (sit(laptop, seat) for seat in (0, 2, 3))
    host.press("next")
    bo.hear("to hear the target")
    assert bo.ask_for(r"The target is (\w+)")[1] == "flower"
    assert bo.dictate("telephone", choice=0) == "telephone"
    assert bo.dictate("a garden") == "garden"
    bo.hear("Your clue is garden")
    assert [cy.post("clue", text="garden"), di.post("clue", text="petal")] == [None, None]
    bo.hear("to hear the comparison")
    bo.ask_for("Bo: garden. Removed")
    host.press("next")
    ann.post("guess", text="flower")
    host.press("confirm", "next")

    for phone, text in ((ann, "keys"), (cy, "grand"), (di, "music")):
        phone.post("clue", text=text)
    host.press("next")
    bo.hear("to hear the clues")
    bo.ask_for("Clue 1 of 3: grand")
    assert bo.dictate("is it a piano?") == "piano"
    wait_until(lambda: laptop.live.view().playing.guess)
    host.press("confirm")
    assert laptop.live.view().score == 2


@pytest.mark.lengthy
def test_a_non_reader_is_author_cluer_and_guesser_in_cluesome(laptop, non_reader):
    host = open_table(laptop, cluesome_setup(5, cards=2, screens=True, helped=(0,)))
    ann, others = non_reader("Ann"), {seat: sit(laptop, seat) for seat in (1, 2, 3, 4)}
    cards = {1: "kettle", 2: "walrus", 3: "lantern", 4: "hospital"}

    def lock(**guesses):
        for seat, text in guesses.items():
            assert others["abcde".index(seat)].post("lock", text=text) is None

    assert ann.dictate("umbrella") == "umbrella"
    ann.hear("Next: Card 2")
    other = ann.dictate("flower", choice=2)
    ann.hear(f"You wrote {other}")
    assert set(laptop.live.view(0).own.written) == {"umbrella", other}
    for seat, phone in others.items():
        assert phone.post("cards", card=[cards[seat]] * 2) is None
    host.press("next")

    ann.hear("to hear your cards")
    number = ann.ask_for(r"(\d), from Di: lantern")[1]
    ann.page.tap(f"#choose [data-key='{number}']")
    ann.hear("to hear your card\\.")
    ann.ask_for("Your card is lantern")
    lock(b="lantern", c="torch", e="candle")
    host.press("confirm")

    host.press("card:4")
    ann.hear("to whisper your guess")
    assert ann.dictate("hospital") == "hospital"
    ann.hear("Your guess is hospital")
    assert "hospital" not in at(ann.page, laptop.live.title).inner_html("#page") + host.see().text
    lock(c="school", d="doctor")
    host.press("confirm")
    assert laptop.live.view().scores == (3, 3, 0, 0, 0)


def button(page, picture):
    """The one large button with this picture. It is in reach with no scrolling."""
    find = """(picture) => {
      const has = (each) => getComputedStyle(each, "::before").content.includes(picture);
      const buttons = [...document.querySelectorAll("#own button")];
      const found = buttons.filter((each) => each.checkVisibility() && has(each));
      return found.length === 1 && found[0];
    }"""
    found = page.wait_for_function(find, arg=picture).as_element()
    box = found.bounding_box()
    assert box["height"] >= 72 and box["y"] + box["height"] <= page.viewport_size["height"]
    return found


@pytest.mark.lengthy
def test_a_child_writes_and_guesses_by_pictures_and_speech(
    screens, laptop, microphone, monkeypatch
):
    def say(text):
        presses = iter(("🎤", "🔴"))
        say_into(page, microphone, text, lambda: button(page, next(presses)).tap())

    host = start(laptop, "duplicates", "phones", "Ann, Bo, Cy, Di", child_seats="Bo")
    voice, page = Earphones(monkeypatch), screens.phone("Bo")
    look(page, "child-ready")
    # A grown-up takes the phone past the browser's warning, once.
    page.click("#to-secure a")
    page.click("#continue")
    page.wait_for_url(lambda url: url.startswith("https://"))
    page.context.grant_permissions(["microphone"])
    connected(page)
    ann, cy, di = (sit(laptop, seat) for seat in (0, 2, 3))
    host.press("next")
    target = laptop.target()
    card = picture_card(target, "en")

    voice.hear("Hold the eyes")
    look(page, "child-writer")
    assert card.picture not in page.inner_html("#page")
    button(page, "👀").hover()
    page.mouse.down()
    expect(page.locator(".secret .picture")).to_have_text(card.picture)
    look(page, "child-picture")
    page.mouse.up()
    expect(page.locator(".secret")).to_be_empty()

    # With no earphones, nothing secret is spoken.
    button(page, "🎧").tap()
    voice.hear("Are you wearing earphones")
    look(page, "child-earphones")
    button(page, "❌").tap()
    say("telephone")
    voice.hear("Tap the green tick")
    look(page, "child-heard")
    assert not any(word in line for line in voice.lines for word in (card.meaning, "I heard"))
    button(page, "🔄").tap()

    button(page, "🎧").tap()
    voice.hear("Are you wearing earphones")
    button(page, "🎧").tap()
    assert voice.hear(card.meaning).string == f"{target}. {card.meaning}"
    say("hospital")
    voice.hear("I heard: hospital")
    button(page, "✅").tap()
    voice.hear("Well done")
    expect(page.locator("[data-dictate]")).to_be_hidden()
    look(page, "child-clue-in")
    assert laptop.live.view(1).own.clue == "hospital"

    assert [cy.post("clue", text="wry"), di.post("clue", text="glyph")] == [None, None]
    voice.hear("Wait quietly")
    look(page, "child-comparing")
    host.press("next")
    ann.post("guess", text=target)
    host.press("confirm")
    expect(page.locator(".revealed")).to_have_text(f"{card.picture} 🎉")
    look(page, "child-review")
    host.press("next")

    voice.hear("You will guess")
    look(page, "child-look-away")
    for phone, text in ((ann, "wry"), (cy, "glyph"), (di, "zephyr")):
        phone.post("clue", text=text)
    host.press("next")
    voice.hear("Tap the speaker")
    look(page, "child-guesser")
    button(page, "🔊").tap()
    voice.hear("Clue 1 of 3: glyph")
    page.locator("#survivors li").last.tap()
    voice.hear("^zephyr$")
    say("is it an umbrella?")
    voice.hear("I heard: umbrella")
    look(page, "child-guess-heard")
    button(page, "✅").tap()
    assert wait_until(lambda: laptop.live.view().playing.guess).text == "umbrella"
    voice.hear("if that's right")
    look(page, "child-guessed")


@pytest.mark.lengthy
def test_a_child_is_author_guesser_and_cluer_in_cluesome(screens, laptop, microphone, monkeypatch):
    def say(text):
        presses = iter(("🎤", "🔴"))
        say_into(page, microphone, text, lambda: button(page, next(presses)).tap())
        button(page, "✅").tap()

    host = start(laptop, "cluesome", "phones", child_seats="Bo", cards=2)
    # The laptop's own address needs no HTTPS for its microphone.
    page = screens.open(sit(laptop, 1).url.replace(laptop.network, laptop.origin), "phone")
    page.context.grant_permissions(["microphone"])
    voice, others = Earphones(monkeypatch), {seat: sit(laptop, seat) for seat in (0, 2, 3, 4)}
    say("telephone")
    voice.hear("whisper another word")
    look(page, "child-cards")
    say("hospital")
    wait_until(lambda: 1 in laptop.live.view().have_written)
    for seat, card in {0: "dog", 2: "fish", 3: "moon", 4: "umbrella"}.items():
        others[seat].post("cards", card=[card] * 2)
    host.press("next")
    others[0].post("reply", does="card:4")
    voice.hear("whisper your guess")
    say("umbrella")
    voice.hear("Well done")
    assert [others[seat].post("lock", text="hat") for seat in (2, 3)] == [None, None]
    expect(page.locator(".revealed")).to_have_text(f"{picture_card('umbrella', 'en').picture} 🎉")
    host.press("confirm")

    voice.hear("Tap one of your cards")
    look(page, "child-choosing")
    page.get_by_text(picture_card("dog", "en").picture).tap()
    voice.hear("tap the hand")
    look(page, "child-clueing")
    button(page, "🏳️").tap()
    voice.hear("too hard")
    button(page, "👎").tap()
    # A tap so soon after the last would be ignored as the second half of a double tap.
    button(page, "✋").click()
    wait_until(lambda: laptop.live.view().phase == "calling")
