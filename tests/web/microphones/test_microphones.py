"""Seats, phones and tablets that send sound, heard by the real recognisers."""

import time
from contextlib import closing
from functools import partial
from http.client import HTTPConnection

import httpx
import pytest

from moderator.web.server import limits
from tests.support.forms import sit, start
from tests.support.phones import Tablet, post_sound
from tests.support.sound_card import wait_until
from tests.support.voices import padded, silence, speak


def calling(laptop, *seats):
    """Ann clues Ed's paper card, and Bo is being called. Gives the host, and the seats' phones."""
    host = start(laptop, "cluesome", "paper")
    assert host.post("phones", on="yes") is None
    phones = [sit(laptop, seat) for seat in seats]
    host.press("next", "next", "card:4", "next")
    return host, *phones


def link(laptop, host, device="microphone", live=None):
    assert host.post("microphone", device=device) is None
    return f"{laptop.network}/microphone/{(live or laptop.live).links.microphone}"


def send(host, url, samples, name="one", **fields):
    fields = {"name": name, "ended": time.monotonic()} | fields
    return post_sound(host.client, f"{url}/sound", samples, **fields)


def say(laptop, phone, text):
    sound = padded(speak(text), after=0.2) if text else silence(1)
    return post_sound(phone.client, f"{phone.url}/speak", sound, moment=laptop.live.moment).json()


def guesses(live):
    return {each.seat: each.text.lower() for each in live.view().clue.guesses}


def captions(live):
    return " ".join(line.text for _, line in tuple(live.conversation.captions.recent))


def is_laptop_deaf(laptop):
    return laptop.app.stations.laptop.sound.microphone.is_deaf


@pytest.mark.lengthy
def test_a_guess_is_the_seats_own_whoever_is_being_called(hearing):
    host, ann, bo, di = calling(hearing, 0, 1, 3)
    assert say(hearing, di, "hospital") == {"heard": "hospital"}
    assert guesses(hearing.live) == {3: "hospital"}
    assert hearing.live.conversation.step.seat == 1
    assert "No words were heard" in say(hearing, bo, "")["problem"]
    for phone in (ann, di):
        assert "problem" in say(hearing, phone, "mountain")
    assert "hosts" in say(hearing, bo, "moderator, undo")["problem"]
    assert guesses(hearing.live) == {3: "hospital"}
    host.post("hosts", seat=0)
    assert "No command" in say(hearing, ann, "mountain")["problem"]
    say(hearing, ann, "moderator, undo")
    assert guesses(hearing.live) == {}


def test_the_tables_phone_hears_nothing_that_is_said_into_a_seats(hearing):
    host, bo = calling(hearing, 1)
    url = link(hearing, host)
    with Tablet(url) as phone:
        wait_until(lambda: "listening through the phone" in captions(hearing.live))
        assert is_laptop_deaf(hearing)
        assert bo.post("recording", on="yes", aloud="yes") is None
        phone.hear(speak("hospital"))
        wait_until(lambda: phone.is_quiet_for(0.1))
        say(hearing, bo, "hospital")
        wait_until(lambda: phone.is_quiet_for(1))
        phone.hear(speak("telephone"))
        wait_until(lambda: 2 in guesses(hearing.live))
    assert guesses(hearing.live) == {1: "hospital", 2: "telephone"}


@pytest.mark.realtime
def test_two_tablets_each_speak_and_listen_for_their_own_table_and_not_to_themselves(hearing):
    def has_finished_speaking(live, tablet):
        is_quiet = tablet.voice_began_at and tablet.is_quiet_for(1)
        return is_quiet and not hearing.app.stations.serving(live).sound.speaking

    tables = []
    for word in ("hospital", "telephone"):
        (host,) = calling(hearing)
        tables.append((hearing.live, Tablet(link(hearing, host, "tablet")), word))
    with tables[0][1], tables[1][1]:
        for live, tablet, word in tables:
            wait_until(partial(has_finished_speaking, live, tablet))
            tablet.hear(speak(word))
        for live, tablet, word in tables:
            wait_until(partial(guesses, live))
            wait_until(partial(has_finished_speaking, live, tablet))
            assert guesses(live) == {1: word}
            assert tablet.voice_began_at[-1] > tablet.spoke_at
        assert is_laptop_deaf(hearing)


