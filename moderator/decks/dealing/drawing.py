"""Dealing targets so that none comes back, from game to game, until its deck is used up."""

import contextlib
import json
import random
import threading
from collections.abc import Collection, Iterable
from pathlib import Path

from moderator.decks.dealing.deck import Deck
from moderator.games.duplicates.target import Target
from moderator.games.text import written_form
from moderator.paths import home, write_privately

FORMAT = 1
# Words remembered for each language: enough to go through the longest list.
_REMEMBERED = 50_000

_writing = threading.Lock()


def draw(deck: Deck, count: int, rng: random.Random | None = None) -> tuple[Target, ...]:
    """At most `count` different targets, the unused ones first. Nothing is marked as dealt."""
    targets = deck.dealable()
    dealt = [word for word in (_history() or {}).get(deck.language, []) if word in targets]
    used = _used_since_last_shuffle(dealt, targets)
    # A deck that has just been used up does not start again with what was played last.
    recent = set(dealt[::-1][: len(targets) // 2])
    words = list(targets)
    (rng or random.SystemRandom()).shuffle(words)
    words.sort(key=lambda word: (word in used, word in recent))
    return tuple(targets[word] for word in words[: max(count, 0)])


def mark_dealt(language: str, word: str) -> None:
    mark_all_dealt(language, [word])


def mark_all_dealt(language: str, words: Iterable[str]) -> None:
    """Never fails: a target that comes back early is better than a game that stops."""
    with _writing:
        history = _history()
        if history is None:
            return
        dealt = history.get(language, [])
        for word in map(written_form, words):
            if word not in dealt[-1:]:
                dealt.append(word)
        stored = {"format": FORMAT, "dealt": history | {language: dealt[-_REMEMBERED:]}}
        with contextlib.suppress(OSError):
            write_privately(_file(), json.dumps(stored) + "\n")


def _used_since_last_shuffle(dealt: Iterable[str], deck: Collection[str]) -> set[str]:
    used: set[str] = set()
    for word in dealt:
        used.add(word)
        if len(used) == len(deck):
            used.clear()
    return used


def _file() -> Path:
    return home() / "dealt.json"


def _history() -> dict[str, list[str]] | None:
    """Each language's words, oldest first. None for a newer version's file, which is left alone."""
    try:
        stored = json.loads(_file().read_bytes())
        if stored["format"] != FORMAT:
            return None
        return {
            language: [word for word in words if isinstance(word, str)]
            for language, words in stored["dealt"].items()
        }
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return {}
