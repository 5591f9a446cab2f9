"""Which of the callers' names are spoken."""

import asyncio

import pytest

from moderator.dialogue.engine import station as stations
from moderator.dialogue.engine.station import Station
from moderator.settings import Settings
from moderator.speech.events import Addressed, Answered, Hearing, Transcript
from tests.support.tables import Party, cluesome_setup, duplicates_setup


class NotedSound:
    can_hear = True

    def __init__(self, settings, emit, speaker, recognisers):
        self.emit, self.noted, self.speaking = emit, [], False

    def say(self, text, language):
        self.noted.append(text)
        self.speaking = True

    def chime(self, cue):
        self.noted.append(f"({cue})")

    def hush(self):
        self.noted += ["(cut)"] * self.speaking
        self.speaking = False

    def prepare(self, text, language):
        pass

    def attend(self, request):
        self.request = request


@pytest.fixture
def noted(monkeypatch):
    """Bo has been called. Gives what is spoken after these events, or seconds of waiting."""
    monkeypatch.setattr(stations, "Sound", NotedSound)
    monkeypatch.setattr(stations, "_CALL_ANYWAY_SECONDS", 0.2)
    party = Party(cluesome_setup(10), say_as={"Cy": "Sigh"})
    party.type("next", "next"), party.say("It's Jo's"), party.command("pens down")

    async def play(happenings):
        station = Station(Settings())
        station.give(party.conversation)
        clock = asyncio.create_task(station.keep_time(list))
        for each in happenings:
            if callable(each):
                station.sound.emit(each(station.sound.request.ticket))
            await asyncio.sleep(0 if callable(each) else each)
        clock.cancel()
        return station.sound.noted

    return lambda *happenings: asyncio.run(play(happenings))


def test_a_name_is_spoken_as_it_is_said(noted):
    assert noted(Hearing, Answered) == ["Sigh?"]


def test_a_name_is_cut_short_when_its_player_has_begun(noted):
    assert noted(Answered, Hearing, Answered) == ["Sigh?", "(cut)", "Di?"]


def test_a_player_is_called_after_all_when_the_voice_brought_no_answer(noted):
    assert noted(Answered, Hearing, 0.5) == ["Sigh?", "(cut)", "Sigh?"]


def test_a_chime_follows_its_verdict_and_a_command_cuts_the_finish_short(monkeypatch):
    monkeypatch.setattr(stations, "Sound", NotedSound)
    party = Party(duplicates_setup(printed_set="ABCD", rounds=1), lively=True)
    party.type("next", "none removed", "flower")

    async def play():
        station = Station(Settings())
        station.give(party.conversation)
        for command in ("confirm", "next", "stop"):
            party.conversation.hear(Addressed(party.ticket, Transcript(command)))
        return station.sound.noted

    noted = asyncio.run(play())
    assert noted[:3] == ["The target was flower.", "That's right! The team has 1.", "(right)"]
    assert noted[-4] == "(end)" and "A perfect game!" in noted[-3] and noted[-1] == "(cut)"
