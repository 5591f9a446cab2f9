"""After the reveal: asking where the witnesses disagree, and the host's confirmation."""

from dataclasses import replace

from moderator.dialogue.cluesome import witnesses
from moderator.dialogue.cluesome.answering import Answering
from moderator.dialogue.cluesome.calling import Calling
from moderator.dialogue.cluesome.repairs import Repairs
from moderator.dialogue.cluesome.reports import CluesomeReports
from moderator.dialogue.cluesome.slips import Slips
from moderator.dialogue.engine.side_questions import question, told_apart, whose
from moderator.dialogue.engine.step import Afterwards, Handler, Line, Outcome, Step, does
from moderator.dialogue.understanding.commands import Command
from moderator.dialogue.understanding.proposals import Words
from moderator.games.cluesome import moves
from moderator.games.cluesome.view import View
from moderator.games.moves import Proposal
from moderator.words.phrases import talk
from moderator.words.suggestions import is_near_miss


class Checking:
    def __init__(self, script: CluesomeReports, view: View) -> None:
        self._script, self._view, self._notes = script, view, script.notes(view)
        self._language, self._answer = script.language, view.card.answer or ""
        self._answering, self._slips = Answering(script, view), Slips(script, view)

    def step(self) -> Step:
        view = self._view
        mending: dict[str, Handler] = {"fix": self._fix}
        if not view.typed_card:
            mending["fix answer"] = self._answering.fix
        step = self._next_question()
        return step if step.work else replace(step, commands={**step.commands, **mending})

    def _next_question(self) -> Step:
        view, notes = self._view, self._notes
        is_miscounted = notes.count not in (0, len(view.card.right))
        if (notes.irregular or is_miscounted) and notes.named is None:
            return self._who()
        has_sounds = any(each.sound for each in notes.guesses.values())
        if has_sounds and notes.weighed_for != (self._answer, notes.named):
            return Step("decoding", "cluesome.steps.decoding", work=self._weigh)
        also = view.proposed.alternatives if view.proposed else ()
        if not view.card.right and notes.named is None and notes.answer:
            # Her name for the guesser will help to tell what the answer is.
            doubted = []
        else:
            doubted = witnesses.whom_to_ask(view.card, notes, also, self._language)
        for guess in view.clue.guesses if view.setup.read_back else ():
            # A host who checks every guess may let a typing slip count.
            is_near = is_near_miss(self._answer, guess.text or "", (), self._language)
            doubted += [guess] if guess.locked and not guess.checked and is_near else []
        if doubted:
            return self._slips.ask(doubted[0])
        return self._confirmation() if view.card.right else self._who()

    def _weigh(self) -> Afterwards:
        """On another thread, so it changes nothing itself."""
        view, notes, answer = self._view, self._notes, self._answer
        named, told, proposed = notes.named, notes.answer, view.proposed
        heard = {
            guess.seat: (guess.proposal, transcript)
            for guess in view.clue.guesses
            if (transcript := notes.guesses.get(guess.seat)) and guess.text and guess.copies is None
        }
        if told and proposed:
            if named is None:
                proposed = witnesses.likeliest_answer(proposed, view.clue, named)
            elif named.isdisjoint(view.card.right):
                witnessed = [heard[seat] for seat in sorted(named) if seat in heard]
                proposed = witnesses.weighed_answer(proposed, told, witnessed, self._language)
            answer = proposed.text or answer
        weights = {
            seat: weight
            for seat, (proposal, transcript) in heard.items()
            if seat not in (*view.card.right, *(named or ()))
            for weight in witnesses.weigh(transcript, proposal, [answer])
        }

        def afterwards() -> Outcome:
            # The host may have mended the answer meanwhile.
            if notes.answer is not told:
                return None
            notes.weighed_for, notes.weights = (answer, named), weights
            if answer == self._answer and named is None and not view.card.right:
                return None
            notes.answer = None
            return (
                moves.ProposeAnswer(*view.at, proposed)
                if proposed != view.proposed and proposed
                else None
            )

        return afterwards

    def _confirmation(self) -> Step:
        view = self._view
        withdrawing = {"cancel": self._answering.withdraw} if view.proposed else {}
        unheard = (
            self._script.say("no_guess_from", name=view.seating.names[guess.seat])
            for guess in view.clue.guesses
            if guess.is_unsure and not (guess.text or guess.checked or guess.proposal.heard)
        )
        is_just_called = view.typed_card and not self._notes.repeats
        return Step(
            "confirm",
            "cluesome.steps.confirm_card",
            self._script.who_had(view, view.card),
            commands={"confirm": self._score, **withdrawing},
            recap=self._language.paragraph(*unheard),
            obvious="confirm",
            # After the read-back, this is the third thing to confirm.
            synonyms={"yes": "confirm", "no": "fix"}
            | dict.fromkeys(["next"] * view.setup.read_back, "confirm"),
            on_talk=self._objection,
            on_unclear=self._answering.left_over if is_just_called else None,
        )

    def _score(self, _: Command) -> Outcome:
        mended = Repairs(self._script, self._view).of_the_record()
        return (*mended, moves.ScoreCard(*self._view.at))

    def _objection(self, words: Words) -> Outcome:
        """ "Hey, I had it too!" doesn't say who is speaking, so the cluer is asked."""
        notes, said, verdicts = self._notes, words.transcript.text, self._answering.verdicts
        if verdicts.disputes(said, self._answer):
            notes.irregular, notes.named = True, None
            return Line("")
        verdict = verdicts.read(said)
        # "No, it was Di" names a player, unless that name was somebody's guess.
        instead = talk.correction(said, self._language) or ""
        if not verdicts.is_guessed(instead) and (seats := verdicts.read(instead).seats):
            return self._name(seats)
        if words.addressed and (verdict.yes or verdict.rest):
            return self._answering.correction(words)
        if other_answer := self._answering.told_again(words):
            return other_answer
        is_naming = verdict.yes or not verdict.rest
        if is_naming and verdict.seats.difference(self._view.card.right):
            return self._name(verdict.seats.union(() if verdict.no else self._view.card.right))
        return self._answering.correction(words)

    def _who(self) -> Step:
        view, script, right = self._view, self._script, self._view.card.right
        nobody: Handler = does(
            question("cluesome.steps.nobody_had", moves.ScoreCard(*view.at), answer=self._answer)
        )
        commands: dict[str, Handler] = {
            "card": self._marked,
            "nobody": (lambda _: self._name(frozenset())) if right else nobody,
        }
        if right and view.proposed:
            # Then what was taken for her reveal was probably somebody's guess.
            commands["nobody"] = self._answering.withdraw
        if right:
            commands["next"] = lambda _: self._name(frozenset(right))
        elif view.setup.read_back:
            commands["next"] = self._score
        if view.proposed:
            commands["cancel"] = self._answering.withdraw
        return Step(
            "who",
            f"cluesome.steps.{'who_really' if right else 'who'}",
            {
                "answer": told_apart(self._answer, None, self._language),
                "name": view.seating.names[view.cluer],
            },
            commands,
            synonyms={"had it": "card", "only": "card"}
            | dict.fromkeys(["confirm"] * bool(right), "next"),
            in_help={"card": "only"},
            replies=("nobody",),
            on_talk=self._told_who,
            seat=view.cluer,
            on_silence=lambda: Line(script.say("no_names")),
        )

    def _told_who(self, words: Words) -> Outcome:
        seats = self._answering.verdicts.read(words.transcript.text).seats
        return self._name(seats) if seats else self._answering.correction(words)

    def _name(self, seats: frozenset[int]) -> Outcome:
        view, notes = self._view, self._notes
        notes.named = seats
        notes.ask_again = {
            s for s in seats if s not in view.card.right and view.clue.called(s).checked
        }
        typed = [
            seat for seat in seats if view.clue.called(seat).locked and seat not in view.card.right
        ]
        return Line(
            self._language.paragraph(
                *(self._script.guess(view, view.clue.called(s)) for s in typed)
            )
        )

    def _marked(self, command: Command) -> Outcome:
        """The host's own word needs no second witness."""
        self._notes.named = frozenset(command.seats)
        return moves.MarkGuesses(len(self._view.cards), command.seats)

    def _fix(self, command: Command) -> Outcome:
        view, seat = self._view, command.seat
        if seat is None:
            return whose(self._fix)
        if seat == view.cluer and not view.typed_card:
            return self._answering.fix(command)

        def correct(new: Proposal) -> Outcome:
            source = None if new.same_as is None else view.clue.guess_of(new.same_as)
            return moves.CorrectGuess(*view.at, seat, source.text if source else new.text)

        guess = view.clue.called(seat)
        if command.text is not None or seat in view.card.right:
            return Calling(self._script, view).fixing(seat, correct).begin(command)
        # All that can matter now is whether the slip says the answer.
        return self._slips.ask(guess)
