"""This table's numbers, for the answers to questions about Cluesome."""

from collections import Counter
from collections.abc import Mapping

from moderator.dialogue.engine.questions import Questions
from moderator.games.cluesome.scoring import too_many
from moderator.games.cluesome.view import View


class CluesomeQuestions(Questions[View]):
    def facts(self) -> Mapping[str, object]:
        view, script = self._view, self._script
        present, is_in_play = view.seating.present, view.cards and view.card.ending is None
        guessers = len(view.card.guessers) if is_in_play else len(present) - 2
        lowest = min(view.scores[seat] for seat in present)
        last = [seat for seat in present if view.scores[seat] == lowest]
        scored = (card for card in view.cards if card.ending == "scored")
        cluesomes = Counter(card.cluer for card in scored if len(card.right) == 1)
        most = max(cluesomes.values(), default=0)
        return {
            "cards": view.setup.hand_size,
            "guessers": guessers,
            "too_many": too_many(guessers, view.setup.half_succeeds),
            "time": view.setup.writing_seconds,
            "turns_left": view.turns_left,
            "clues_given": len(view.card.clues) if view.cards else 0,
            "last": 0 if len(last) == len(present) else len(last),
            "last_names": script.names(view, last),
            "lowest": script.say("minus", number=-lowest) if lowest < 0 else lowest,
            "most_cluesomes": most,
            "most_names": script.names(view, (s for s, n in cluesomes.items() if n == most)),
        }
