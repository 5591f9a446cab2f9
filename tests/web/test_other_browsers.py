"""Bo's whole game in Firefox and in WebKit. The others post their forms without a browser."""

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.support import other_browsers
from tests.support.forms import Forms, sit, start
from tests.support.sound_card import VirtualSoundCard

pytestmark = pytest.mark.slow
BO = 1
CARDS = ("kettle", "长城", "New York", "piano", "lantern")
FIELD = "form:not(#note-form) input[name=text][data-draft]"
FIREFOX_VIDEO_LOCK = """
const power = Cc["@mozilla.org/power/powermanagerservice;1"].getService(Ci.nsIPowerManagerService);
return power.getWakeLockState("video-playing");
"""


@pytest.fixture(params=["firefox", "webkit"])
def phone(request, laptop):
    with getattr(other_browsers, request.param)() as driver:
        phone = other_browsers.Phone(driver)
        yield phone
        assert phone.faults == ""


def join(phone, laptop, players):
    """By typing the table's code. Gives the other seats."""
    phone.driver.get(laptop.network)
    phone.type("input[name=code]", laptop.live.links.code.lower() + Keys.ENTER)
    phone.until(lambda: phone.find(".join-page[data-connected]"))
    phone.look("join")
    phone.tap(f"#names button[value='{BO}']")
    phone.connected("seat")
    return {seat: sit(laptop, seat) for seat in range(players) if seat != BO}


def play(phone, laptop, host, moves):
    """`moves` has what the seats do in a phase. In any other, the host goes on."""
    while (view := laptop.do(laptop.live.view)).phase != "over":
        before = laptop.do(lambda: laptop.live.question)
        moment = laptop.do(lambda: laptop.live.moment)
        phone.until(lambda now=moment: phone.find(f"[data-moment='{now}']"), moment)
        if view.phase in moves:
            moves[view.phase](view)
        else:
            step = laptop.do(lambda: laptop.live.conversation.step)
            assert host.post("press", does=step.obvious) is None, step.key
        phone.until(lambda was=before: laptop.do(lambda: laptop.live.question) != was, view.phase)
    phone.until(lambda: phone.find("#winner").text)
    phone.look(f"{laptop.live.game}-over")
    return view


def hold_to_see(phone, secret):
    button = phone.until(lambda: phone.find("[data-peek]"))
    assert secret not in phone.find(".peek").text
    ActionChains(phone.driver).click_and_hold(button).perform()
    phone.shows(".secret", secret)
    phone.look("peek")
    ActionChains(phone.driver).release().perform()
    phone.until(lambda: not phone.find(".secret").text)


def test_duplicate_clues_with_a_reload_and_a_restart(phone, laptop):
    host = start(laptop, "duplicates", "phones", "Ann, Bo, Cy, Di", rounds=4)
    others, clues = join(phone, laptop, 4), ("zephyr", "zephyr", "quixotic", "xylophone")
    targets = []

    def write(view):
        targets.append(laptop.target())
        if BO in view.playing.writers:
            hold_to_see(phone, targets[-1])
            phone.type(FIELD, "zep")
            if view.number == 1:
                phone.driver.refresh()
                phone.connected("seat")
            elif view.number == 3:
                with laptop.switched_off():
                    phone.shows("#offline", "out of reach")
                phone.until(lambda: phone.find("[data-connected]"))
            phone.type(FIELD, Keys.END + "hyr")
            phone.tap("#send")
            phone.until(lambda: laptop.do(laptop.live.view, BO).own.clue == "zephyr")
        for seat in set(view.playing.writers) - {BO}:
            assert others[seat].post("clue", text=clues[seat]) is None

    def guess(view):
        if view.playing.guess:
            host.press("confirm")
        elif view.playing.guesser == BO:
            phone.shows(".slips", "quixotic")
            phone.look("guessing")
            phone.type(FIELD, targets[-1] + Keys.ENTER)
        else:
            assert others[view.playing.guesser].post("guess", text=targets[-1]) is None

    assert play(phone, laptop, host, {"writing": write, "guessing": guess}).score == 4


def test_cluesome_with_its_socket_blocked(phone, laptop):
    host = start(laptop, "cluesome", "phones", cards=1)
    others = join(phone, laptop, 5)
    phone.run("window.WebSocket = class { close() {} }; dispatchEvent(new Event('online'))")
    phone.until(lambda: phone.find("[data-polls]"))
    phone.type("input[name=card]", CARDS[BO])
    phone.look("cards")
    phone.tap("#cards button.primary")
    phone.shows("#role", "Your cards are in")
    for seat, other in others.items():
        assert other.post("cards", card=CARDS[seat]) is None

    def choose(view):
        author = (view.cluer - 1) % 5
        if view.cluer == BO:
            phone.tap(f"#choose-{author}")
        else:
            assert others[view.cluer].post("reply", does=f"card:{author}") is None

    def guess(view):
        guessers, answer = view.card.guessers, CARDS[view.card.author]
        if view.cluer == BO:
            hold_to_see(phone, answer)
        if BO in guessers:
            phone.type(FIELD, answer + Keys.ENTER)
            phone.shows("#role", "locked")
            assert phone.find(FIELD).get_property("value") == answer
            phone.look("locked")
        for seat in set(guessers) - {BO}:
            text = answer if BO not in guessers and seat == guessers[0] else "window"
            assert others[seat].post("lock", at="-".join(map(str, view.at)), text=text) is None

    view = play(phone, laptop, host, {"choosing": choose, "clueing": guess})
    # Each has a Cluesome for one clue, and Bo has guessed three cards.
    assert view.scores[BO] == 3 - 1 + 3 and sum(view.scores) == 5 * (3 - 1 + 1)


def test_firefox_keeps_its_screen_on_with_no_lock_to_ask_for(laptop):
    host = start(laptop, "cluesome", "phones")
    with other_browsers.firefox() as driver:
        phone = other_browsers.Phone(driver)

        def stays_on():
            with driver.context("chrome"):
                return phone.run(FIREFOX_VIDEO_LOCK) == "locked-foreground"

        driver.get(sit(laptop, BO).url)
        phone.connected("seat")
        phone.tap("h1")
        phone.until(stays_on)
        host.post("put_away")
        phone.until(lambda: not stays_on())


def test_firefox_is_a_tables_microphone_until_the_host_quits(laptop):
    host = start(laptop, "cluesome", "paper")
    assert host.post("microphone", device="microphone") is None
    with VirtualSoundCard() as card, other_browsers.firefox(card.env) as driver:
        phone = other_browsers.Phone(driver)
        driver.get(f"{laptop.network}/microphone/{laptop.live.links.microphone}")
        phone.tap("#continue")
        phone.connected("microphone")
        phone.tap("#listen")
        table = laptop.live.sound
        phone.until(lambda: table.device and table.device.source.level > 0.2, "the tone")
        assert Forms(laptop.home).post("quit") is None
        phone.shows("h1", "The moderator is closed")
        phone.until(lambda: phone.find("body:not(.is-microphone)"))
        assert phone.faults == ""
