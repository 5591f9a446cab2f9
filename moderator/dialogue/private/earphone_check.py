"""Before a secret is spoken, a harmless word is. Only the listener can tell where it came out."""

import time

from moderator.language import Language

# One check covers repeating and spelling the same secret, while the player keeps at it.
IDLE_SECONDS = 20


class EarphoneCheck:
    def __init__(self) -> None:
        self._has_greeted = False
        self._moment, self._until = "", 0.0

    def greeting(self, language: Language) -> str:
        """The harmless word. Any earlier check lapses."""
        self._has_greeted, self._until = True, 0.0
        return language.say("helper.check")

    def confirm(self, moment: str) -> bool:
        """The player says that only they heard it. It counts once, and only after the word."""
        has_greeted, self._has_greeted = self._has_greeted, False
        if has_greeted:
            self._moment, self._until = moment, time.monotonic() + IDLE_SECONDS
        return has_greeted

    def renew(self, moment: str) -> bool:
        """Whether it still holds for this moment's secrets. If so, its time starts again."""
        holds = moment == self._moment and time.monotonic() < self._until
        if holds:
            self._until = time.monotonic() + IDLE_SECONDS
        return holds
