"""What the host has pasted, uploaded or made between games. None of it outlives the program."""

from dataclasses import dataclass, field


@dataclass
class Drafts:
    # The name under which the last uploaded word list was kept.
    uploaded_list: str = ""
    pasted_class: str = ""
    # The start page's form for a table that plays again, by the moment at which it left off.
    next_game: dict[str, dict[str, str]] = field(default_factory=dict)
    # The latest kits' pages, by the token in their address.
    kits: dict[str, str] = field(default_factory=dict)
