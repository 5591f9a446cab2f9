"""What the synthetic players have on their cards and slips. The moderator never sees it."""

from dataclasses import dataclass

from moderator.language import Language


@dataclass(frozen=True)
class PlannedClue:
    # Table talk. Empty leaves it unsaid.
    text: str
    # In calling order. Empty is a pass.
    guesses: tuple[str, ...]


@dataclass(frozen=True)
class Turn:
    """A cluer who runs out of clues gives up. One who has none finds the card illegible."""

    answer: str = ""
    clues: tuple[PlannedClue, ...] = ()
    # Table talk that comes before the second guess.
    remark: str = ""


@dataclass(frozen=True)
class Plot:
    """One lap in which each player holds one card, written by the player on their right."""

    players: tuple[str, ...]
    turns: tuple[Turn, ...]

    def author(self, cluer: int) -> int:
        return (cluer - 1) % len(self.players)

    def guessers(self, cluer: int) -> list[int]:
        count = len(self.players)
        return [(cluer + step) % count for step in range(1, count - 1)]


def demo_plot(language: Language) -> Plot:
    turns = (
        Turn(
            turn["answer"],
            tuple(PlannedClue(text, tuple(guesses)) for text, *guesses in turn["clues"]),
            turn.get("remark", ""),
        )
        for turn in language.data("demo.turns")
    )
    return Plot(tuple(language.data("demo.players")), tuple(turns))
