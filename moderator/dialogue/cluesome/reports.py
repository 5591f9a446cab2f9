"""What the moderator announces in Cluesome: results, standings and the ledger."""

from itertools import groupby

from moderator.dialogue.script import Script
from moderator.dialogue.step import Line
from moderator.games.cluesome import moves
from moderator.games.cluesome.card import Card
from moderator.games.cluesome.scoring import Entry, ledger, result
from moderator.games.cluesome.state import THIN_UP_TO
from moderator.games.cluesome.view import View
from moderator.games.moves import Join, Move


class Reports(Script[View]):
    game = "cluesome"

    def news(self, move: Move, before: View, after: View) -> list[Line]:
        lines = [self._about(move, before, after)]
        if before.phase == "writing" and after.phase == "calling":
            lines.append(Line(self.say("pens_down")))
        if before.cards and before.card.ending is None:
            if before.typed_card and after.card.answer and not before.card.answer:
                lines.append(Line(self.say("answer_is", text=after.card.answer)))
            if after.card.ending:
                lines.append(Line(self._result(after)))
        return [line for line in lines if line]

    def _about(self, move: Move, before: View, after: View) -> Line | None:
        names = after.seating.names
        match move:
            case moves.WriteCards(seat) if seat not in before.have_written:
                return Line(self.say("has_written", name=names[seat]), aloud=False)
            case Join() if after.phase == "cards" and len(names) > len(before.seating.names):
                return Line(self.say("only_guesses", name=names[-1]))
            case moves.ChooseCard(author):
                return Line(self.say("sit_out", author=names[author], cluer=names[after.cluer]))
            case moves.CallGuess(seat=seat) | moves.FixGuess(seat=seat):
                return Line(self._guess(after, seat), aloud=isinstance(move, moves.FixGuess))
            case moves.CorrectGuess(seat=seat):
                return Line(self._guess(after, seat))
            case moves.CorrectAnswer():
                return Line(self.say("answer_is", text=after.card.answer))
            case moves.GiveVerdict(somebody_right=False):
                return Line(self.say("nobody_right", name=names[after.cluer]))
            case moves.RuleOut():
                return Line(self.say("ruled_out"))
            case moves.AddLap():
                return Line(self.say("lap", number=after.lap))
        return None

    def _guess(self, view: View, seat: int) -> str:
        guess = view.clue.guess_of(seat)
        text = self.or_pass(guess.text if guess else None)
        return self.say("guess", name=view.seating.names[seat], text=text)

    def _result(self, view: View) -> str:
        card, outcome = view.card, str(result(view.card, view.setup.half_succeeds))
        if outcome == "given_up" and card.answer:
            outcome = "given_up_typed"
        return self.say(
            f"results.{outcome}",
            cluer=view.seating.names[card.cluer],
            names=self.names(view, card.right),
            right=len(card.right),
            guessers=len(card.clues[-1].guessers) if card.clues else 0,
            answer=card.answer,
            total=self._number(view.scores[card.cluer]),
        )

    def house_rules(self, view: View) -> str:
        setup = view.setup
        return self.language.paragraph(
            self.say("house.half_succeeds" if setup.half_succeeds else "house.half_fails"),
            self.say("house.timer", count=setup.writing_seconds),
            self.say("house.thin") if len(setup.players) <= THIN_UP_TO else "",
        )

    def scores(self, view: View) -> str:
        ranked = sorted(range(len(view.scores)), key=lambda seat: -view.scores[seat])
        return self.language.paragraph(
            *(
                self.say("standing", names=self.names(view, seats), total=self._number(total))
                for total, seats in groupby(ranked, view.scores.__getitem__)
            )
        )

    def standings(self, view: View) -> str:
        return self.language.paragraph(self.say("final"), self.scores(view), self.winners(view))

    def winners(self, view: View) -> str:
        return self.say("wins", names=self.names(view, view.leaders), count=len(view.leaders))

    def why(self, view: View, seat: int | None) -> list[str] | None:
        if seat is None:
            return None
        entries = [self.entry(view, each) for each in ledger(view.cards) if each.seat == seat]
        total = self._number(view.scores[seat])
        return [*entries, self.say("ledger.total", name=view.seating.names[seat], total=total)]

    def entry(self, view: View, entry: Entry) -> str:
        card = self._card(view, entry.card)
        return self.say(f"ledger.{entry.reason}", count=abs(entry.points), card=card)

    def _card(self, view: View, card: Card) -> str:
        return card.answer or self.say("ledger.card", author=view.seating.names[card.author])

    def _number(self, points: int) -> str:
        # Voices read a hyphen as a pause.
        return self.say("minus", number=-points) if points < 0 else str(points)
