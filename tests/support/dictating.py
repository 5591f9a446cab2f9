"""A player who speaks into a real browser's microphone, and listens to the app's voice."""

import re
from contextlib import contextmanager

import soundfile

from moderator.speech.voices.synthesiser import synthesiser
from tests.support.browser import chromium
from tests.support.sound_card import wait_until
from tests.support.voices import RATE, padded, speak

_BEFORE_SECONDS = 0.5


@contextmanager
def browser_that_hears(file):
    """Each time its microphone is opened, it plays whatever the file then holds."""
    fake = "--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={file}%noloop"
    quiet = "--mute-audio", "--autoplay-policy=no-user-gesture-required"
    with chromium(*fake, *quiet, "--ignore-certificate-errors", whole=True) as running:
        yield running


def tap_key(page, key):
    """Playwright lets a key up only when the page is free, and a busy one takes that for a hold."""
    tap = """(key) => ["keydown", "keyup"]
      .map((type) => new KeyboardEvent(type, { key, bubbles: true }))
      .forEach((event) => document.activeElement.dispatchEvent(event))"""
    page.evaluate(tap, key)


def say_into(page, file, text, press, meanwhile=lambda: None):
    """`press` starts the recording, and stops it."""
    sound = padded(speak(text), _BEFORE_SECONDS, after=0.3)
    soundfile.write(file, sound, RATE, "PCM_16")
    press()
    page.wait_for_selector("[data-recording=on]")
    meanwhile()
    page.wait_for_timeout(1000 * len(sound) / RATE)
    press()


class Earphones:
    """Every private line that the app's voice has made for a page."""

    def __init__(self, monkeypatch):
        self.lines, self._heard, render = [], 0, synthesiser.render

        def noting(text, language, speed=1.0, private=False):
            clip = render(text, language, speed, private)
            if private:
                self.lines.append(text)
            return clip

        monkeypatch.setattr(synthesiser, "render", noting)

    def hear(self, pattern):
        """Waits for the next line that fits, and gives the match."""

        def find():
            for number, line in list(enumerate(self.lines, 1))[self._heard :]:
                if found := re.search(pattern, line):
                    self._heard = number
                    return found
            return None

        return wait_until(find)
