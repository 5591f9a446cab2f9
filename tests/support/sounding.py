"""The room's sound, in this process, on a virtual sound card.

A busy computer drops samples, which could cost a recogniser a word. So the card is tried with a
tone, and words are heard on audio time, in other tests.
"""

from unittest.mock import patch

import numpy as np

from moderator.dialogue.understanding.commands import phrasebook
from moderator.language import language_named
from moderator.settings import Settings
from moderator.speech.events import Finished, Notice
from moderator.speech.listening.listener import Listener
from moderator.speech.sound import Sound
from tests.support.sound_card import RATE, wait_until

COMMANDS = phrasebook(language_named(), ("Ann", "Bo", "Cy")).request()

TONE = np.sin(2 * np.pi * 1000 * np.arange(RATE // 2) / RATE).astype(np.float32) / 2


def has_the_tone(samples):
    """Whether some stretch has its pitch, which a wrong rate would change by 8% or more."""
    stretches = samples[: len(samples) // 800 * 800].reshape(-1, 800)
    strengths = np.abs(np.fft.rfft(stretches))
    return any((strengths.argmax(axis=1) == 1000 * 800 // RATE) & (strengths.max(axis=1) > 20))


class Room:
    def __init__(self, card, **settings):
        self.card, self.events = card, []
        self.sound = Sound(Settings(**settings), self.events.append)
        self.sound.attend(COMMANDS)
        # What the listener was given: samples, and whether the moderator may be audible in them.
        self.fed = []

    def __enter__(self):
        feed = Listener.feed

        def noting(listener, samples, narrating=False):
            self.fed.append((samples, narrating))
            feed(listener, samples, narrating)

        self._noting = patch.object(Listener, "feed", noting)
        self._noting.start()
        self.sound.start()
        wait_until(lambda: not self.sound.loading)
        return self

    def __exit__(self, *_):
        self.sound.close()
        self._noting.stop()

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def told(self, *keys):
        """Waits for a notice with one of these keys in sound.toml or hearing.toml."""

        def find():
            notices = self.all(Notice)
            return next((n for n in notices if n.problem.key.partition(".")[2] in keys), None)

        notice = wait_until(find)
        self.events.remove(notice)
        return notice

    def narrate(self, text):
        before = len(self.all(Finished))
        self.sound.say(text, "en")
        wait_until(lambda: len(self.all(Finished)) > before)

    def hears(self):
        """Whether a tone at the microphone reaches the listener."""
        wait_until(lambda: self.sound.can_hear and self.fed)
        self.card.play(np.tile(TONE, 60), wait=False)
        return wait_until(lambda: has_the_tone(np.concatenate([x for x, _ in self.fed[-20:]])))

    def is_heard(self):
        with self.card.record("room") as speaker:
            self.narrate("Pens down.")
            return wait_until(lambda: len(speaker.loud_at) > 20)
