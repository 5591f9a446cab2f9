"""The picture of how a game of Cluesome went: everybody's total after each card."""

from dataclasses import dataclass

from moderator.games.cluesome.scoring import totals
from moderator.games.cluesome.view import View

WIDTH, LEFT, RIGHT, MARGIN, LABEL_HEIGHT = 800, 44, 600, 24, 28
MOST_STEPS = 60


@dataclass(frozen=True)
class Trace:
    seat: int
    points: str
    end: float
    label: float
    # Where this player gave a Cluesome.
    stars: tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Story:
    width: int
    height: int
    left: int
    right: int
    # Each gridline's total and height.
    levels: tuple[tuple[int, float], ...]
    traces: tuple[Trace, ...]


def story(view: View) -> Story:
    seats, played = range(len(view.seating.names)), len(view.cards)
    steps = min(played, MOST_STEPS)
    counts = [step * played // steps for step in range(steps + 1)]
    history = [totals(view.cards[:count], len(seats)) for count in counts]
    low, high = min(map(min, history)), max(1, *map(max, history))
    height = max(340, LABEL_HEIGHT * len(seats) + 2 * MARGIN)

    def level(total: int) -> float:
        return round(MARGIN + (height - 2 * MARGIN) * (high - total) / (high - low), 1)

    def place(step: int, seat: int) -> tuple[float, float]:
        # Nudged apart, so that equal totals don't hide each other.
        nudge = (seat - len(seats) / 2) * min(3, 20 / len(seats))
        x = LEFT + (RIGHT - LEFT) * step / steps
        return round(x, 1), round(level(history[step][seat]) + nudge, 1)

    def stars(seat: int) -> tuple[tuple[float, float], ...]:
        cards = ((step, view.cards[count - 1]) for step, count in enumerate(counts) if count)
        return tuple(
            place(step, seat)
            for step, card in cards
            if card.cluer == seat and card.ending == "scored" and len(card.right) == 1
        )

    ranked = sorted(seats, key=lambda seat: place(steps, seat)[1])
    labels = _spread([place(steps, seat)[1] for seat in ranked], height)
    traces = [
        Trace(
            seat,
            " ".join("{},{}".format(*place(step, seat)) for step in range(steps + 1)),
            place(steps, seat)[1],
            label,
            stars(seat),
        )
        for seat, label in zip(ranked, labels, strict=True)
    ]
    gap = 1 + (high - low) // 8
    levels = tuple((total, level(total)) for total in range(low, high + 1) if total % gap == 0)
    # The leaders are drawn last, on top.
    return Story(WIDTH, height, LEFT, RIGHT, levels, tuple(reversed(traces)))


def _spread(wanted: list[float], height: int) -> list[float]:
    """As near the wanted heights as labels can be without touching."""
    placed = list(wanted)
    for at in range(1, len(placed)):
        placed[at] = max(placed[at], placed[at - 1] + LABEL_HEIGHT)
    floor: float = height - MARGIN / 2
    for at in reversed(range(len(placed))):
        placed[at] = min(placed[at], floor)
        floor = placed[at] - LABEL_HEIGHT
    return placed
