"""The room's sound, in this process, on a virtual sound card."""

import time

from moderator.dialogue.commands import phrasebook
from moderator.language import language
from moderator.settings import Settings
from moderator.speech.events import Commanded, Finished, Notice
from moderator.speech.sound import Sound
from tests.support.sound_card import wait_until
from tests.support.voices import padded, speak

COMMANDS = phrasebook(language(), ("Ann", "Bo", "Cy")).attention()


class Room:
    def __init__(self, card, **settings):
        self.card, self.events = card, []
        self.sound = Sound(Settings(**settings), self.events.append)
        self.sound.attend(COMMANDS)

    def __enter__(self):
        self.sound.start()
        wait_until(lambda: not self.sound.loading)
        return self

    def __exit__(self, *_):
        self.sound.close()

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

    def obeys(self, phrase="scores", tries=4):
        """A busy machine drops sound, mishears and answers late, so each try is given longer.

        How often the first try works is a figure, and is measured in benchmarks/interruptions.py.
        """
        for attempt in range(tries):
            before = len(self.all(Commanded))
            self.card.play(padded(speak(f"moderator, {phrase}"), 0.1, 0.3))
            deadline = time.monotonic() + 2 ** (attempt + 1)
            while not self.all(Commanded)[before:] and time.monotonic() < deadline:
                time.sleep(0.02)
            if phrase in (heard.phrase for heard in self.all(Commanded)[before:]):
                return True
        return False

    def is_heard(self):
        with self.card.record("room") as speaker:
            self.narrate("Pens down.")
            speaker.run_on(0.2)
            return len(speaker.loud_at) > 20
