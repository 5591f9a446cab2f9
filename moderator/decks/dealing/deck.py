"""A deck of targets in one language, and picking from it by topic and level.

The rest of this package takes what it needs of the game's rules from here.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from moderator.decks.dealing.pictures import picture_card
from moderator.decks.reading.grid import Question
from moderator.games.duplicates.rules import DUPLICATES
from moderator.games.duplicates.state import USUAL_ROUNDS as USUAL_ROUNDS
from moderator.games.duplicates.target import Target as Target
from moderator.games.duplicates.target import fault as fault
from moderator.games.text import written_form
from moderator.language import language_codes, language_named
from moderator.problem import Problem

# How many players share a set of targets.
SET_SIZES = DUPLICATES.sizes
LEVELS: tuple[str, ...] = tuple(language_named().data("deck.levels"))
# A level that is drawn from the others, for children.
PICTURES = "pictures"
TOPICS: tuple[str, ...] = tuple(language_named().data("deck.topics"))


@dataclass(frozen=True)
class Deck:
    name: str
    language: str
    targets: tuple[Target, ...]
    # What was skipped or assumed in a word list. They name lines, and quote no word.
    warnings: tuple[Problem, ...] = ()
    # The targets' words under each topic, or each unit of a word list, and at each level.
    by_topic: Mapping[str, Sequence[str]] = field(default_factory=dict, hash=False)
    by_level: Mapping[str, Sequence[str]] = field(default_factory=dict, hash=False)
    # The doubts about a word list that has just been read. Keeping it settles them.
    questions: tuple[Question, ...] = ()

    def dealable(self) -> dict[str, Target]:
        """The targets by their written form, less any in another language and the rules' own."""
        given_away = written_form(language_named(self.language).data("language.rules_target"))
        native = (each for each in self.targets if not is_foreign(each.word, self.language))
        targets = {written_form(target.word): target for target in native}
        targets.pop(given_away, None)
        return targets

    def without(self, taken: Collection[str]) -> "Deck":
        """Its dealable targets, less those with these written forms."""
        return replace(self, targets=tuple(v for k, v in self.dealable().items() if k not in taken))


@cache
def built_in(code: str) -> Deck:
    language, targets = language_named(code), []
    by_topic: dict[str, list[str]] = {}
    by_level: dict[str, list[str]] = {}
    for topic in TOPICS:
        for level, cards in language.data(f"deck.cards.{topic}").items():
            for word, collision, *equivalents in cards:
                targets.append(Target(word, tuple(equivalents), collision))
                by_topic.setdefault(topic, []).append(word)
                by_level.setdefault(level, []).append(word)
    by_level[PICTURES] = [each.word for each in targets if picture_card(each.word, code).picture]
    return Deck(language.say("deck.name"), language.code, tuple(targets), (), by_topic, by_level)


def pick(deck: Deck, topics: Iterable[str] = (), levels: Iterable[str] = ()) -> Deck:
    """The cards in any of the topics and at any of the levels. Naming none means all."""
    language, targets, shown = language_named(deck.language), deck.targets, []
    for kind, groups, names in (("topic", deck.by_topic, topics), ("level", deck.by_level, levels)):
        if keys := [topic_key(deck.name, kind, list(groups), name) for name in names]:
            words = {word for key in keys for word in groups[key]}
            targets = tuple(target for target in targets if target.word in words)
            shown += [language.data(f"deck.{kind}s").get(key, key) for key in keys]
    if not shown:
        return deck
    choices = language.data("language.comma").join(shown)
    name = language.say("deck.picked", deck=deck.name, choices=choices)
    return replace(deck, name=name, targets=targets)


def for_children(deck: Deck, rounds: int = USUAL_ROUNDS) -> Deck:
    """Only the cards that have a picture."""
    kept = tuple(each for each in deck.targets if picture_card(each.word, deck.language).picture)
    if len(kept) < rounds:
        raise Problem("deck.few_pictures", deck=deck.name, had=len(kept), rounds=rounds)
    return replace(deck, targets=kept)


def topic_key(deck: str, kind: str, keys: Sequence[str], name: str) -> str:
    """A topic or level, by its key, by what any language calls it, or by a unit's number."""
    if name in keys:
        return name
    called = [language_named(code).data(f"deck.{kind}s") for code in language_codes()]
    for key in keys:
        if written_form(name) in map(written_form, [key, *(each.get(key, key) for each in called)]):
            return key
    if len(numbered := [key for key in keys if re.findall(r"\d+", key) == [name]]) == 1:
        return numbered[0]
    cause = f"deck.unknown_{kind}" if keys else f"deck.no_{kind}s"
    raise Problem(cause, deck=deck, name=name, known=", ".join(keys[:50]))


def is_foreign(word: str, language: str) -> bool:
    """Whether a word is in another language's script, and not in this one's."""
    scripts = map(_script, language_codes())
    return not _script(language).search(word) and any(each.search(word) for each in scripts)


@cache
def _script(language: str) -> re.Pattern[str]:
    return re.compile(language_named(language).data("deck.script"))
