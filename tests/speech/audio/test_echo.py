"""The canceller, in a simulated room with a loudspeaker that distorts."""

from dataclasses import replace

import numpy as np
import pytest

from moderator.language import language_named
from moderator.speech.audio.echo import EchoCanceller
from moderator.speech.audio.sampling import RATE
from moderator.speech.events import ListenRequest
from moderator.speech.recognisers.loading import load_recognisers
from tests.support.echoing import DELAY_SECONDS, Narration, listen
from tests.support.hearing import BOOK
from tests.support.models import link_models
from tests.support.rooms import decibels, hiss, in_a_room
from tests.support.voices import silence, speak

BLOCK = 512


@pytest.fixture(scope="module")
def narration():
    return speak(language_named().say("cluesome.rules.short", too_many=4), "espeak:en-us")[
        : 10 * RATE
    ]


def cleaned(played, heard):
    canceller, blocks = EchoCanceller(), []
    for start in range(0, len(heard) - BLOCK + 1, BLOCK):
        canceller.played(played[start : start + BLOCK])
        blocks.append(canceller.clean(heard[start : start + BLOCK]))
    return np.concatenate(blocks)


def echo_of(played, delay_seconds):
    late = np.pad(np.tanh(1.5 * played) / 1.5, (round(delay_seconds * RATE), 0))[: len(played)]
    return 0.5 * in_a_room(late, echo_share=0.2) + hiss(len(played), -60)


@pytest.mark.parametrize("delay_seconds", [0.05, 0.35])
def test_the_narrators_echo_is_removed_from_a_wired_or_a_wireless_speaker(narration, delay_seconds):
    echo = echo_of(narration, delay_seconds)
    assert decibels(cleaned(narration, echo)[3 * RATE :]) < decibels(echo) - 20


def test_a_player_comes_through_the_narration(narration):
    player, heard = speak("moderator, stop"), echo_of(narration, 0.1)
    during = slice(6 * RATE, 6 * RATE + len(player))
    heard[during] += player
    assert decibels(cleaned(narration, heard)[during] - player) < decibels(player) - 8


@pytest.mark.parametrize("room", range(4))
def test_players_who_talk_over_the_narrator_are_not_taken_for_a_new_echo(room):
    narration, player = Narration(silence(1), []), speak("umbrella")
    for name in ("Elizabeth", "Robert", "Maria", "Susan") * 3:
        narration.say(f"{name}?", 2)
    played = narration.samples
    heard = 0.2 * in_a_room(np.roll(played, round(DELAY_SECONDS * RATE)), 0.1, seed=room)
    heard += hiss(len(heard), -62, seed=room)
    for _, end, _ in narration.spans:
        heard[end - 1200 :][: len(player)] += 0.2 * player
    canceller, delays = EchoCanceller(), set()
    for start in range(0, len(heard) - BLOCK + 1, BLOCK):
        canceller.played(played[start : start + BLOCK])
        canceller.clean(heard[start : start + BLOCK])
        delays.add(canceller.delay_seconds)
    assert delays == {None, DELAY_SECONDS}


@pytest.mark.lengthy
def test_players_may_answer_before_their_names_have_finished_one_after_another(home):
    link_models(home, "vosk")
    narration, answers = Narration(silence(1), []), {}
    narration.say("Pens down, everybody, and call out what you wrote.", 1)
    for name in ("Elizabeth", "Robert", "Maria", "Susan") * 3:
        narration.say(f"{name}?", 2.5)
        answers[narration.spans[-1][1] + round((DELAY_SECONDS - 0.2) * RATE)] = speak("hospital")
    events = listen(
        load_recognisers("en"), ListenRequest("en", expects="answer"), narration, answers, 0
    )
    assert sum(event.transcript.text == "hospital" for _, event in events) >= 10


def test_commands_are_heard_over_the_narration(home):
    link_models(home, "vosk")
    narration, phrases = Narration(silence(1), []), ["stop", "confirm"]
    narration.say("Everybody writes a guess, and then we go round the table. " * 3, 1)
    remarks = {
        (4 + 3 * n) * RATE: speak(f"Moderator, {x}", "ljspeech") for n, x in enumerate(phrases)
    }
    events = listen(load_recognisers("en"), BOOK.request(), narration, remarks, -6)
    assert [event.transcript.text for _, event in events] == phrases


def test_the_moderators_own_voice_is_neither_a_command_nor_an_answer(home):
    link_models(home, "vosk")
    narration = Narration(silence(1), [])
    for line in ("Moderator, stop.", "Say: moderator, next.", "Lighthouse?", "Yes."):
        # Vosk would understand this voice if it heard it.
        narration.say(line, 1, voice="ljspeech")
    remarks = {len(narration.samples): speak("Moderator, scores", "ljspeech")}
    narration.wait(4)
    request = replace(BOOK.request(), expects="answer", replies=("yes", "no"))
    events = listen(load_recognisers("en"), request, narration, remarks, 0)
    assert [event.transcript.text for _, event in events] == ["scores"]


def test_while_nothing_plays_the_microphone_is_untouched():
    player = speak("lighthouse")[: 10 * BLOCK]
    assert np.array_equal(cleaned(np.zeros_like(player), player), player)
