"""A deck of targets in one language."""

import re
from dataclasses import dataclass
from functools import cache

from moderator.games.duplicates.target import Target
from moderator.games.text import written_form
from moderator.language import language as language_named
from moderator.language import language_codes
from moderator.problem import Problem


@dataclass(frozen=True)
class Deck:
    name: str
    language: str
    targets: tuple[Target, ...]
    # What was skipped or assumed in a word list. They name lines, and quote no word.
    warnings: tuple[Problem, ...] = ()

    def dealable(self) -> dict[str, Target]:
        """The targets by their written form, less any in another language and the rules' own."""
        given_away = written_form(language_named(self.language).data("language.rules_target"))
        native = (each for each in self.targets if not is_foreign(each.word, self.language))
        targets = {written_form(target.word): target for target in native}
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


def is_foreign(word: str, language: str) -> bool:
    """Whether a word is in another language's script, and not in this one's."""
    if _script(language).search(word):
        return False
    return any(_script(other).search(word) for other in language_codes())


@cache
def _script(language: str) -> re.Pattern[str]:
    return re.compile(language_named(language).data("deck.script"))
