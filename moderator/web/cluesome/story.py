"""The picture of how a game of Cluesome went: everybody's total after each card."""

from moderator.games.cluesome.scoring import result, totals
from moderator.games.cluesome.view import View

MARGIN, LABEL_HEIGHT = 24, 28
MOST_STEPS = 60


class Story:
    """Of a game with at least one card. Heights are measured down from the top."""

    width, left, right = 800, 44, 600

    def __init__(self, view: View) -> None:
        self._view, self._players = view, len(view.seating.names)
        steps = min(len(view.cards), MOST_STEPS)
        self._counts = [step * len(view.cards) // steps for step in range(steps + 1)]
        self._history = [totals(view.cards[:count], self._players) for count in self._counts]
        self._low, self._high = min(map(min, self._history)), max(1, *map(max, self._history))
        self.height = max(340, LABEL_HEIGHT * self._players + 2 * MARGIN)

    @property
    def gridlines(self) -> dict[int, float]:
        """Each one's height, by its total."""
        gap, every = 1 + (self._high - self._low) // 8, range(self._low, self._high + 1)
        return {total: self._level(total) for total in every if total % gap == 0}

    def trace(self, seat: int) -> list[tuple[float, float]]:
        # Nudged apart, so that equal totals don't hide each other.
        nudge = (seat - self._players / 2) * min(3, 20 / self._players)
        across = (self.right - self.left) / (len(self._counts) - 1)
        return [
            (round(self.left + across * step, 1), round(self._level(scores[seat]) + nudge, 1))
            for step, scores in enumerate(self._history)
        ]

    def stars(self, seat: int) -> list[tuple[float, float]]:
        """Where this player gave a Cluesome."""
        cards = (self._view.cards[count - 1] for count in self._counts[1:])
        return [
            point
            for point, card in zip(self.trace(seat)[1:], cards, strict=True)
            if card.cluer == seat and result(card, self._view.setup.half_succeeds) == "cluesome"
        ]

    @property
    def labels(self) -> dict[int, float]:
        """By seat, as near each trace's end as they can be without touching. Leaders come last."""
        ends = {seat: self.trace(seat)[-1][1] for seat in range(self._players)}
        placed, ceiling, floor = {}, 0.0, self.height - MARGIN / 2
        for seat in sorted(ends, key=ends.__getitem__):
            placed[seat] = max(ends[seat], ceiling)
            ceiling = placed[seat] + LABEL_HEIGHT
        for seat in reversed(placed):
            placed[seat] = min(placed[seat], floor)
            floor = placed[seat] - LABEL_HEIGHT
        return dict(reversed(placed.items()))

    def _level(self, total: int) -> float:
        share = (self._high - total) / (self._high - self._low)
        return round(MARGIN + (self.height - 2 * MARGIN) * share, 1)
