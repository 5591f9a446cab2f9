"""Notes down, inside a running moderator, each line that goes to the room or the earphones."""

import json
from pathlib import Path

from moderator.speech.audio.earphones import Earphones
from moderator.speech.sound import Sound
from tests.support.sound_card import wait_until


def tap(file):
    for route, place in ((Sound, "room"), (Earphones, "earphones")):

        def say(self, text, *rest, speak=route.say, place=place):
            with Path(file).open("a") as notes:
                print(json.dumps([place, text]), file=notes)
            speak(self, text, *rest)

        route.say = say


class Ears:
    """Give `tapping` to a Terminal as its `first`."""

    def __init__(self, file):
        file.touch()
        self.tapping = f"from {__name__} import tap; tap({str(file)!r})"
        self._file, self.heard = file, 0

    @property
    def lines(self):
        return [json.loads(line) for line in self._file.read_text().split("\n")[:-1]]

    def hear(self, place, text=""):
        """Waits for the next line in that place that holds the text, and gives all of it."""

        def find():
            for number, (where, line) in list(enumerate(self.lines, 1))[self.heard :]:
                if where == place and text in line:
                    self.heard = number
                    return line
            return None

        return wait_until(find)
