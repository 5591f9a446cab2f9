"""After the reveal: what was really said, the removed slips, and one collision to talk over."""

from dataclasses import replace

from moderator.dialogue.duplicates.reports import DuplicatesReports
from moderator.dialogue.engine.side_questions import question, told_apart
from moderator.dialogue.engine.step import Back, Outcome, Step, does
from moderator.dialogue.understanding.commands import Command
from moderator.dialogue.understanding.proposals import Words, propose
from moderator.games.duplicates import moves
from moderator.games.duplicates.view import View


class Review:
    def __init__(self, reports: DuplicatesReports, view: View) -> None:
        self._reports, self._view, self._played = reports, view, view.revealed[-1]

    def step(self) -> Step:
        reports, view, played = self._reports, self._view, self._played
        if suggested := reports.suggestion(played):
            return self._ask_what_was_said(suggested, "suggestion")
        if view.held:
            return reports.then_next("held", moves.ShowClues(view.dealt), "screening")
        if played.removed_by_hand and played.read_out is None:
            return self._read_out(())
        last = view.number >= view.planned_rounds
        step = reports.then_next("last_review" if last else "review", moves.NextRound())
        return replace(step, recap=reports.review(view))

    def fix(self, command: Command) -> Outcome:
        """Asks only what was said: this is never a second attempt."""
        played = self._played
        if command.literal and command.text:
            return moves.CorrectGuess(self._view.dealt, command.text)
        if not played.correct:
            return self._ask_what_was_said(played.target.word, "said")
        return Step(
            "fix",
            "duplicates.steps.correct",
            {"name": self._view.seating.names[played.guesser]},
            commands={"cancel": does(Back())},
            on_words=self._correct,
            expects="answer",
        )

    def _correct(self, words: Words) -> Outcome:
        proposal = propose(words, self._reports.language)
        if proposal is None:
            return None
        move = moves.CorrectGuess(self._view.dealt, proposal.text)
        return question(
            "duplicates.steps.corrected", move, text=self._reports.or_pass(proposal.text)
        )

    def _ask_what_was_said(self, answer: str, step: str) -> Step:
        view, played = self._view, self._played
        return question(
            f"duplicates.steps.{step}",
            yes=moves.CorrectGuess(view.dealt, answer),
            no=moves.KeepGuess(view.dealt) if view.phase == "review" else Back(),
            kind="slip",
            name=view.seating.names[played.guesser],
            heard=played.answer,
            answer=told_apart(answer, played.answer or "", self._reports.language),
        )

    def _read_out(self, texts: tuple[str, ...]) -> Step:
        """Takes the removed slips one by one, and saves them once the host confirms them."""
        language, dealt = self._reports.language, self._view.dealt
        if len(texts) == self._played.removed_by_hand:
            blank = self._reports.say("a_blank")
            return Step(
                "confirm",
                "duplicates.steps.confirm_slips",
                {"slips": language.join(text or blank for text in texts)},
                commands={"confirm": does(moves.RecordSlips(dealt, texts)), "fix": does(Back())},
                obvious="confirm",
                synonyms={"yes": "confirm", "next": "confirm", "no": "fix"},
            )

        def take(words: Words) -> Outcome:
            proposal = propose(words, language)
            return self._read_out((*texts, proposal.text or "")) if proposal else None

        return Step(
            "removed_slip",
            f"duplicates.steps.{'next_slip' if texts else 'read_out'}",
            {"number": len(texts) + 1},
            commands={"next": does(moves.RecordSlips(dealt, ()))},
            obvious="next",
            replies=("next",),
            on_words=take,
            expects="answer",
        )
