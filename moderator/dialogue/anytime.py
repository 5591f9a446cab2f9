"""Commands that work at any moment of either game, and change nothing about the conversation."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Generic

from moderator.dialogue.asides import question, whose
from moderator.dialogue.commands import Command, phrasebook
from moderator.dialogue.script import Script, View
from moderator.dialogue.step import Handler, Line, Outcome
from moderator.games.moves import Join, Leave
from moderator.games.text import written_form
from moderator.language import Language
from moderator.words.names import closest_name


class Anytime(Generic[View]):
    def __init__(self, script: Script[View], view: View) -> None:
        self._script, self._view, self._language = script, view, script.language

    def commands(self) -> dict[str, Handler]:
        script, view = self._script, self._view
        return {
            "scores": lambda _: Line(script.scores(view)),
            "why": self._why,
            "seats": lambda _: Line(self.seats()),
            "rules": lambda _: Line(self.rules("short")),
            "full rules": lambda _: Line(self.rules("full")),
            "join": self._join,
            "leave": self._leave,
        }

    def rules(self, length: str) -> str:
        rules = self._script.say(f"rules.{length}")
        return self._language.paragraph(rules, self._script.house_rules(self._view))

    def seats(self) -> str:
        seating = self._view.seating
        return self._language.paragraph(
            *(
                self._language.say("table.seat", number=seat + 1, name=seating.names[seat])
                for seat in seating.present
            )
        )

    def _why(self, command: Command) -> Outcome:
        lines = self._script.why(self._view, command.seat)
        return whose(self._why) if lines is None else Line("\n".join(lines))

    def _join(self, command: Command) -> Outcome:
        if not command.text:
            return Line(self._language.say("table.join_whom"))
        if command.transcript is None:
            return Join(command.text)
        name = command.text.title()
        return question("table.steps.join", Join(name), name=name)

    def _leave(self, command: Command) -> Outcome:
        if command.seat is None:
            return whose(self._leave)
        name = self._view.seating.names[command.seat]
        return question("table.steps.leave", Leave(command.seat), name=name)


def with_seat(command: Command, names: Sequence[str], language: Language) -> Command:
    """Finds the player in a command whose name came as free words: "fix Siobhan"."""
    if command.seat is not None:
        return command if 0 <= command.seat < len(names) else replace(command, seat=None, text=None)
    if not command.text or command.name not in ("fix", "why", "card"):
        return command
    if command.transcript is None:
        # Typed, it may go on to give the new text: "fix Bo flour".
        book, words = phrasebook(language, tuple(names)), command.text.split()
        for length in range(min(len(words), 6), 0, -1):
            named = book.typed(" ".join(words[:length]), replies=["card"])
            if named and named.seat is not None:
                return Command(command.name, named.seat, text=" ".join(words[length:]) or None)
        return Command(command.name, _typed_seat(command.text, names))
    texts = (command.text, *command.transcript.alternatives)
    return Command(command.name, closest_name([written_form(t) for t in texts], names, language))


def _typed_seat(text: str, names: Sequence[str]) -> int | None:
    """A seat's number, or the start of one name only. What is typed was not misheard."""
    start = written_form(text)
    found = [
        seat
        for seat, name in enumerate(names)
        if start == str(seat + 1) or written_form(name).startswith(start)
    ]
    return found[0] if len(found) == 1 else None
