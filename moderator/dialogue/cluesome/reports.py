"""What the moderator announces in Cluesome: results, standings and the ledger."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from moderator.dialogue.cluesome.notes import Notes
from moderator.dialogue.engine.script import Script
from moderator.dialogue.engine.side_questions import told_apart
from moderator.dialogue.engine.step import Handler, Line, does
from moderator.games.cluesome import moves
from moderator.games.cluesome.card import Card, Clue, Guess
from moderator.games.cluesome.scoring import Entry, ledger, result
from moderator.games.cluesome.state import THIN_UP_TO
from moderator.games.cluesome.view import View
from moderator.games.moves import Join, Move


class CluesomeReports(Script[View]):
    game = "cluesome"
    _notes: Notes | None = None

    def notes(self, view: View) -> Notes:
        """Those of the last clue. After a restart in mid-check, the cluer must name again."""
        at = (len(view.cards), len(view.card.clues))
        if self._notes is None or self._notes.at != at:
            is_spoken = view.card.clues and any(each.proposal.heard for each in view.clue.guesses)
            is_open = view.phase in ("revealing", "checking") and not view.setup.read_back
            self._notes = Notes(at, irregular=bool(is_spoken and is_open))
        return self._notes

    def doubts_the_miss(self, view: View) -> bool:
        """No guess equals a typed card, but the calling was irregular, so the cluer is asked."""
        notes = self.notes(view)
        is_open = view.can_reopen and view.typed_card and not view.setup.read_back
        return is_open and notes.irregular and notes.named != frozenset() and not view.have_locked

    def news(self, move: Move, before: View, after: View) -> list[Line]:
        lines = [self._about(move, before, after)]
        if before.phase == "writing" and after.phase == "calling":
            lines.append(Line(self.say("pens_down")))
        if before.cards and before.card.ending is None:
            lines += [] if after.setup.read_back else self._frozen(before, after)
            is_out = before.typed_card and after.card.answer and not before.card.answer
            # The check of the guesses says the answer itself.
            if is_out and after.phase != "checking":
                lines.append(Line(self.say("answer_is", text=after.card.answer)))
            if after.card.ending:
                lines.append(Line(self._result(after)))
        return [line for line in lines if line]

    def _about(self, move: Move, before: View, after: View) -> Line | None:
        names = after.seating.names
        match move:
            case moves.WriteCards(seat) if seat not in before.have_written:
                return Line(self.say("has_written", name=names[seat]), aloud=False)
            case moves.WriteCardFor(seat) if before.cards_to_type != after.cards_to_type:
                return Line(self.say("has_typed", name=names[seat]), aloud=False)
            case moves.LockGuess(seat=seat) if seat in {*after.have_locked} - {*before.have_locked}:
                return Line(self.say("has_guessed", name=names[seat]), aloud=False)
            case Join() if after.phase == "cards" and len(names) > len(before.seating.names):
                return Line(self.say("only_guesses", name=names[-1]))
            case moves.ChooseCard(author):
                return Line(self.say("sit_out", author=names[author]))
            case moves.CallGuess(seat=seat):
                return Line(self.guess(after, after.clue.called(seat)), aloud=False)
            case moves.FixGuess(seat=seat):
                return Line(self.guess(after, after.clue.called(seat)))
            case moves.CorrectGuess(seat=seat):
                is_said_next = seat in after.card.right
                return Line(self.guess(after, after.clue.called(seat)), not is_said_next)
            case moves.Reseat(guesses):
                moved = (after.clue.called(seat) for seat, words in guesses if words)
                said = self.language.paragraph(*(self.guess(after, each) for each in moved))
                is_repair = after.phase == "calling" or not any(w and w.unsure for _, w in guesses)
                return Line(
                    said or self.say("again"), aloud=is_repair and after.phase != "checking"
                )
            case moves.MendGuess(card, clue) if clue < len(after.cards[card - 1].clues):
                return Line(self.language.paragraph(self.say("mended"), self.say("earlier_clue")))
            case moves.MendGuess(card) | moves.MendAnswer(card) | moves.MarkGuesses(card):
                is_said_next = after.phase == "checking" and card == len(after.cards)
                return None if is_said_next else Line(self._changes(before, after))
            case moves.GiveVerdict(somebody_right=False):
                return Line(self.say("nobody_right"), aloud=False)
            case moves.RuleOut():
                return Line(self.say("ruled_out"))
            case moves.RuleOutLast():
                return Line(self.say("ruled_out_last"))
            case moves.AddLap():
                return Line(self.say("lap", number=after.lap))
        return None

    def _frozen(self, before: View, after: View) -> list[Line]:
        """Once all are in, the moderator calls the guesses that were typed: nobody else has."""
        was, now = (sum(clue.confirmed for clue in each.card.clues) for each in (before, after))
        if now == was:
            return []
        typed = (self.guess(after, guess) for guess in after.clue.guesses if guess.locked)
        verdict = (
            self.say("nobody")
            if after.phase == "clueing" and not self.doubts_the_miss(after)
            else ""
        )
        return [Line(self.language.paragraph(*typed)), Line(verdict)]

    def guess(self, view: View, guess: Guess) -> str:
        names, copied = view.seating.names, guess.copies
        text = self.text_of(guess)
        if copied is not None and guess.text is None and copied in view.clue.uncalled:
            text = self.say("same_as", name=names[copied])
        return self.say("guess", name=names[guess.seat], text=text)

    def text_of(self, guess: Guess) -> str:
        if guess.is_unsure:
            return self.say("unsure", text=guess.text) if guess.text else self.say("unheard")
        return self.or_pass(guess.text)

    def calls(self, view: View, seats: Sequence[int]) -> tuple[str, ...]:
        return tuple(self.say("steps.call.say", name=view.seating.names[seat]) for seat in seats)

    def read_back(self, view: View, clue: Clue) -> list[str]:
        return [self.guess(view, guess) for guess in clue.guesses]

    def asking_anyone(self, view: View) -> str:
        return self.say("steps.anyone.say", name=view.seating.names[view.cluer])

    def who_had(self, view: View, card: Card) -> dict[str, object]:
        """The values for a confirmation of the answer's text, and of every guess that scores."""
        answer = told_apart(card.answer or "", None, self.language)
        return {"answer": answer, "names": self.names(view, card.right), "count": len(card.right)}

    def _changes(self, before: View, after: View) -> str:
        names = after.seating.names
        changes = [
            self.say("now_has", name=names[seat], total=self.points(now), was=self.points(was))
            for seat, (was, now) in enumerate(zip(before.scores, after.scores, strict=True))
            if was != now
        ]
        if after.phase == "over" and after.leaders != before.leaders:
            changes.append(self.winners(after))
        return self.language.paragraph(self.say("mended"), *changes or [self.say("no_change")])

    def _result(self, view: View) -> str:
        card, outcome = view.card, str(result(view.card, view.setup.half_succeeds))
        if outcome == "given_up" and card.answer:
            outcome = "given_up_typed"
        return self.say(
            f"results.{outcome}",
            cluer=view.seating.names[card.cluer],
            total=self.points(view.scores[card.cluer]),
        )

    def answers(self, view: View) -> Mapping[str, Handler]:
        names, say = view.seating.names, self.language.say
        in_play = bool(view.cards) and view.card.ending is None
        answers = [card.answer for card in view.cards if card.answer]
        lines = {
            "sitting out": self.say("out", names=self.names(view, (view.cluer, view.card.author)))
            if in_play
            else say("table.nobody_out"),
            "last answer": self.say("answer_was", text=answers[-1])
            if answers and not (in_play and view.card.answer is None)
            else say("table.secret"),
            "the clue": self.say("ask_cluer", name=names[view.cluer]),
        }
        if view.phase not in ("cards", "passing", "over"):
            caller = self.step(view, frozenset()).seat if view.phase == "calling" else None
            asked = "" if caller is None else self.say("no_answer", name=names[caller])
            lines["turn"] = self.language.paragraph(self.say("turn", name=names[view.cluer]), asked)
        commands = {name: does(Line(text)) for name, text in lines.items()}
        return commands | dict.fromkeys(("said", "guesses"), lambda c: self._said(view, c.seat))

    def _said(self, view: View, seat: int | None) -> Line:
        clues = [clue for card in view.cards for clue in card.clues if clue.guesses]
        guesses = [g for clue in clues[-1:] for g in clue.guesses if seat in (None, g.seat)]
        said = self.language.paragraph(*(self.guess(view, guess) for guess in guesses))
        if seat is None:
            return Line(said or self.language.say("table.no_guesses"))
        return Line(said or self.say("no_guess_from", name=view.seating.names[seat]))

    def totals(self, view: View) -> dict[str, int]:
        return dict(zip(view.seating.names, view.scores, strict=True))

    def house_rules(self, view: View) -> str:
        setup = view.setup
        return self.language.paragraph(
            self.say("house.half_succeeds" if setup.half_succeeds else "house.half_fails"),
            self.say("house.timer", count=setup.writing_seconds),
            self.say("house.read_back") if setup.read_back else "",
            self.say("house.thin") if len(setup.players) <= THIN_UP_TO else "",
        )

    def scores(self, view: View) -> str:
        ranked = sorted(range(len(view.scores)), key=lambda seat: -view.scores[seat])
        return self.language.paragraph(
            *(
                self.say("standing", names=self.names(view, seats), total=self.points(total))
                for total, seats in groupby(ranked, view.scores.__getitem__)
            )
        )

    def winners(self, view: View) -> str:
        return self.say("wins", names=self.names(view, view.leaders), count=len(view.leaders))

    def why(self, view: View, seat: int | None) -> list[str] | None:
        if seat is None:
            return None
        entries = [self.entry(view, each) for each in ledger(view.cards) if each.seat == seat]
        total = self.points(view.scores[seat])
        return [*entries, self.say("ledger.total", name=view.seating.names[seat], total=total)]

    def entry(self, view: View, entry: Entry) -> str:
        card = self.card_name(view, entry.card)
        return self.say(f"ledger.{entry.reason}", count=abs(entry.points), card=card)

    def card_name(self, view: View, card: Card) -> str:
        return card.answer or self.say("ledger.card", author=view.seating.names[card.author])
