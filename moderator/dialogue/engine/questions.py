"""Questions about the rules and the state of play. The topics are in GAME-questions.toml."""

from collections.abc import Mapping
from functools import cache
from typing import Generic

from moderator.dialogue.engine.script import Script, View
from moderator.dialogue.engine.step import Line
from moderator.dialogue.understanding.commands import Command
from moderator.games.catalogue import GamePart
from moderator.language import Language
from moderator.words.phrases.topics import Topics

# The examples have it for any player, so that "Mark" or "Will" is never read as a word.
_PLAYER = " SOMEPLAYER "


class Questions(GamePart, Generic[View]):
    def __init__(self, script: Script[View], view: View) -> None:
        self._script, self._view, self._language = script, view, script.language
        self._file = f"{script.game}-questions"

    def facts(self, named: int | None = None) -> Mapping[str, object]:
        """What the answers and the spoken rules may quote. All of it is from the room's view."""
        return {}

    def answer(self, text: str, least_score: float) -> Line | Command | None:
        """A command is one that only reads. None if it knows no answer."""
        if not self._language.has(self._file):
            return None
        roster = self._script.roster(self._view)
        named = roster.seats_in(text)
        while name := roster.split_name(text)[0]:
            text = text.replace(name, _PLAYER)
        topic, score = _topics(self._language, self._file).nearest(text)
        return self.answer_to(topic, *named[:1]) if score >= least_score else None

    def answer_to(self, topic: str, named: int | None = None) -> Line | Command | None:
        facts, block = self.facts(named), self._language.data(f"{self._file}.{topic}")
        if "otherwise" in block and not facts.get(topic):
            return self.answer_to(block["otherwise"], named)
        if "command" in block:
            return Command(block["command"], named if block["command"] == "why" else None)
        if "say" not in block:
            return None
        values = {"house": self._script.house_rules(self._view), "count": facts.get(topic), **facts}
        return Line(self._language.say(f"{self._file}.{topic}.say", **values))


@cache
def _topics(language: Language, file: str) -> Topics:
    blocks = language.data(file).items()
    return Topics({n: b["asked"].replace("NAME", _PLAYER).splitlines() for n, b in blocks})
