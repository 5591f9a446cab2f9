from moderator.games.toy.rules import SayWord

from moderator.dialogue.engine.script import Script
from moderator.dialogue.engine.step import Line, Step


class ToyScript(Script):
    game = "toy"

    def step(self, view, decoding):
        if view.phase == "over":
            return Step("over", "toy.steps.over")
        seat = len(view.scores)
        return Step(
            "answer",
            "toy.steps.saying",
            {"name": view.seating.names[seat]},
            on_words=lambda words: SayWord(seat, words.transcript.text),
            expects="answer",
            seat=seat,
        )

    def news(self, move, before, after):
        return [Line(self.say("scored", text=move.text, points=after.scores[-1]))]

    def moment(self, view):
        return str(len(view.scores))

    def totals(self, view):
        return dict(zip(view.seating.names, view.scores, strict=False))

    def scores(self, view):
        return self.language.join(f"{name} {total}" for name, total in self.totals(view).items())

    def why(self, view, seat):
        return [self.scores(view)]

    def house_rules(self, view):
        return ""

    def answers(self, view):
        return {}
