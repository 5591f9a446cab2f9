"""The finish of duplicate clues. It is the team's: no writer is named, praised or blamed."""

from collections import Counter
from itertools import groupby

from moderator.dialogue.engine.finish import Finish
from moderator.games.duplicates.round import Round
from moderator.games.duplicates.view import View
from moderator.games.progress import Progress
from moderator.games.text import written_form
from moderator.speech.cues import Cue

_FEW_CLUES = 2


class DuplicatesFinish(Finish[View]):
    def verdict(self) -> str:
        score, rounds = self._view.score, len(self._view.revealed)
        ratings = self._language.data("finish.duplicates.ratings")
        # The first rating is for no points, and the last for all of them.
        rating = ratings[score and 1 + (len(ratings) - 2) * score // rounds]
        return self._language.paragraph(self._say("score", score=score, count=rounds), rating)

    def news_of_record(self) -> str:
        best = max(self.memory.of_this_team(self.memory.others), key=_merit, default=None)
        if best is None:
            return self._say("first")
        now, then = _merit(self.memory.now), _merit(best)
        key = "best_yet" if now > then else "equals_best" if now == then else "best"
        return self._say(key, score=best.score, count=best.done)

    def records(self) -> str:
        games = self.memory.of_this_team(self.memory.games)
        together = self._language.say("finish.together", count=len(games))
        best = max(games, key=_merit, default=None)
        mark = self._say("best", score=best.score, count=best.done) if best else self._say("good")
        return self._language.paragraph(together, mark)

    def highlights(self) -> list[str]:
        view, lines = self._view, []
        won = [played for played in view.revealed if played.correct]
        if won and self._shown(hardest := min(won, key=self._shown)) <= _FEW_CLUES:
            name, count = view.seating.names[hardest.guesser], self._shown(hardest)
            lines.append(self._say("few_clues", name=name, text=hardest.target.word, count=count))
        for (_, text), count in self._collisions().most_common(1):
            lines.append(self._say("alike", text=text, count=count))
        runs = (len(list(run)) for right, run in groupby(r.correct for r in view.revealed) if right)
        if 1 < (longest := max(runs, default=0)) < len(view.revealed):
            lines.append(self._say("run", count=longest))
        whole = [r for r in view.revealed if self._shown(r) == len(r.writers) - len(r.absent)]
        if whole:
            lines.append(self._say("whole", count=len(whole)))
        shown = sum(map(self._shown, view.revealed))
        return [*lines, self._say("shown", count=shown)] if len(lines) < 2 and shown else lines

    def is_unconfirmed(self) -> bool:
        return bool(self._view.playing and self._view.playing.guess)

    def cue(self, before: View) -> Cue | None:
        return super().cue(before) or ("right" if self._view.score > before.score else None)

    def _shown(self, played: Round) -> int:
        if played.removed_by_hand is not None:
            return len(played.awaited) - played.removed_by_hand
        return sum(not slip.removed for slip in played.slips(self._view.options.clue_characters))

    def _collisions(self) -> Counter[tuple[int, str]]:
        return Counter(
            (number, written_form(slip.text))
            for number, played in enumerate(self._view.revealed)
            for slip in played.slips(self._view.options.clue_characters)
            if slip.removed == "duplicate"
            and not (played.is_unseen(slip) or self._view.awaits_host(played))
        )


def _merit(game: Progress) -> tuple[int, int]:
    return game.score, -game.done
