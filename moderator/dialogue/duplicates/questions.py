"""This table's numbers and house rules, for the answers to questions about duplicate clues."""

from collections.abc import Mapping

from moderator.dialogue.engine.questions import Questions
from moderator.games.duplicates.view import View


class DuplicatesQuestions(Questions[View]):
    def facts(self) -> Mapping[str, object]:
        view, options = self._view, self._view.options
        return {
            "length": view.planned_rounds,
            "rounds_left": 0 if view.phase == "over" else view.planned_rounds - len(view.revealed),
            "one_word": options.clue_characters,
            "equivalents": int(options.equivalents),
            "same_words": int(options.table_strikes),
        }
