"""`moderator score` for duplicate clues."""

from typing import Any

from moderator.cli.commands.score import Scorer
from moderator.language import Language
from moderator.table.duplicates.sheet import score


class DuplicatesScorer(Scorer):
    def score(self, sheet: object) -> dict[str, Any]:
        return score(sheet)

    def in_words(self, result: dict[str, Any], language: Language) -> list[str]:
        rounds = len(result["rounds"])
        return [language.say("terminal.team_score", score=result["score"], count=rounds)]
