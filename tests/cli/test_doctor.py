import json
import os
import subprocess
import sys

import numpy as np
import pytest

from moderator.settings import load_settings
from tests.support.models import link_models
from tests.support.rooms import hiss, in_a_room
from tests.support.sound_card import EARPHONES, VirtualSoundCard
from tests.support.terminal import NO_DEVICES, Terminal
from tests.support.voices import padded, speak


def doctor(env, *options):
    command = [sys.executable, "-m", "moderator", "doctor", "--json", *options]
    run = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    assert run.stderr == ""
    findings = json.loads(run.stdout)["findings"]
    faults = {each["subject"]: each["message"] for each in findings if each["state"] == "fault"}
    assert run.returncode == bool(faults)
    return faults


def test_with_nothing_set_up_each_fault_has_its_remedy():
    faults = doctor(NO_DEVICES)
    assert faults.keys() == {"models", "speaker", "microphone"}
    assert "moderator models get" in faults["models"] and "Plug one in" in faults["microphone"]


def test_a_device_is_kept_only_if_it_works(home):
    link_models(home, "vosk")
    with VirtualSoundCard() as card:
        faults = doctor(card.env, "--earphones", EARPHONES, "--speaker", "Sonos")
    assert "virtual_speaker" in faults["speaker"] and "only silence" in faults["microphone"]
    assert (load_settings().earphones, load_settings().speaker) == (EARPHONES, "")


@pytest.mark.realtime
@pytest.mark.lengthy
def test_a_voice_that_is_mostly_the_rooms_echo_is_too_far_away(home):
    link_models(home, "vosk")
    words = [padded(speak(word), 0.3, 0.6) for word in ("cat", "pocket", "stop", "jacket")]
    far = in_a_room(np.concatenate(words * 2), echo_share=0.9, ring_seconds=0.7)
    with VirtualSoundCard() as card, Terminal("doctor", env=card.env) as terminal:
        terminal.expect("Speaker: OK. A sentence was played.")
        terminal.expect("from the farthest seat")
        card.play(far + hiss(len(far), -65), wait=False)
        terminal.expect("Room: note. The microphone is too far away")
        terminal.expect("Ready to play.")
