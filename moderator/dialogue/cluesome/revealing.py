"""The answer: hearing it, confirming it, and checking the slips against it."""

from dataclasses import replace

from moderator.dialogue.asides import Fixing, question, told_apart, whose
from moderator.dialogue.cluesome.calling import Calling
from moderator.dialogue.cluesome.near_misses import near_misses
from moderator.dialogue.commands import Command
from moderator.dialogue.proposals import Words, offering, propose
from moderator.dialogue.script import Script
from moderator.dialogue.step import Handler, Line, Outcome, Step, does
from moderator.games.cluesome import moves
from moderator.games.cluesome.card import Guess
from moderator.games.cluesome.view import View
from moderator.games.moves import Proposal


class Revealing:
    def __init__(self, script: Script[View], calling: Calling, view: View) -> None:
        self._script, self._calling, self._view = script, calling, view
        self._language = script.language
        self._cluer = view.seating.names[view.card.cluer]

    def answer_step(self) -> Step:
        view = self._view

        def take(words: Words) -> Outcome:
            proposal = self._understand(words)
            return moves.ProposeAnswer(*view.at, proposal) if proposal else None

        if view.proposed is None or view.proposed.text is None:
            return Step(
                "cluesome.steps.answer",
                {"name": self._cluer},
                commands={"spell": does(self._fixing(Proposal(None)).ask_letters())},
                on_words=take,
                expects="answer",
                seat=view.card.cluer,
                on_silence=lambda: Line(self._script.say("no_card_text", name=self._cluer)),
            )
        fixing = self._fixing(view.proposed)

        def fix(command: Command) -> Outcome:
            if command.seat in (None, view.card.cluer):
                return fixing.begin(command)
            return Line(self._script.say("answer_first"))

        withdrawing = question("cluesome.steps.still_secret", moves.WithdrawAnswer(*view.at))
        return Step(
            "cluesome.steps.confirm_answer",
            {"text": told_apart(view.proposed.text, None, self._language)},
            commands={
                "confirm": does(moves.ConfirmAnswer(*view.at)),
                "fix answer": fix,
                "cancel": does(withdrawing),
            },
            obvious="confirm",
            synonyms={"yes": "confirm", "no": "fix answer", "fix": "fix answer"},
        )

    def checking_step(self) -> Step:
        view = self._view
        commands: dict[str, Handler] = {"fix": self._fix}
        if not view.typed_card:
            commands["fix answer"] = replace(
                self._fixing(Proposal(view.card.answer)),
                then=lambda new: moves.CorrectAnswer(*view.at, new.text or ""),
            ).begin
        if suggested := near_misses(view.card, self._language):
            asked = self._ask_about(suggested[0], "suggestion")
            return replace(asked, commands={**asked.commands, **commands})
        right = view.card.right
        return Step(
            "cluesome.steps.checking" if right else "cluesome.steps.no_match",
            {"names": self._script.names(view, right), "count": len(right)},
            commands={"next": does(moves.ScoreCard(*view.at)), **commands},
            # The cluer said that somebody had it, so a mishearing is likelier than a void card.
            obvious="next" if right else None,
            synonyms={"confirm": "next", "no": "fix"} | ({"yes": "next"} if right else {}),
        )

    def _fix(self, command: Command) -> Outcome:
        view, seat = self._view, command.seat
        if seat is None:
            return whose(self._fix)
        fixing = self._calling.fixing(
            view, seat, lambda new: moves.CorrectGuess(*view.at, seat, new.text)
        )
        guess = view.clue.guess_of(seat)
        if guess and command.text is None and seat not in view.card.right:
            # All that can matter now is whether the slip says the answer.
            return self._ask_about(guess, "slip")
        return fixing.begin(command)

    def _ask_about(self, guess: Guess, step: str) -> Step:
        view, answer = self._view, self._view.card.answer or ""
        unheard = step == "suggestion" and not guess.proposal.heard
        asked = question(
            f"cluesome.steps.{'typed_' if guess.locked else 'noted_' if unheard else ''}{step}",
            yes=moves.CorrectGuess(*view.at, guess.seat, answer),
            no=moves.KeepGuess(*view.at, guess.seat),
            name=view.seating.names[guess.seat],
            heard=self._script.or_pass(guess.text),
            answer=told_apart(answer, guess.text or "", self._language),
        )
        return replace(asked, seat=guess.seat)

    def _fixing(self, wrong: Proposal) -> Fixing:
        view = self._view
        return Fixing(
            self._language,
            view.card.cluer,
            self._cluer,
            wrong,
            self._understand,
            lambda new: moves.ProposeAnswer(*view.at, new),
        )

    def _understand(self, words: Words) -> Proposal | None:
        """A cluer cannot pass: "Nothing" is then the answer."""
        proposal, said = propose(words, self._language), words.transcript.text
        if proposal and proposal.text is None:
            return offering(said, proposal.heard, proposal.alternatives)
        return proposal
