"""What the host has pasted, uploaded or made between games. None of it outlives the program."""

from dataclasses import dataclass, field

from moderator.decks.deck import Deck


@dataclass
class Drafts:
    own_deck: Deck | None = None
    pasted_class: str = ""
    # The latest kits' pages, by the token in their address.
    kits: dict[str, str] = field(default_factory=dict)
