"""A game of duplicate clues in a lesson's results."""

from collections.abc import Iterator, Sequence

from moderator.dialogue.duplicates.script import DuplicatesScript
from moderator.games.duplicates.view import View
from moderator.games.text import written_form
from moderator.web.classroom.report import Attempt, Report, Row


class DuplicatesReport(Report[View]):
    def attempts(self) -> Iterator[Attempt]:
        for played in self.view.revealed:
            guess = played.answer or self.language.say("pages.table.passed")
            yield Attempt(played.target, not played.correct, [guess])

    def seats_played(self) -> set[int]:
        return {seat for each in self.view.revealed for seat in (each.guesser, *dict(each.clues))}

    def columns(self) -> Sequence[str]:
        return list(self.language.data("pages.lesson.duplicates_columns"))

    def rows(self) -> Iterator[Row]:
        view, language = self.view, self.language
        comma, blank = self.comma, language.say("duplicates.a_blank")
        script = DuplicatesScript(language)
        for number, played, counts in view.history:
            slips = played.slips(view.options.clue_characters)
            removed = [] if view.awaits_host(played) else script.removed_slips(view, played)
            told = [
                (
                    slip.removed,
                    language.say(
                        "pages.lesson.removed", text=self.word(slip.text) or blank, reason=why
                    ),
                )
                for slip, why in removed
            ]
            others = [text for kind, text in told if kind != "duplicate"]
            if played.removed_by_hand and not played.read_out:
                others = [language.say("duplicates.removed", count=played.removed_by_hand)]
            shown = sorted((slip.text for slip in slips if not slip.removed), key=written_form)
            result = "right" if played.correct else "missed" if played.answer else "passed"
            yield (
                number,
                self.word(played.target.word),
                comma.join(map(self.word, shown)),
                comma.join(text for kind, text in told if kind == "duplicate"),
                language.paragraph(comma.join(others), *script.unseen_slips(view, played)),
                view.seating.names[played.guesser],
                played.answer or "",
                language.say(
                    f"pages.lesson.results.{result}" if counts else "duplicates.uncounted"
                ),
            )
