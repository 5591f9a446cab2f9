"""`moderator score` for Cluesome: the totals, and the guesses that may have been misheard."""

from typing import Any

from moderator.cli.commands.score import Scorer
from moderator.dialogue.cluesome.witnesses import near_misses
from moderator.games.cluesome.scoring import totals
from moderator.language import Language
from moderator.table.cluesome.sheet import read


class CluesomeScorer(Scorer):
    def score(self, sheet: object) -> dict[str, Any]:
        record = read(sheet)
        names = record.seating.names
        return {
            "scores": dict(zip(names, totals(record.cards, len(names)), strict=True)),
            "near_misses": [
                {"player": names[guess.seat], "guess": guess.text, "answer": card.answer}
                for card in record.cards
                for guess in near_misses(card, record.language)
            ],
        }

    def in_words(self, result: dict[str, Any], language: Language) -> list[str]:
        ranked = sorted(result["scores"].items(), key=lambda each: -each[1])
        return [
            *(language.say("terminal.score", name=name, total=total) for name, total in ranked),
            *(language.say("terminal.near_miss", **miss) for miss in result["near_misses"]),
        ]
