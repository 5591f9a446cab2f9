"""How far a game has come, and its score, in the same terms for every game."""

from dataclasses import dataclass

from moderator.language import Language


@dataclass(frozen=True)
class Progress:
    finished: bool
    # Rounds, or cards.
    done: int
    # The team's score, or the leaders'.
    score: int
    # Everybody who has had a seat, latecomers too.
    players: tuple[str, ...]
    # A team plays a planned number of rounds. Where each plays alone, there are leaders instead.
    planned: int | None = None
    leaders: tuple[str, ...] = ()

    def told_in(self, language: Language) -> str:
        if self.planned is not None:
            values = {"done": self.done, "count": self.planned, "score": self.score}
            return language.say("pages.games.rounds", **values)
        cards = language.say("pages.games.cards", count=self.done)
        key, names = "won" if self.finished else "ahead", language.join(self.leaders)
        leaders = language.say(f"pages.games.{key}", names=names, score=self.score)
        return language.paragraph(cards, leaders if self.done else "")
