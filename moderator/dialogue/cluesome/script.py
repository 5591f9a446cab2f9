"""The course of a game of Cluesome, step by step."""

from collections.abc import Mapping
from dataclasses import replace

from moderator.dialogue.cluesome.answering import Answering
from moderator.dialogue.cluesome.calling import Calling
from moderator.dialogue.cluesome.checking import Checking
from moderator.dialogue.cluesome.finish import CluesomeFinish
from moderator.dialogue.cluesome.mending import Mending
from moderator.dialogue.cluesome.repairs import Repairs
from moderator.dialogue.cluesome.reports import CluesomeReports
from moderator.dialogue.engine.side_questions import question
from moderator.dialogue.engine.step import Handler, Line, Outcome, Step, does
from moderator.dialogue.understanding.commands import Command
from moderator.dialogue.understanding.proposals import Words
from moderator.games.cluesome import moves
from moderator.games.cluesome.view import View
from moderator.games.refusal import Refusal

_PICKING_SECONDS = 20.0
# Time for a clue and the guesses. After it, the host has probably forgotten pens down.
_CLUE_SECONDS = 60.0
# No new clue is thought of, given and objected to in less.
_NEW_CLUE_SECONDS = 10.0


class CluesomeScript(CluesomeReports):
    def moment(self, view: View) -> str:
        card, clue = view.at
        return f"{view.lap}.{view.cluer}.{card}.{clue}.{view.phase}"

    def step(self, view: View, decoding: frozenset[int]) -> Step:
        setup = view.setup
        if not view.cards or view.card.ending:
            # The sounds are kept no longer than their card.
            self._notes = None
        if view.has_every_guess and view.phase != "calling":
            return self.then_next("all_in", moves.PensDown())
        match view.phase:
            case "cards":
                return self._writing_cards(view)
            case "passing":
                key = "passing_some" if view.have_written or setup.helped else "passing"
                step = self.then_next(key, moves.BeginTurns(), count=setup.hand_size)
                typed = self.say("no_paper_for", names=self.names(view, setup.helped))
                return replace(step, recap=typed if setup.helped else "")
            case "choosing":
                return self._choosing(view)
            case "clueing" if self.doubts_the_miss(view):
                return Answering(self, view).verdict_step(Calling(self, view).repair)
            case "clueing":
                return self._clueing(view)
            case "writing":
                step = self.then_next("writing", moves.PensDown(), count=setup.writing_seconds)
                upcoming = (self.say("pens_down"), *self.calls(view, view.clue.guessers))
                return replace(
                    step, seconds=setup.writing_seconds, may_be_timed=True, upcoming=upcoming
                )
            case "calling":
                return Calling(self, view).step(decoding)
            case "verdict":
                return Answering(self, view).verdict_step(Calling(self, view).repair)
            case "revealing":
                return Answering(self, view).answer_step()
            case "checking":
                return Checking(self, view).step()
            case "over":
                commands = {"another lap": does(moves.AddLap())} if view.cards_left else {}
                key = f"cluesome.steps.{'over' if view.cards_left else 'over_for_good'}"
                return Step("over", key, commands=commands, recap=CluesomeFinish(self, view).told())

    def extras(self, view: View) -> Mapping[str, Handler]:
        extras: dict[str, Handler] = {}
        if view.phase in ("calling", "verdict"):
            extras["fix"] = Calling(self, view).fix
            if any(not guess.locked for guess in view.clue.guesses):
                extras["call again"] = Repairs(self, view).commands()["call again"]
        if view.phase in ("clueing", "writing", "calling", "verdict"):
            extras["rule out"] = lambda command: self._rule_out(view, command)
        if view.phase == "clueing":
            extras["give up"] = does(
                question("cluesome.steps.give_up", moves.GiveUp(), None, "give_up")
            )
        if view.cards and view.card.ending is None:
            extras["void"] = does(moves.VoidCard())
        return extras

    def step_for(self, view: View, seat: int) -> Step | None:
        is_awaited = view.phase == "calling" and seat in view.clue.uncalled
        return (
            Calling(self, view).call(seat) if is_awaited and seat not in view.have_locked else None
        )

    def commands_without_buttons(self, view: View) -> Mapping[str, Handler]:
        commands = Mending(self, view).commands()
        if view.phase in ("calling", "verdict") or view.can_reopen:
            commands |= Repairs(self, view).commands()
        if view.phase == "clueing":
            commands["pens down"] = does(moves.PensDown())
        if view.phase == "verdict" and not view.setup.read_back:
            # The table has gone on to another clue, so the cluer's "no" was missed.
            missed = (moves.GiveVerdict(*view.at, somebody_right=False), moves.PensDown())
            commands["pens down"] = does(question("cluesome.steps.missed_no", missed))
        if view.phase == "calling" and view.clue.uncalled:
            commands["guess"] = Calling(self, view).guess
        elif view.phase == "calling":
            # At the read-back, "nobody" goes on to the next question and answers it.
            confirming = moves.ConfirmGuesses(*view.at)
            failing = moves.GiveVerdict(*view.at, somebody_right=False)
            commands["nobody"] = does(confirming if view.typed_card else (confirming, failing))
        return commands

    def _writing_cards(self, view: View) -> Step:
        setup = view.setup
        key = "cards_on_screens" if setup.screens else "cards"
        step = self.then_next(key, moves.PassCards(), count=setup.hand_size)
        writers = (seat for seat in view.seating.present if seat < len(setup.players))
        untyped = [seat for seat in writers if seat not in view.have_written]
        # Typed cards cannot be dealt twice, and somebody may still be typing.
        if view.cards_to_type:
            key, untyped = "deal_untyped", sorted({author for author, _ in view.cards_to_type})
        elif view.have_written and untyped and (setup.screens or not setup.helped):
            key = "rest_on_paper"
        else:
            return step
        asked = question(
            f"cluesome.steps.{key}", moves.PassCards(), names=self.names(view, untyped)
        )
        return replace(step, commands={"next": does(asked)}, recap=self._typists(view))

    def _typists(self, view: View) -> str:
        return self.language.paragraph(
            *(
                self.say("type_for", names=self.names(view, authors), name=view.seating.names[seat])
                for seat in view.setup.helped
                if (authors := sorted(a for a, holder in view.cards_to_type if holder == seat))
            )
        )

    def _choosing(self, view: View) -> Step:
        cluer = {"name": view.seating.names[view.cluer]}
        again = "_again" if view.cards and view.card.turn == view.turn else ""
        return Step(
            "author",
            f"cluesome.steps.whose_card{again}",
            cluer,
            commands={"card": lambda command: self._choose(view, command)},
            on_talk=lambda words: self._author_in(view, words),
            replies=("card",),
            seat=view.cluer,
            on_silence=lambda: Line(self.say("no_author", **cluer)),
            patience_seconds=_PICKING_SECONDS,
        )

    def _author_in(self, view: View, words: Words) -> Outcome:
        """The last clause that says whose it is. Among talk, a bare name only calls somebody."""
        book = self.book(view)
        for clause in reversed(book.clauses(words.transcript.text)):
            named = (
                None if view.seating.seat_of(clause) is not None else book.means(clause, ["card"])
            )
            if named and named.seat is not None and book.roster.seats_in(clause):
                return self._choose(view, named)
        return None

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

    def _clueing(self, view: View) -> Step:
        again, name = "_again" if view.card.clues else "", view.seating.names[view.cluer]
        reveal = Answering(self, view).after_a_miss if view.can_reopen else None
        if view.setup.writing_seconds or not view.takes_locks:
            step = self.then_next(f"clueing{again}", moves.GiveClue(), name=name)
            return replace(step, seat=view.cluer, on_talk=reveal)
        return replace(
            self.then_next(f"clue{again}", moves.PensDown(), name=name),
            seat=view.cluer,
            on_silence=lambda: Line(self.say("no_pens_down")),
            patience_seconds=_CLUE_SECONDS,
            reminders=1,
            in_help={"next": "pens down"},
            may_be_timed=True,
            on_talk=reveal,
            upcoming=self.calls(view, view.card.guessers),
        )

    def _rule_out(self, view: View, command: Command) -> Outcome:
        is_new = view.have_locked or command.waited_seconds >= _NEW_CLUE_SECONDS
        return moves.RuleOutLast() if view.can_reopen and not is_new else moves.RuleOut()
