"""Her own word lists, as she saw them when she kept them. No later reader can change them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from moderator.decks.dealing.deck import Deck, Target
from moderator.decks.word_lists.word_list import read_word_list
from moderator.games.text import tidy, written_form
from moderator.kept import LONGEST_LIST_NAME, Kept, digest
from moderator.language import language_codes, language_named
from moderator.problem import Problem


@dataclass(frozen=True)
class _StoredList:
    name: str
    language: str
    targets: tuple[Target, ...]
    warnings: list[tuple[str, dict[str, str | int]]]
    units: Mapping[str, Sequence[str]]

    def __post_init__(self) -> None:
        if self.language not in language_codes():
            raise ValueError

    def deck(self) -> Deck:
        told = (Problem(k, **values) for k, values in self.warnings if language_named().has(k))
        return Deck(self.name, self.language, self.targets, tuple(told), self.units)


WORD_LISTS = Kept("lists", _StoredList, "lists.kept", digest)


def keep(deck: Deck, name: str) -> Deck:
    warnings: list[Any] = [(each.key, each.values) for each in deck.warnings]
    stored = _StoredList(tidy(name), deck.language, deck.targets, warnings, deck.by_topic)
    WORD_LISTS.keep(stored.name, stored)
    return stored.deck()


def keep_upload(file_name: str, content: bytes, **choices: Any) -> Deck:
    """Under the file's name, with a number if other words have that name."""
    deck = read_word_list(file_name, content, **choices)
    return keep(deck, free_name(deck.name, deck.targets))


def free_name(wanted: str, targets: tuple[Target, ...] = ()) -> str:
    """One that no list has, unless it is a list of the same targets."""
    taken = {written_form(each.name) for each in kept_decks() if each.targets != targets}
    stem = tidy(wanted[: LONGEST_LIST_NAME - 5])
    names = [stem, *(f"{stem} {number + 2}" for number in range(len(taken)))]
    return next(name for name in names if written_form(name) not in taken)


def kept_deck(name: str) -> Deck:
    return WORD_LISTS.named(name).deck()


def kept_decks() -> list[Deck]:
    decks = (each.deck() for each in WORD_LISTS.everything()[0])
    return sorted(decks, key=lambda deck: written_form(deck.name))
