import gc
import weakref
from dataclasses import replace

from moderator.speech.events import HOPELESS_NATS
from moderator.speech.listening.recordings import RecordingListener
from moderator.speech.recognisers.interface import Request, Sound
from moderator.speech.recognisers.whisper.network import Network
from tests.support.hearing import BOOK, ENGLISH, guess, said


def test_a_guess_keeps_its_sound_and_is_not_encoded_again(both, monkeypatch):
    heard = guess(both, said("Penguin"))
    monkeypatch.delattr(Network, "encode")
    right, shouted, near, far, empty = heard.sound.weigh(
        ["penguin", "PENGUIN!", "penguins", "Star Wars", ""]
    )
    assert right == shouted == 0
    assert right > near > far == empty == HOPELESS_NATS


def test_a_plain_reply_can_be_weighed_although_only_vosk_has_heard_it(both):
    request, events = replace(BOOK.request(), expects="reply", replies=("yes", "no")), []
    RecordingListener(both).play(said("Yes"), lambda: request, events.append)
    yes, no = events[-1].transcript.sound.weigh(["yes", "no"])
    assert yes == 0 and no < -3


def test_every_recogniser_weighs_and_weighing_changes_no_transcript(both):
    for recogniser in (both.quick, both.careful):
        sound = Sound(said("Elephant"), ENGLISH)
        before = recogniser.transcribe(sound, Request())[0].text
        right, wrong = recogniser.weigh(sound, ["Elephant", "telephone"])
        assert right == 0 and wrong < -3
        assert recogniser.transcribe(sound, Request())[0].text == before


def test_vosk_alone_keeps_no_sound(vosk):
    assert guess(vosk, said("Penguin")).sound is None


def test_a_recogniser_that_fails_gives_no_weights(both, monkeypatch):
    heard = guess(both, said("Penguin"))
    monkeypatch.delattr(Network, "decode")
    assert not heard.sound.weigh(["penguin suit and tie"])


def test_the_sound_goes_with_its_transcript(both):
    listener = RecordingListener(both)
    heard = listener.guess(said("Penguin"), BOOK.request())
    sound = weakref.ref(heard.sound.sound)
    del heard
    gc.collect()
    assert sound() is None
