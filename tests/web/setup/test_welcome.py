"""A first start: the download, hello, a practice turn, and quitting."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from moderator.settings import Settings, load_settings
from moderator.speech.events import Addressed, Heard, Transcript
from moderator.speech.models import catalogue, download, history
from moderator.speech.models.store import installed
from moderator.table.listing import listing
from moderator.web.server.limits import SOUND_TYPE
from moderator.web.setup.greeting import Greeting
from tests.support.forms import Forms, start
from tests.support.laptop import COMMAND, serving
from tests.support.model_site import ModelSite, zipped_vosk
from tests.support.models import link_models
from tests.support.screens import announced, at, connected, look, press
from tests.support.sound_card import VirtualSoundCard, wait_until
from tests.support.voices import speak


@pytest.fixture
def site(monkeypatch, tmp_path):
    """The catalogue has one model, on a hub that is this server."""
    with ModelSite() as site:
        files = {"v.zip": zipped_vosk(tmp_path / "v.zip").read_bytes()}
        offer = site.offer("vosk-test", "vosk", files, hub=True, first_run=True)
        offers = [offer]
        monkeypatch.setattr(catalogue, "offers", lambda: offers)
        monkeypatch.setattr(download, "PAUSES_SECONDS", ())
        monkeypatch.setenv("HF_ENDPOINT", site.address)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.delenv("MODERATOR_OFFLINE")
        site.faults["v.zip"] = "cut_off"
        yield site


def say(laptop, text, wake_word="moderator, "):
    holder, addressed = laptop.app.stations.laptop.holder, text.removeprefix(wake_word)
    kind = Heard if addressed == text else Addressed
    laptop.do(holder.hear, kind(holder.request.ticket, Transcript(addressed)))


def cue(page):
    """The words that the practice asks for next."""
    return page.locator("#cues .cue").last.evaluate("cue => cue.lastChild.textContent.trim()")


@pytest.mark.lengthy
def test_a_download_that_breaks_or_is_paused_goes_on_by_a_button(site, screens, laptop):
    page = screens.open(laptop.home)
    step = page.locator("#step-download")
    expect(step).to_contain_text("was cut off")
    expect(page.locator("#step-hello")).to_contain_text("as soon as the first part")
    expect(page.locator("#main")).to_contain_text("There is no sound")
    look(page, "welcome-cut-off")

    site.faults["v.zip"] = "stalled"
    press(page, "Try again")
    expect(step).to_contain_text("35 of 71 MB")
    look(page, "welcome-downloading")
    press(page, "Pause")
    expect(step).to_contain_text("Pausing")
    site.goes_on.set()
    press(page, "Go on downloading")
    expect(page.locator("#hello-cue")).to_be_visible(timeout=60_000)
    expect(step).to_contain_text("I have all that I need")
    assert [headers["Range"] for _, headers in site.requests].count("bytes=0-") == 1


def test_another_language_goes_first_and_a_failure_shows_past_the_welcome(site, laptop):
    wait_until(lambda: site.requests and not laptop.app.downloads.busy)
    host = Forms(laptop.home)
    assert host.post("skip") is None and "The download has stopped" in host.see().text
    chinese = site.offer("vosk-zh", "vosk", {"zh.zip": b"junk"}, first_run=True)
    catalogue.offers().append(replace(chinese, languages=("zh-Hans",)))
    site.faults["v.zip"], asked = "stalled", len(site.requests)
    assert host.post("sound/models") is None
    wait_until(lambda: site.requests[asked:])
    assert host.post("language", language="zh-Hans") is None
    site.goes_on.set()
    wait_until(lambda: site.requests[-1][0] == "/zh.zip")
    assert history.failures()["vosk-test"].key == "models.paused"


@pytest.mark.lengthy
def test_without_a_terminal_a_mirror_is_chosen_and_a_model_is_added(
    site, screens, laptop, tmp_path
):
    wait_until(lambda: site.requests and not laptop.app.downloads.busy)
    page = screens.open(f"{laptop.home}/sound")
    page.click("#more-models summary")
    page.fill("#mirror", "the one in China")
    press(page, "Use it")
    expect(page.locator("#problem")).to_contain_text("starts with https://")
    page.fill("#mirror", f"{site.address}/mirror")
    press(page, "Use it")
    wait_until(lambda: site.requests[-1][0].startswith("/mirror/maker/"))

    page.click("#add-model a")
    connected(page).goto(f"{page.url}?in={tmp_path}")
    look(connected(page), "model-folder")
    for nowhere in ("v.zip", str(tmp_path / ("x" * 300))):
        assert "no such folder" in Forms(f"{laptop.home}/sound").post("add", source=nowhere)
    press(page, "Add v.zip")
    expect(page.locator("#outcome")).to_have_text("vosk-test is installed.", timeout=60_000)
    look(page, "models-added")
    press(page, "Remove vosk-test")
    expect(page.locator("#no-models")).to_be_visible()
    assert not installed()


def test_hello_leads_to_a_practice_turn_that_leaves_no_game(screens, laptop):
    page = screens.open(laptop.home)
    say(laptop, "moderator, hello")
    expect(page.locator("#hello-heard")).to_be_visible()
    say(laptop, "moderator, yes")
    connected(at(page, "Practise a turn"))
    for words in ("It's from Emma", "moderator, pens down", "fisherman", "lighthouse", "submarine"):
        expect(page.locator("#cues .cue").last).to_contain_text(words)
        if words in ("moderator, pens down", "submarine"):
            look(page, f"practice-{words[:3]}")
        say(laptop, words)
    say(laptop, "Yes, it was lighthouse")
    expect(page.locator("#cues")).to_contain_text("moderator, confirm")
    say(laptop, "moderator, confirm")
    expect(at(page, "That's a whole turn!").locator("#captions")).to_have_text(
        "A Cluesome! Alice has 2."
    )
    look(page, "practice-finished")

    press(page, "Set up a real game")
    expect(at(page, "What shall we play?").locator("#welcome")).to_have_count(0)
    expect(page.locator("#main")).to_contain_text("No speech model is installed")
    assert load_settings().welcomed and not laptop.do(lambda: listing(laptop.app.tables.store))
    page.get_by_role("link", name="First steps").click()
    expect(page.locator("#welcome")).to_be_visible()


@pytest.mark.parametrize(
    ("room", "voice", "heard"),
    [(0.1, 0.7, "clearly"), (0.0, 0.25, "faintly"), (0.5, 0.7, "faintly")],
)
def test_a_hello_is_judged_against_the_room_and_not_by_an_earlier_click(room, voice, heard):
    greeting = Greeting()
    greeting.levels += [1.0, *[room] * 30, *[voice] * 10, *[room] * 80]
    greeting.note_hello()
    assert greeting.heard == heard


@pytest.mark.lengthy
def test_the_welcome_and_the_practice_in_chinese_with_no_sound(screens, laptop):
    page = screens.open(laptop.home)
    page.click("#welcome-language [lang^=zh]")
    page.wait_for_url("**?welcome")
    look(connected(page), "welcome-zh")
    press(page, "开始练习")
    look(connected(at(page, "练习一轮")), "practice-zh")
    practice = Forms(page.url)
    for _ in range(7):
        assert practice.post("type_cue") is None
    assert "小明" in at(page, "一轮就是这样！").inner_text("#captions")


def test_the_phone_that_listened_to_the_practice_listens_to_the_first_game(laptop):
    host = Forms(laptop.home)
    assert host.post("practise", device="microphone") is None
    token = laptop.app.practice.live.links.microphone
    phone = Forms(f"{laptop.network}/microphone/{token}")
    assert token in host.see().text and phone.see().status_code == 200
    piece = {"params": {"rate": 16000, "ended": 1, "name": "phone"}, "content": bytes(3200)}
    phone.client.post(f"{phone.url}/sound", headers={"Content-Type": SOUND_TYPE}, **piece)
    start(laptop, "cluesome", "paper")
    assert laptop.live.links.microphone == token and phone.see().status_code == 200
    assert laptop.app.practice.live is None
    assert 'id="welcome"' not in Forms(laptop.home).see().text

    game, host = laptop.live, Forms(laptop.home)
    assert host.post("practise", device="microphone") is None
    assert Forms(laptop.home).post(f"games/{game.number}/resume") is None
    wait_until(lambda: laptop.app.practice.live is None)
    assert laptop.app.stations.has_laptop(game) and game.links.microphone == token


def test_quitting_tells_every_page_and_loses_nothing(screens, laptop):
    host = start(laptop, "cluesome", "phones")
    phone, page = screens.phone("Bo"), screens.open(f"{laptop.home}/games")
    assert Forms(f"{laptop.origin}/host/wrong").post("quit") and not laptop.app.has_quit
    press(page, "Quit")
    expect(at(page, "The moderator is closed").locator(".card")).to_contain_text("is saved")
    expect(at(phone, "The moderator is closed").locator(".card")).to_contain_text("host has quit")
    assert any("host has quit" in line for line in announced(phone))
    wait_until(lambda: not laptop.is_running)
    look(phone, "quit")
    with laptop:
        at(phone, laptop.live.title)
        assert host.see().status_code == 200
        page.close()


@pytest.mark.lengthy
@pytest.mark.realtime
@pytest.mark.parametrize(("gain", "verdict"), [(1, "clearly"), (0.02, "faintly")])
def test_a_newcomer_is_heard_through_the_whole_welcome(browser, home, gain, verdict):
    link_models(home, "both", "piper")
    Settings(speed=1.4).save()
    with (
        VirtualSoundCard() as card,
        serving([*COMMAND, "--no-browser", "--port", "0"], card.env) as link,
        browser.new_page() as page,
        card.record("room") as speaker,
    ):

        def speak_up(text, gain=1):
            speaker.run_on(1)
            # A pause between two of its sentences is quiet too.
            expect(page.locator("#sound .state")).not_to_have_text("Speaking")
            wait_until(lambda: speaker.is_quiet_for(0.5))
            card.play(gain * speak(text, "john"))

        page.goto(link)
        expect(page.locator("#sound .state")).to_have_text("Listening", timeout=90_000)
        look(page, "welcome-ready")
        speak_up("moderator, hello", gain)
        expect(page.locator("#hello-heard")).to_contain_text(verdict)
        look(page, f"welcome-{verdict}")
        if gain == 1:
            speak_up("moderator, yes")
            at(page, "Practise a turn")
            while not page.locator("#learnt").count():
                speak_up(words := cue(page))
                expect(page.locator(".cue", has_text=words)).to_have_count(0)
            expect(page.locator("#captions")).to_contain_text("A Cluesome!")
        page.on("dialog", lambda dialog: dialog.accept())
        press(page, "Quit")
        at(page, "The moderator is closed")
