"""Questions about the rules and the state of play. Topics and answers are in questions.toml."""

from collections.abc import Mapping
from typing import Generic

from moderator.dialogue.engine.script import Script, View
from moderator.games.catalogue import GamePart
from moderator.words.phrases.templates import within


class Questions(GamePart, Generic[View]):
    def __init__(self, script: Script[View], view: View) -> None:
        self._script, self._view, self._language = script, view, script.language

    def facts(self) -> Mapping[str, object]:
        """What the answers and the spoken rules may quote. All of it is from the room's view."""
        return {}

    def topic(self, text: str, fewest_parts: int = 1) -> str | None:
        """The one with the fullest cue, all of whose parts stand in the text."""
        key, found = f"questions.{self._script.game}", []
        for name, topic in (self._language.data(key) if self._language.has(key) else {}).items():
            for cue in topic["cues"]:
                parts = [within([part], text, self._language) for part in cue.split(" + ")]
                if all(parts) and len(parts) >= fewest_parts:
                    found.append((len(parts), sum(len(part or ()) for part in parts), name))
        return max(found, key=lambda each: each[:2])[2] if found else None

    def answer(self, text: str, fewest_parts: int = 1) -> str:
        """Empty if it knows none."""
        if (topic := self.topic(text, fewest_parts)) is None:
            return ""
        facts, key = self.facts(), f"questions.{self._script.game}.{topic}.say"
        return self._language.say(key, **facts, count=facts.get(topic))
