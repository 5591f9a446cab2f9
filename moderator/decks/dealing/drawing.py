"""Dealing targets so that none comes back, from game to game, until its deck is used up."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random, SystemRandom

from moderator.decks.dealing.deck import Deck, Target
from moderator.games.text import written_form
from moderator.paths import home
from moderator.problem import Problem
from moderator.versioned import read_stored, write_stored

_FILE = "dealt.json"
# Words remembered for each language: enough to go through the longest list.
_REMEMBERED = 50_000

_writing = threading.Lock()


@dataclass(frozen=True)
class _History:
    # Each language's words, oldest first.
    dealt: dict[str, list[str]]


def draw(deck: Deck, count: int, rng: Random | None = None) -> tuple[Target, ...]:
    """At most `count` different targets, the unused ones first. Nothing is marked as dealt."""
    targets = deck.dealable()
    dealt = [word for word in (_history() or {}).get(deck.language, []) if word in targets]
    used: set[str] = set()
    for word in dealt:
        used.add(word)
        if len(used) == len(targets):
            used.clear()
    # A deck that has just been used up does not start again with what was played last.
    recent = set(dealt[::-1][: len(targets) // 2])
    words = list(targets)
    (rng or SystemRandom()).shuffle(words)
    words.sort(key=lambda word: (word in used, word in recent))
    return tuple(targets[word] for word in words[: max(count, 0)])


def deal(
    deck: Deck, rounds: Sequence[int], spares: int, rng: Random | None = None
) -> list[tuple[Target, ...]]:
    """A hand for each table, or none if the words are too few. Spares are shared out evenly."""
    pile = list(draw(deck, sum(rounds) + spares * len(rounds), rng))
    hands = [[pile.pop(0) for _ in range(n)] for n in rounds] if len(pile) >= sum(rounds) else []
    return [(*hand, *pile[at :: len(rounds)]) for at, hand in enumerate(hands)]


def mark_dealt(language: str, *words: str) -> None:
    """Never fails: a target that comes back early is better than a game that stops."""
    with _writing, suppress(Problem):
        if (history := _history()) is None:
            return
        dealt = history.get(language, [])
        for word in map(written_form, words):
            if word not in dealt[-1:]:
                dealt.append(word)
        history[language] = dealt[-_REMEMBERED:]
        write_stored(home() / _FILE, _History(history), "lists.kept")


def _history() -> dict[str, list[str]] | None:
    """None for a newer version's file, which is left alone. A damaged one starts afresh."""
    try:
        return read_stored(home() / _FILE, _History, "lists.kept").dealt
    except Problem as problem:
        return None if problem.key.endswith("newer") else {}
