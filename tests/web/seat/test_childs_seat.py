"""A child who cannot read plays by pictures and speech, in a real browser at phone size."""

import pytest
from playwright.sync_api import expect

from moderator.decks.dealing.pictures import picture_card
from moderator.table.store import Store
from moderator.table.table import Table
from tests.support.commands import printed, refusal
from tests.support.dictating import Earphones, browser_that_hears, say_into
from tests.support.forms import Forms, sit, start
from tests.support.screens import connected, look
from tests.support.sound_card import wait_until

NAMES = "Ann, Bo, Cy, Di"


@pytest.fixture(scope="module")
def microphone(tmp_path_factory):
    return tmp_path_factory.mktemp("microphone") / "word.wav"


@pytest.fixture(scope="module")
def browser(microphone):
    with browser_that_hears(microphone) as running:
        yield running


def targets(live):
    return [target.word for target in live.conversation.table._state.setup.targets]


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
@pytest.mark.realtime
@pytest.mark.usefixtures("hearing")
def test_a_child_writes_and_guesses_by_pictures_and_speech(
    screens, laptop, microphone, monkeypatch
):
    def say(text):
        presses = iter(("🎤", "🔴"))
        say_into(page, microphone, text, lambda: button(page, next(presses)).tap())

    host = start(laptop, "duplicates", "phones", NAMES, child_seats="Bo")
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


@pytest.mark.parametrize(
    ("choice", "children"), [({"child_seats": "bo"}, [1]), ({"all_children": "on"}, [0, 1, 2, 3])]
)
def test_one_choice_gives_picture_cards_spelling_help_and_the_page(laptop, choice, children):
    host = start(laptop, "duplicates", "phones", NAMES, language="zh-Hans", **choice)
    settings = laptop.live.turns.settings
    assert [seat for seat in range(4) if settings.mode(seat) == "child"] == children
    assert [seat for seat in range(4) if settings.wants_spelling_help(seat)] == children
    assert all(picture_card(word, "zh-Hans").picture for word in targets(laptop.live))
    guesser, writer = sit(laptop, 0), sit(laptop, 2)
    host.press("next")
    card = picture_card(laptop.target(), "zh-Hans")
    for phone, sees in ((writer, (card.picture, card.meaning)), (guesser, ("", ""))):
        phone.post("peek", moment=laptop.live.moment)
        assert (phone.reply.json()["picture"], phone.reply.json()["meaning"]) == sees


def test_targets_without_pictures_are_refused_for_a_child(laptop):
    fields = {"game": "duplicates", "names": NAMES, "child_seats": "Bo", "level": "hard"}
    problem = Forms(laptop.home).post("start", duplicates_way="laptop", **fields)
    assert "needs targets with pictures" in problem


def test_a_listener_hears_the_meaning_only_after_the_check_and_the_recap_without(laptop):
    def read(act, **more):
        return (
            bo.post("read", moment=laptop.live.moment, act=act, **more) or bo.reply.json()["text"]
        )

    host = start(laptop, "duplicates", "phones", NAMES, level="pictures")
    ann, bo, cy, di = (sit(laptop, seat) for seat in range(4))
    bo.post("mode", mode="reader")
    host.press("next")
    target = laptop.target()
    assert "too late" in read("meaning")
    assert read("meaning", checked="yes") == f"{target}. {picture_card(target, 'en').meaning}"
    assert target not in read("recap") and read("time") == "No timer is running."
    for phone, text in ((bo, "wry"), (cy, "wry"), (di, "zephyr")):
        phone.post("clue", text=text)
    host.press("next")
    ann.post("guess", blank="yes")
    host.press("confirm")
    assert read("recap").startswith("The last round's clues were zephyr. wry was removed")
    assert target in read("recap")


def test_a_listener_can_ask_for_the_time_left(laptop):
    host = start(laptop, "cluesome", "phones", cards=1, seconds=60)
    bo = sit(laptop, 1)
    bo.post("mode", mode="reader")
    host.press("next", "next", "card:4", "next", "pause")
    laptop.live.conversation.timer.left_seconds = 41.5
    assert 'data-act="time"' in bo.see().text
    bo.post("read", act="time")
    assert bo.reply.json()["text"] == "42 seconds are left."


def test_the_kit_prints_pictures_and_the_terminal_seats_a_child(tmp_path):
    def kit(*options):
        return printed("kit", "--output", tmp_path / "kit.html", *options).split()[-1]

    play = "play", "duplicates", "--players", NAMES, "--child", "Bo", "--json", "--set"
    assert "needs targets with pictures" in refusal(*play, kit("--level", "hard"))
    assert 'class="picture"' not in (tmp_path / "kit.html").read_text()
    printed(*play, kit("--level", "pictures"))
    state = Table(Store(), Store().game())._state
    assert state.options.children == state.options.helped == (1,)
    page = (tmp_path / "kit.html").read_text()
    assert all(picture_card(each.word, "en").picture in page for each in state.setup.targets)
