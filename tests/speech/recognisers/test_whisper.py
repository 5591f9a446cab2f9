import pytest

from moderator.language import language_named
from moderator.speech.recognisers.interface import Request, Sound
from moderator.speech.recognisers.whisper.network import Network
from moderator.speech.recognisers.whisper.recogniser import Whisper
from tests.support.hearing import said
from tests.support.models import model_path
from tests.support.voices import silence

ENGLISH = language_named("en")


@pytest.fixture(scope="module")
def whisper():
    return Whisper(model_path("whisper-small"))


def test_a_wrong_candidate_is_weighed_and_loses(whisper):
    heard = whisper.transcribe(Sound(said("Elephant"), ENGLISH), Request(candidates=("telephone",)))
    texts = [each.text.lower() for each in heard]
    assert texts[0] == "elephant"
    assert "telephone" in texts


def test_a_command_is_read_in_open_vocabulary_and_its_sound_is_encoded_once(whisper, monkeypatch):
    sound = Sound(said("Moderator, what's the score?"), ENGLISH)
    heard = whisper.transcribe(sound, Request("command", wake_word="moderator"))
    assert heard[0].text == "Moderator, what's the score"
    monkeypatch.delattr(Network, "encode")
    hints = ("moderator, watch the store",)
    again = whisper.transcribe(sound, Request("command", hints, wake_word="moderator"))
    texts = [each.text.lower() for each in again]
    assert again[0] == heard[0]
    assert hints[0] in texts


def test_silence_is_no_speech(whisper):
    assert whisper.transcribe(Sound(silence(1), ENGLISH), Request()) == []
    assert whisper.transcribe(Sound(silence(0), ENGLISH), Request()) == []


def test_a_model_that_needs_all_of_its_silence_gets_it_and_the_others_stay_quick(whisper):
    tiny = Whisper(model_path("whisper-tiny"))
    assert (whisper.network.silence_stride, tiny.network.silence_stride) == (15, 1)
    heard = tiny.transcribe(Sound(said("Around the world and back again"), ENGLISH), Request())
    assert heard[0].text.lower() == "around the world and back again"
