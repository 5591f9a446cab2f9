"""The finish of Cluesome: who won, and what there is to remember."""

from collections import Counter
from collections.abc import Iterable

from moderator.dialogue.engine.finish import Finish
from moderator.games.cluesome.card import Card
from moderator.games.cluesome.scoring import totals
from moderator.games.cluesome.view import View
from moderator.games.text import equal
from moderator.speech.cues import Cue

# One Cluesome puts everybody else two behind, so that is no comeback.
_FAR_BEHIND = 3
# A distinction that more players share is none.
_MOST_SHARING = 2
# So many transcripts agree only if the word was really written.
_AGREEING = 3


class CluesomeFinish(Finish[View]):
    def verdict(self) -> str:
        view, total = self._view, self._script.points(max(self._view.scores))
        if len(view.leaders) == len(view.scores):
            return self._say("level", total=total)
        names = self._script.names(view, view.leaders)
        return self._say("wins", names=names, total=total, count=len(view.leaders))

    def highlights(self) -> list[str]:
        scored = _scored(self._view)
        cluesomes = [card for card in scored if len(card.right) == 1]
        lines = (
            self._most("cluesomes", (c.cluer for c in cluesomes)) if len(cluesomes) > 1 else "",
            self._comeback(),
            self._most("sharpest", (seat for card in scored for seat in card.right)),
            self._most_written(),
            self._card("quickest", min(cluesomes, key=lambda c: len(c.clues), default=None)),
            self._card("hardest", max(scored, key=lambda c: len(c.clues), default=None), 2),
        )
        return [line for line in lines if line]

    def is_unconfirmed(self) -> bool:
        return self._view.phase in ("revealing", "checking")

    def cue(self, before: View) -> Cue | None:
        view = self._view
        if len(_scored(view)) > len(_scored(before)) and view.phase != "over":
            return "rare" if len(view.card.right) == 1 else "right"
        is_pens_down = before.phase in ("clueing", "writing") and view.phase == "calling"
        return "pens down" if is_pens_down else super().cue(before)

    def _most(self, key: str, seats: Iterable[int]) -> str:
        counts = Counter(seats)
        most = max(counts.values(), default=0)
        best = sorted(seat for seat, count in counts.items() if count == most)
        if not 0 < len(best) <= _MOST_SHARING:
            return ""
        return self._say(key, names=self._script.names(self._view, best), count=most)

    def _comeback(self) -> str:
        view, (winner, *others) = self._view, self._view.leaders
        stages = (totals(view.cards[:n], len(view.scores)) for n in range(len(view.cards)))
        behind = max((max(scores) - scores[winner] for scores in stages), default=0)
        if others or behind < _FAR_BEHIND:
            return ""
        return self._say("comeback", name=view.seating.names[winner], count=behind)

    def _most_written(self) -> str:
        found = [(len(card.right), card.answer or "") for card in _scored(self._view)]
        for clue in (clue for card in _scored(self._view) for clue in card.clues):
            texts = [guess.text for guess in clue.guesses if guess.text]
            counts = ((sum(equal(text, other) for other in texts), text) for text in texts)
            found += [each for each in counts if each[0] >= _AGREEING]
        count, text = max(found, default=(0, ""))
        return self._say("written", count=count, text=text) if count > 1 else ""

    def _card(self, key: str, card: Card | None, fewest_clues: int = 1) -> str:
        if card is None or len(card.clues) < fewest_clues:
            return ""
        name = self._view.seating.names[card.cluer]
        return self._say(key, name=name, text=card.answer, count=len(card.clues))


def _scored(view: View) -> list[Card]:
    return [card for card in view.cards if card.ending == "scored" and card.right]
