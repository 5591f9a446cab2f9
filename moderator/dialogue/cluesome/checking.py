"""After the reveal: checking the slips against the answer, and the host's confirmation."""

from dataclasses import replace

from moderator.dialogue.cluesome.answering import Answering
from moderator.dialogue.cluesome.calling import Calling
from moderator.dialogue.cluesome.near_misses import near_misses
from moderator.dialogue.cluesome.reports import CluesomeReports
from moderator.dialogue.engine.side_questions import question, told_apart, whose
from moderator.dialogue.engine.step import Handler, Line, Outcome, Step, does
from moderator.dialogue.understanding.commands import Command
from moderator.games.cluesome import moves
from moderator.games.cluesome.card import Guess
from moderator.games.cluesome.view import View
from moderator.games.moves import Proposal
from moderator.words.sounds.homophones import homophones, sound_alike
from moderator.words.spelling.aloud import spell_out


class Checking:
    def __init__(self, script: CluesomeReports, calling: Calling, view: View) -> None:
        self._script, self._calling, self._view = script, calling, view
        self._language, self._answer = script.language, view.card.answer or ""
        self._answering = Answering(script, calling, view)

    def step(self) -> Step:
        view = self._view
        mending: dict[str, Handler] = {"fix": self._fix}
        if not view.typed_card:
            mending["fix answer"] = self._answering.fix
        step = self._after_read_back() if view.setup.read_back else self._quickly()
        return replace(step, commands={**step.commands, **mending})

    def _after_read_back(self) -> Step:
        view, right = self._view, self._view.card.right
        if suggested := near_misses(view.card, self._language):
            return self._ask_host(suggested[0], "suggestion")
        return Step(
            "confirm" if right else "who",
            "cluesome.steps.checking" if right else "cluesome.steps.no_match",
            {"names": self._script.names(view, right), "count": len(right)},
            commands={"next": does(moves.ScoreCard(*view.at))},
            # The cluer said that somebody had it, so a mishearing is likelier than a void card.
            obvious="next" if right else None,
            synonyms={"confirm": "next", "no": "fix"} | ({"yes": "next"} if right else {}),
        )

    def _quickly(self) -> Step:
        view, script = self._view, self._script
        also = view.proposed.alternatives if view.proposed else ()
        # A typed guess cannot have been misheard.
        doubted = (each for each in near_misses(view.card, self._language, also) if not each.locked)
        if guess := next(doubted, None):
            return self._ask_player(guess)
        scoring = moves.ScoreCard(*view.at)
        withdrawing = {"cancel": self._answering.withdraw} if view.proposed else {}
        correction = None if view.typed_card else self._answering.correction
        if view.card.right:
            return Step(
                "confirm",
                "cluesome.steps.confirm_card",
                script.who_had(view, view.card),
                commands={"confirm": does(scoring), **withdrawing},
                obvious="confirm",
                synonyms={"yes": "confirm", "no": "fix"},
                on_talk=correction,
            )
        nobody = question("cluesome.steps.nobody_had", scoring, answer=self._answer)
        return Step(
            "who",
            "cluesome.steps.who",
            {"answer": told_apart(self._answer, None, self._language)},
            commands={
                "card": lambda named: moves.MarkGuesses(len(view.cards), named.seats),
                "nobody": does(nobody),
                **withdrawing,
            },
            synonyms={"had it": "card", "only": "card"},
            replies=("card", "had it", "only", "nobody"),
            on_talk=correction,
            seat=view.cluer,
            on_silence=lambda: Line(script.say("no_names")),
        )

    def _ask_player(self, guess: Guess) -> Step:
        """Their yes needs no wake word: it is only a proposal until the host confirms the card."""
        answer, language = self._answer, self._language
        is_unclear = sound_alike(answer, guess.text or "", language) or homophones(answer, language)
        letters = self._script.say("letters", letters=spell_out(answer, language))
        asked = self._question(
            guess, "own_slip", answer=answer, letters=letters if is_unclear else ""
        )
        name = self._view.seating.names[guess.seat]
        return replace(
            asked,
            replies=("yes", "no"),
            on_silence=lambda: Line(self._script.say("no_slip", name=name, answer=answer)),
        )

    def _ask_host(self, guess: Guess, step: str) -> Step:
        unheard = step == "suggestion" and not guess.proposal.heard
        return self._question(
            guess,
            f"{'typed_' if guess.locked else 'noted_' if unheard else ''}{step}",
            heard=self._script.or_pass(guess.text),
            answer=told_apart(self._answer, guess.text or "", self._language),
        )

    def _question(self, guess: Guess, step: str, **values: str) -> Step:
        view = self._view
        asked = question(
            f"cluesome.steps.{step}",
            moves.CorrectGuess(*view.at, guess.seat, self._answer),
            moves.KeepGuess(*view.at, guess.seat),
            "slip",
            name=view.seating.names[guess.seat],
            **values,
        )
        return replace(asked, seat=guess.seat)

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
            return self._calling.fixing(view, seat, correct).begin(command)
        # All that can matter now is whether the slip says the answer.
        return self._ask_host(guess, "slip") if view.setup.read_back else self._ask_player(guess)
