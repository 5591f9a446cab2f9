"""Questions about the rules and the state of play. Topics and answers are in questions.toml."""

import re
from collections.abc import Mapping
from typing import Generic

from moderator.dialogue.engine.script import Script, View
from moderator.dialogue.engine.step import Line
from moderator.dialogue.understanding.commands import Command
from moderator.games.catalogue import GamePart
from moderator.words.phrases.templates import within

# Takes the place of a player's name, so that "Mark" or "Will" is never read as a word.
_PLAYER = "someplayer"
_KIND = re.compile(r"\$(\w+)")


class Questions(GamePart, Generic[View]):
    def __init__(self, script: Script[View], view: View) -> None:
        self._script, self._view, self._language = script, view, script.language

    def facts(self, named: int | None = None) -> Mapping[str, object]:
        """What the answers and the spoken rules may quote. All of it is from the room's view."""
        return {}

    def topic(self, text: str, least_weight: int) -> str | None:
        """The one with the heaviest cue, all of whose parts stand in the text."""
        roster, key = self._script.roster(self._view), f"questions.{self._script.game}"
        if roster.seats_in(text):
            text = f"{roster.without_names(text)}, {_PLAYER}"
        ranks: dict[str, tuple[int, int, int]] = {}
        for name, topic in (self._language.data(key) if self._language.has(key) else {}).items():
            cues = [self._found(cue, text) for cue in topic["cues"]]
            weight = max(sum(map(self._weight, cue)) for cue in cues)
            found = {stretch for cue in cues for stretch in cue.values()}
            if weight >= least_weight:
                ranks[name] = (weight, len(found), sum(map(len, found)))
        return max(ranks, key=ranks.__getitem__, default=None)

    def answer(self, text: str, least_weight: int) -> Line | Command | None:
        """A command is one that only reads. None if it knows no answer."""
        if (topic := self.topic(text, least_weight)) is None:
            return None
        named = next(iter(self._script.roster(self._view).seats_in(text)), None)
        facts, key = self.facts(named), f"questions.{self._script.game}.{topic}"
        if (other := self._language.data(key).get("otherwise")) and not facts.get(topic):
            topic, key = other, f"questions.{self._script.game}.{other}"
        if (command := self._language.data(key).get("command")) and not facts.get(topic):
            return Command(command, named if command == "why" else None)
        return Line(self._language.say(f"{key}.say", **facts, count=facts.get(topic)))

    def _found(self, cue: str, text: str) -> dict[str, range]:
        """Where each part stands. Empty unless the whole cue fits."""
        kinds, found = {**self._language.data("questions.words"), "player": _PLAYER}, {}
        for part in cue.split(" + "):
            template = _KIND.sub(lambda kind: kinds[kind[1]], part.removeprefix("!"))
            stretch = within([f"({template})"], text, self._language)
            if bool(stretch) == part.startswith("!"):
                return {}
            if stretch:
                found[part] = stretch
        return found

    def _weight(self, part: str) -> int:
        kind = _KIND.match(part)
        return 1 if kind and kind[1] in self._language.data("questions.common") else 2
