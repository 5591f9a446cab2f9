"""This table's numbers and house rules, for the answers to questions about duplicate clues."""

from collections.abc import Mapping

from moderator.dialogue.engine.questions import Questions
from moderator.games.duplicates.view import View


class DuplicatesQuestions(Questions[View]):
    def facts(self, named: int | None = None) -> Mapping[str, object]:
        view, options = self._view, self._view.options
        playing, names = view.playing, view.seating.names
        left = 0 if view.phase == "over" else view.planned_rounds - len(view.revealed)
        guesser = playing.guesser if playing else view.next_guesser
        # Between two rounds, the next guesser is the one after the last.
        latest = view.revealed[-1].guesser if view.revealed and not playing else guesser
        seat = latest if named is None else named
        # On paper, nobody is known to have finished.
        awaited = playing.awaited if playing and playing.any_typed else ()
        return {
            "length": view.planned_rounds,
            "rounds_left": left,
            "round": len(view.revealed) + 1,
            "guesser": left,
            "guesser_name": names[guesser],
            "name": names[seat],
            "next": int(named is not None or left > bool(playing)),
            "next_name": self._script.names(view, view.seating.left_of(seat)[:1]),
            "waiting": len(awaited) if view.phase == "writing" else 0,
            "waiting_names": self._script.names(view, awaited),
            "last_card": len(view.history),
            "last_text": view.history[-1][1].target.word if view.history else "",
            "one_word": options.clue_characters,
            "equivalents": int(options.equivalents),
            "same_words": int(options.table_strikes),
        }
