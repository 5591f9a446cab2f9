"""Devices and voices that fail: each is named, and each comes back."""

import sys

import pytest

from moderator.speech.audio import devices, intake
from moderator.speech.events import Notice
from moderator.speech.voices import engine
from moderator.speech.voices.synthesiser import synthesiser
from tests.support.models import link_models
from tests.support.sound_card import MICROPHONE, wait_until
from tests.support.sounding import Room

pytestmark = pytest.mark.realtime


@pytest.fixture(autouse=True)
def vosk(home):
    link_models(home, "vosk")


@pytest.mark.parametrize("microphone", ["", MICROPHONE])
def test_an_unplugged_microphone_is_announced_aloud_and_comes_back(card, microphone):
    with Room(card, microphone=microphone) as room:
        card.unplug("microphone")
        assert room.told("no_such_microphone" if microphone else "no_microphone").aloud
        assert not room.sound.can_hear and room.is_heard()
        card.replug("microphone")
        room.told("microphone_back")
        assert room.hears()


def test_a_muted_microphone_gives_zeros_and_is_missed_until_it_is_unmuted(card, monkeypatch):
    monkeypatch.setattr(intake, "_DEAD_AT_FIRST_SECONDS", 1.0)
    card.mute_microphone()
    with Room(card) as room:
        room.told("microphone_silent")
        card.mute_microphone(False)
        assert room.hears()
        room.told("microphone_back")


def test_devices_that_only_do_44100_hertz_in_stereo_work(card, monkeypatch):
    sounddevice, opened = devices.portaudio(), []
    for name in ("RawInputStream", "RawOutputStream"):

        def choosy(*, kind=getattr(sounddevice, name), **asked):  # noqa: B008
            if (asked["samplerate"], asked["channels"]) != (44100, 2):
                raise sounddevice.PortAudioError("Invalid sample rate")
            opened.append(kind)
            return kind(**asked)

        monkeypatch.setattr(sounddevice, name, choosy)
    with Room(card) as room:
        assert room.hears() and room.is_heard()
        assert len(set(opened)) == 2


def test_a_sound_server_that_dies_mid_sentence_holds_nothing_up_and_comes_back(card):
    with Room(card) as room:
        with card.record("room") as speaker:
            room.sound.say("This goes on and on. " * 40, "en")
            wait_until(lambda: speaker.loud_at)
        card.stop()
        room.told("no_devices")
        wait_until(lambda: not room.sound.speaking)
        assert not room.sound.can_speak and not room.sound.can_hear
        room.narrate("Nobody hears this, and nobody waits for it.")
        card.start()
        wait_until(lambda: room.sound.can_speak and room.sound.can_hear)
        room.told("devices_back", "microphone_back")
        assert room.hears() and room.is_heard()


def test_a_voice_that_hangs_holds_nothing_up_and_comes_back(card, monkeypatch):
    synthesiser.close()
    with Room(card) as room:
        with monkeypatch.context() as broken:
            hangs = [sys.executable, "-c", "import time; time.sleep(60)"]
            broken.setattr(engine, "child_command", lambda *_: hangs)
            broken.setattr(engine, "TIME_LIMIT_SECONDS", 0.3)
            room.narrate("The first line.")
            room.told("voice_failed")
            assert not room.sound.can_speak
        room.narrate("The second line.")
        wait_until(lambda: room.sound.can_speak)
        assert room.is_heard()


def fail(*_):
    raise RuntimeError("heard lighthouse")


def test_listening_that_keeps_failing_is_switched_off_and_the_voice_goes_on(card, monkeypatch):
    monkeypatch.setattr("moderator.speech.listening.listener.Listener.feed", fail)
    with Room(card) as room:
        assert room.told("listening_stopped").aloud
        assert not room.sound.can_hear and room.is_heard()
        assert not any("lighthouse" in str(each.problem) for each in room.all(Notice))
