"""Sources, stations and the models that they share, with real threads and no sound card."""

import threading
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from moderator.settings import Settings
from moderator.speech.events import Heard, Notice
from moderator.speech.recognisers import sharing
from moderator.speech.recognisers.fair_queue import FairQueue
from moderator.speech.recognisers.vosk import VoskStream
from moderator.speech.sound import Sound
from tests.support.hearing import BOOK, said
from tests.support.models import link_models
from tests.support.sound_card import wait_until
from tests.support.stations import PushedSource, SilentSpeaker


class Table:
    def __init__(self, recognisers, seats):
        self.events = []
        self.sound = Sound(Settings(), self.events.append, SilentSpeaker(), recognisers)
        self.sources = [PushedSource(seat) for seat in seats]
        for source in self.sources:
            self.sound.add_source(source)
        self.sound.attend(replace(BOOK.request(), expects="answer"))
        self.sound.start()
        wait_until(lambda: self.sound.can_hear)

    def guesses(self, count):
        def heard():
            return [each for each in self.events if isinstance(each, Heard)]

        wait_until(lambda: len(heard()) >= count)
        return {(each.seat, each.transcript.text) for each in heard()}

    def told(self, key):
        def find():
            notices = (each for each in self.events if isinstance(each, Notice))
            return next((each for each in notices if each.problem.key == key), None)

        notice = wait_until(find)
        self.events.remove(notice)
        return notice


@pytest.fixture
def table(home):
    link_models(home, "vosk")
    with ExitStack() as stack:

        def make(recognisers=None, seats=(None,)):
            made = Table(recognisers, seats)
            stack.enter_context(closing(made.sound))
            return made

        yield make


@pytest.mark.lengthy
def test_stations_share_models_and_each_hears_its_own_sources(table):
    first = table()
    loaded = first.sound.recognisers.get("en")
    second = table(first.sound.recognisers, seats=(2, 5))
    for source, word in zip(
        [*first.sources, *second.sources], ["Elephant", "Umbrella", "Hospital"], strict=True
    ):
        source.push(said(word))
    assert first.guesses(1) == {(None, "elephant")}
    assert second.guesses(2) == {(2, "umbrella"), (5, "hospital")}
    assert second.sound.recognisers.get("en") is loaded


def fail(*_):
    raise RuntimeError("heard lighthouse")


@pytest.mark.lengthy
def test_a_moderator_that_stays_deaf_says_so_aloud_and_tries_again_later(table, monkeypatch):
    monkeypatch.setattr(sharing, "RESTARTS", 1)
    room = table()
    with monkeypatch.context() as broken:
        broken.setattr(VoskStream, "finish", fail)
        room.sources[0].push(said("Elephant"))
        problem = str(room.told("hearing.last_failed").problem)
        assert "Vosk" in problem and "lighthouse" not in problem
        assert not room.told("sound.listening_back").aloud
        room.sources[0].push(said("Elephant"))
        assert room.told("sound.listening_stopped").aloud
    assert not room.sound.can_hear and not room.sound.loading
    room.sound.reload()
    assert room.told("sound.listening_back").aloud
    room.sources[0].push(said("Elephant"))
    assert room.guesses(1) == {(None, "elephant")}


def test_failures_are_forgotten_in_time(home, monkeypatch):
    monkeypatch.setattr(sharing, "RESTARTS", 0)
    monkeypatch.setattr(sharing, "RESTART_SECONDS", 0.3)
    link_models(home, "vosk")
    with closing(sharing.SharedRecognisers()) as shared:
        failed = wait_until(lambda: shared.get("en"))
        shared.report_failure("en", failed)
        wait_until(lambda: shared.get("en") is not failed)
        assert shared.get("en").recognisers


def test_a_busy_owner_takes_turns_with_the_others():
    queue, start, order = FairQueue(workers=1), threading.Event(), []
    queue.submit("noisy", start.wait)
    owners = ["noisy", "noisy", "quiet", "other"]
    jobs = [queue.submit(each, lambda each=each: order.append(each)) for each in owners]
    start.set()
    for job in jobs:
        job.result()
    assert order == ["quiet", "other", "noisy", "noisy"]
