"""The course of a game of Cluesome, step by step."""

from collections.abc import Mapping
from dataclasses import replace

from moderator.dialogue.asides import question
from moderator.dialogue.cluesome.calling import Calling
from moderator.dialogue.cluesome.reports import Reports
from moderator.dialogue.cluesome.revealing import Revealing
from moderator.dialogue.commands import Command
from moderator.dialogue.step import Handler, Line, Outcome, Step, does
from moderator.games.cluesome import moves
from moderator.games.cluesome.view import View
from moderator.games.refusal import Refusal
from moderator.language import Language

_PICKING_SECONDS = 20.0


class CluesomeScript(Reports):
    def __init__(self, language: Language) -> None:
        super().__init__(language)
        self._calling = Calling(self)

    def forget(self) -> None:
        self._calling.forget()

    def moment(self, view: View) -> str:
        card, clue = view.at
        return f"{view.lap}.{view.cluer}.{card}.{clue}.{view.phase}"

    def step(self, view: View, decoding: frozenset[int]) -> Step:
        names, setup = view.seating.names, view.setup
        cluer = {"name": names[view.cluer]}
        match view.phase:
            case "cards":
                return self._writing_cards(view)
            case "passing":
                key = "passing_some" if view.have_written else "passing"
                return self.then_next(key, moves.BeginTurns(), count=setup.hand_size)
            case "choosing":
                again = bool(view.cards) and view.card.cluer == view.cluer
                return Step(
                    f"cluesome.steps.{'choosing_again' if again else 'choosing'}",
                    cluer,
                    commands={"card": lambda command: self._choose(view, command)},
                    replies=("card",),
                    seat=view.cluer,
                    on_silence=lambda: Line(self.say("no_author", **cluer)),
                    patience_seconds=_PICKING_SECONDS,
                )
            case "clueing":
                key = "clueing_again" if view.card.clues else "clueing"
                return self.then_next(key, moves.GiveClue(), view.cluer, **cluer)
            case "writing":
                return Step(
                    "cluesome.steps.writing",
                    {"count": setup.writing_seconds},
                    commands={"next": does(moves.PensDown())},
                    obvious="next",
                    seconds=setup.writing_seconds,
                    upcoming=(
                        self.say("pens_down"),
                        *self._calling.calls(view, view.clue.guessers),
                    ),
                )
            case "calling":
                return self._calling.step(view, decoding)
            case "verdict":
                return Step(
                    "cluesome.steps.verdict",
                    cluer,
                    commands={
                        "yes": does(moves.GiveVerdict(*view.at, somebody_right=True)),
                        "no": does(moves.GiveVerdict(*view.at, somebody_right=False)),
                    },
                    replies=("yes", "no"),
                    seat=view.cluer,
                    on_silence=lambda: Line(self.say("no_verdict", **cluer)),
                )
            case "revealing":
                return Revealing(self, self._calling, view).answer_step()
            case "checking":
                return Revealing(self, self._calling, view).checking_step()
            case "over":
                commands = {"another lap": does(moves.AddLap())} if view.cards_left else {}
                key = "over" if view.cards_left else "over_for_good"
                return Step(f"cluesome.steps.{key}", commands=commands, recap=self.standings(view))

    def extras(self, view: View) -> Mapping[str, Handler]:
        extras: dict[str, Handler] = {}
        if view.phase in ("calling", "verdict"):
            extras["fix"] = lambda command: self._calling.fix(view, command)
        if view.phase in ("clueing", "writing", "calling", "verdict"):
            extras["rule out"] = does(moves.RuleOut())
        if view.phase == "clueing":
            extras["give up"] = does(question("cluesome.steps.give_up", moves.GiveUp()))
        if view.cards and view.card.ending is None:
            extras["void"] = does(moves.VoidCard())
        return extras

    def _writing_cards(self, view: View) -> Step:
        setup = view.setup
        key = "cards_on_screens" if setup.screens else "cards"
        step = self.then_next(key, moves.PassCards(), count=setup.hand_size)
        writers = (seat for seat in view.seating.present if seat < len(setup.players))
        untyped = [seat for seat in writers if seat not in view.have_written]
        if not (view.have_written and untyped):
            return step
        # Typed cards cannot be dealt twice, and somebody may still be typing.
        names = self.names(view, untyped)
        asked = question("cluesome.steps.rest_on_paper", moves.PassCards(), names=names)
        return replace(step, commands={"next": does(asked)})

    def _choose(self, view: View, command: Command) -> Outcome:
        author, names = command.seat, view.seating.names
        if author is None:
            raise Refusal("unknown_name")
        if author in view.authors or author == view.cluer or not view.holds_paper:
            return moves.ChooseCard(author)
        return question(
            "cluesome.steps.odd_author",
            moves.ChooseCard(author, insisted=True),
            cluer=names[view.cluer],
            author=names[author],
        )
