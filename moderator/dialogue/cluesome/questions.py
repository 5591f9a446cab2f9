"""This table's numbers, for the answers to questions about Cluesome."""

from collections import Counter
from collections.abc import Mapping

from moderator.dialogue.engine.questions import Questions
from moderator.games.cluesome.scoring import too_many
from moderator.games.cluesome.view import View


class CluesomeQuestions(Questions[View]):
    def facts(self, named: int | None = None) -> Mapping[str, object]:
        view, script = self._view, self._script
        present, is_in_play = view.seating.present, view.cards and view.card.ending is None
        guessers = len(view.card.guessers) if is_in_play else len(present) - 2
        lowest = min(view.scores[seat] for seat in present)
        last = [seat for seat in present if view.scores[seat] == lowest]
        scored = (card for card in view.cards if card.ending == "scored")
        cluesomes = Counter(card.cluer for card in scored if len(card.right) == 1)
        most = max(cluesomes.values(), default=0)
        highest = max(view.scores)
        revealed = [card.answer for card in view.cards if card.ending and card.answer]
        uncalled = view.clue.uncalled if view.phase == "calling" else ()
        seat = view.cluer if named is None else named
        # While guesses are called, "after Bo" is about the calling.
        callers = view.clue.guessers if uncalled else ()
        following = (
            callers[callers.index(seat) + 1 :]
            if seat in callers[:-1]
            else [each for each in present if seat < each < len(view.setup.players)]
        )
        return {
            "cards": view.setup.hand_size,
            "guessers": guessers,
            "too_many": too_many(guessers, view.setup.half_succeeds),
            "time": view.setup.writing_seconds,
            "time_left": script.seconds_left(),
            "turns_left": view.turns_left,
            "clues_given": len(view.card.clues) if is_in_play else 0,
            "last": 0 if len(last) == len(present) else len(last),
            "last_names": script.names(view, last),
            "lowest": script.points(lowest),
            "leaders": 0 if highest == lowest else len(view.leaders),
            "leader_names": script.names(view, view.leaders),
            "highest": script.points(highest),
            "name": view.seating.names[seat],
            "score": script.points(view.scores[seat]),
            "next": len(following),
            "next_name": script.names(view, following[:1]),
            "waiting": len(uncalled),
            "waiting_names": script.names(view, uncalled),
            "whose_card": int(bool(is_in_play)),
            "author_name": view.seating.names[view.card.author] if is_in_play else "",
            "last_card": len(revealed),
            "last_text": revealed[-1] if revealed else "",
            "most_cluesomes": most,
            "most_names": script.names(view, (s for s, n in cluesomes.items() if n == most)),
        }
