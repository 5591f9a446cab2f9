"""The room's sound, in this process, on a virtual sound card."""

from moderator.dialogue.understanding.commands import phrasebook
from moderator.language import language_named
from moderator.settings import Settings
from moderator.speech.events import Addressed, Finished, Notice
from moderator.speech.sound import Sound
from tests.support.sound_card import wait_until
from tests.support.voices import padded, speak

COMMANDS = phrasebook(language_named(), ("Ann", "Bo", "Cy")).request()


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

    def says(self, words):
        self.card.play(padded(speak(words, "ljspeech"), 0.3, 0.3))

    def obeys(self, phrase="scores"):
        before = len(self.all(Addressed))
        self.says(f"Moderator, {phrase}")
        wait_until(lambda: self.all(Addressed)[before:], 15)
        return [each.transcript.text for each in self.all(Addressed)[before:]] == [phrase]

    def is_heard(self):
        with self.card.record("room") as speaker:
            self.narrate("Pens down.")
            speaker.run_on(0.2)
            return len(speaker.loud_at) > 20
