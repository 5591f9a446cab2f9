"""Commands that work at any moment of either game, and change nothing about the conversation."""

from typing import Generic

from moderator.dialogue.engine.questions import Questions
from moderator.dialogue.engine.script import Script, View
from moderator.dialogue.engine.side_questions import question, whose
from moderator.dialogue.engine.step import Handler, Line, Outcome
from moderator.dialogue.understanding.commands import Command
from moderator.games.moves import Join, Leave


class Anytime(Generic[View]):
    def __init__(self, script: Script[View], view: View) -> None:
        self._script, self._view, self._language = script, view, script.language
        self.questions = Questions.of(script.game)(script, view)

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
            "hello": lambda _: Line(self._language.say("table.hello")),
            "thanks": lambda _: Line(self._language.say("table.welcome")),
            **script.answers(view),
        }

    def rules(self, length: str) -> str:
        rules = self._script.say(f"rules.{length}", **self.questions.facts())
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
