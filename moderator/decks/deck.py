"""A deck of targets in one language."""

from dataclasses import dataclass
from functools import cache

from moderator.games.duplicates.target import Target
from moderator.games.text import written_form
from moderator.language import language as language_named
from moderator.problem import Problem


@dataclass(frozen=True)
class Deck:
    name: str
    language: str
    targets: tuple[Target, ...]
    # What was skipped or assumed in a word list. They may quote it, so they are spoilers.
    warnings: tuple[Problem, ...] = ()

    def dealable(self) -> dict[str, Target]:
        """The targets by their written form, less the one that the spoken rules give away."""
        given_away = written_form(language_named(self.language).data("language.rules_target"))
        targets = {written_form(target.word): target for target in self.targets}
        targets.pop(given_away, None)
        return targets


@cache
def built_in(language: str) -> Deck:
    tongue = language_named(language)
    targets = tuple(
        Target(word, tuple(equivalents), collision)
        for word, collision, *equivalents in tongue.data("deck.targets")
    )
    return Deck(tongue.say("deck.name"), tongue.code, targets)
