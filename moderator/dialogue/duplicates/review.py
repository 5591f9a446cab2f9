"""After the reveal: what was really said, the removed slips, and one collision to talk over."""

from dataclasses import replace

from moderator.dialogue.duplicates.correcting import Correcting
from moderator.dialogue.duplicates.overheard import Overheard
from moderator.dialogue.duplicates.reports import DuplicatesReports
from moderator.dialogue.engine.step import Outcome, Step, does
from moderator.dialogue.understanding.proposals import Words, propose
from moderator.games.duplicates import moves
from moderator.games.duplicates.view import View
from moderator.games.text import written_form

# On paper nothing is hurried by the next card's number, so it comes when the talk dies down.
_LULL_SECONDS = 12.0


class Review:
    def __init__(self, reports: DuplicatesReports, view: View) -> None:
        self._reports, self._view, self._played = reports, view, view.revealed[-1]

    def step(self) -> Step:
        reports, view, played = self._reports, self._view, self._played
        if suggested := reports.suggestion(played):
            return Correcting(reports, view, view.number).ask(suggested, "suggestion")
        if view.held:
            return reports.then_next("held", moves.ShowClues(view.dealt), "screening")
        if played.removed_by_hand and played.read_out is None:
            return self.read_out()
        last = view.number >= view.planned_rounds
        step = reports.then_next("last_review" if last else "review", moves.NextRound())
        step = replace(step, recap=reports.review(view))
        if played.removed_by_hand is None:
            return step
        step = replace(step, on_talk=self._told_again)
        return replace(step, on_silence=moves.NextRound, patience_seconds=_LULL_SECONDS)

    def _told_again(self, words: Words) -> Outcome:
        """ "Two of us put music" replaces the cheers that were taken for slips."""
        count, recorded = self._played.removed_by_hand or 0, self._played.read_out or ()
        told = self._slips(words, count)
        is_whole = len(set(told)) < len(told) == count
        none_match = len(set(map(written_form, recorded))) == len(recorded)
        return moves.RecordSlips(self._view.dealt, tuple(told)) if is_whole and none_match else None

    def read_out(self, texts: tuple[str, ...] = ()) -> Step:
        """Nothing scores by the slips, so they need no confirmation. The review reads them back."""
        view, count = self._view, self._played.removed_by_hand or 0
        so_far = moves.RecordSlips(view.dealt, texts)

        def take(words: Words) -> Outcome:
            told = self._slips(words, count - len(texts))[:count]
            if len(texts) + len(told) >= count:
                # With too many, the first words were probably cheers.
                return moves.RecordSlips(view.dealt, (*texts, *told)[-count:])
            return self.read_out((*texts, *told)) if told else None

        return Step(
            "removed_slip",
            f"duplicates.steps.{'next_slip' if texts else 'read_out'}",
            {"number": len(texts) + 1},
            commands={"next": does((so_far, moves.NextRound()))},
            obvious="next",
            replies=("next",),
            on_words=take,
            on_talk=take,
            expects="answer",
            on_silence=lambda: so_far,
            patience_seconds=_LULL_SECONDS,
        )

    def _slips(self, words: Words, unread: int) -> list[str]:
        language, said = self._reports.language, words.transcript.text
        if words.how == "literal":
            return [said]
        exclaimed = (self._played.target.word, self._played.answer or "")
        told = Overheard(language, self._view.seating.names).slips(said, unread, exclaimed)
        if words.how == "typed" and len(told) < 2:
            told = [said]
        # A slip that is called "blank" has no text.
        proposals = (propose(Words.typed(text), language) for text in told)
        return [each.text or "" for each in proposals if each]
