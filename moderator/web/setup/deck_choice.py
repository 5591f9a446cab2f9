"""Which targets the host chose: a kept list or one of its units, or a topic and a level."""

from dataclasses import dataclass

from moderator.decks.dealing.deck import Deck, built_in, pick
from moderator.decks.word_lists.kept import kept_deck
from moderator.problem import Problem

BUILT_IN, UPLOAD = "built_in", "own"
_KEPT = "kept:"


def kept_value(name: str, unit: str = "") -> str:
    """What a form sends for a kept list. No name holds a tab."""
    return f"{_KEPT}{name}\t{unit}" if unit else f"{_KEPT}{name}"


@dataclass(frozen=True)
class DeckChoice:
    """Its fields are the forms' own."""

    deck: str = BUILT_IN
    topic: str = ""
    level: str = ""
    pinyin: str = ""

    @property
    def list_name(self) -> str:
        kept = self.deck.startswith(_KEPT)
        return self.deck.removeprefix(_KEPT).partition("\t")[0] if kept else ""

    def own_list(self) -> Deck | None:
        """None if she chose the built-in decks. A list that has gone is never replaced by them."""
        if self.deck == UPLOAD:
            raise Problem("pages.problems.no_list")
        if not self.list_name:
            return None
        return pick(kept_deck(self.list_name), self.deck.split("\t")[1:])

    def built_in(self, language: str) -> Deck:
        return pick(built_in(language), filter(None, [self.topic]), filter(None, [self.level]))