@pytest.mark.parametrize("device", ["microphone", "tablet"])
def test_a_device_that_drops_out_is_announced_and_can_come_back(laptop, device, monkeypatch):
    (host,) = calling(laptop)
    url, stations = link(laptop, host, device), laptop.app.stations
    for times in (1, 2):
        assert send(host, url, silence(0.1)).is_success
        assert is_laptop_deaf(laptop)
        assert stations.has_laptop(laptop.live) == (device == "microphone")
        with monkeypatch.context() as patch:
            patch.setattr("moderator.web.microphones.stations.DROP_OUT_SECONDS", 0)
            wait_until(lambda times=times: captions(laptop.live).count("dropped out") == times)
        assert stations.has_laptop(laptop.live)
        assert not is_laptop_deaf(laptop)


def test_only_the_one_device_that_the_host_let_in_is_heard(laptop):
    host = start(laptop, "cluesome", "paper")
    assert laptop.app.addresses == []
    url = link(laptop, host)
    for other in (laptop.live.links.room, "x" * 24):
        assert send(host, f"{laptop.network}/microphone/{other}", silence(0.1)).status_code == 404
    assert send(host, url, silence(0.1)).is_success
    assert "Another device" in send(host, url, silence(0.1), name="two").json()["problem"]
    assert laptop.live.links.microphone not in host.see().text
    host.client.post(f"{url}/stop", data={"name": "one"})
    assert send(host, url, silence(0.1), name="two").is_success
    host.post("microphone")
    assert send(host, url.replace(laptop.network, laptop.origin), silence(0.1)).status_code == 404
    wait_until(lambda: not is_laptop_deaf(laptop))


def test_the_microphone_comes_along_to_the_next_game(laptop):
    host = start(laptop, "cluesome", "paper")
    url = link(laptop, host)
    assert send(host, url, silence(0.1)).is_success
    host.post("switch")
    start(laptop, "duplicates", "laptop")
    assert send(host, url, silence(0.1)).is_success
    assert "listening through the phone" in captions(laptop.live)


def test_sound_past_the_limits_is_refused_by_name(monkeypatch, request):
    # The allowance does not refill, however slowly the clips are sent.
    monkeypatch.setattr(limits, "SOUND_SECONDS", (limits.SOUND_SECONDS[0], 0))
    laptop = request.getfixturevalue("laptop")
    host, bo = calling(laptop, 1)
    url = link(laptop, host)

    def clip(seconds, **fields):
        fields["moment"] = laptop.live.moment
        return post_sound(bo.client, f"{bo.url}/speak", silence(seconds), **fields).text

    assert "at most 15 seconds" in clip(15.1)
    assert "could not be read" in clip(1, rate=1)
    assert "could not be read" in bo.post("speak", moment=laptop.live.moment, rate=16000)
    assert ["much sound" in clip(15) for _ in range(4)] == [False, False, False, True]
    assert "at most 3 seconds" in send(host, url, silence(3.1)).text
    for ended in ("nan", "inf", "-1", ""):
        assert "could not be read" in send(host, url, silence(0.1), ended=ended).text
    assert [send(host, url, silence(3)).is_success for _ in range(16)] == [True] * 15 + [False]


def test_a_body_past_the_limit_is_refused_unread(laptop):
    _, bo = calling(laptop, 1)
    url = httpx.URL(f"{bo.url}/speak")
    with closing(HTTPConnection(url.host, url.port)) as connection:
        headers = {"Content-Type": limits.SOUND_TYPE, "Content-Length": limits.SOUND_BYTES + 2}
        connection.request("POST", url.path, headers=headers)
        reply = connection.getresponse()
        assert (reply.status, b"15 seconds" in reply.read()) == (413, True)


def test_only_a_seat_with_something_to_hand_in_may_deafen_the_table(laptop):
    host, ann = calling(laptop, 0)
    assert ann.post("recording", on="yes", aloud="yes")
    assert ann.post("recording", on="yes") == "You have nothing to hand in just now."
    assert not is_laptop_deaf(laptop) and "Recording now" not in host.see().text


def test_the_room_sees_who_records_and_a_missed_call_is_asked_for_again(laptop):
    host, di = calling(laptop, 3)
    assert di.post("recording", on="yes") is None
    assert is_laptop_deaf(laptop)
    assert "Recording now: Di." in host.see().text
    assert di.post("recording") is None
    wait_until(lambda: not is_laptop_deaf(laptop))
    wait_until(lambda: "I couldn't hear the table just then. Bo?" in captions(laptop.live))
    assert "Recording now" not in host.see().text
