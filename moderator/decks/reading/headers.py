"""What people call a list's columns and headings, in every language at once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from string import digits

from moderator.decks.reading.numbering import is_marked
from moderator.games.text import written_form
from moderator.language import language_codes, language_named

# For each kind of list, the roles that can hold its items, the surest first.
MAIN = {"words": ("target", "perhaps_target"), "class": ("name", "given_name", "family_name")}
_ASIDE = re.compile(r"[(（\[][^)）\]]*[)）\]]")
_LONGEST_HEADER = 80


@dataclass(frozen=True)
class Headers:
    """How another program tells `read_tables` the kind of list, and its items' roles."""

    kind: str
    main: Sequence[str]

    def roles(self, cells: Sequence[str]) -> dict[int, str]:
        unit = "group" if self.kind == "class" else "other"
        found = roles_of(cells, self.kind)
        return {at: unit if role == "unit" else role for at, role in found.items()}


def roles_of(cells: Sequence[str], kind: str) -> dict[int, str]:
    """The role of each cell that is a column's name in lists.toml."""
    return {at: role for at, cell in enumerate(cells) if (role := _role(cell, _names(kind)))}


def is_column_name(text: str) -> bool:
    return any(_role(text, _names(kind)) for kind in MAIN)


@cache
def pattern(key: str) -> re.Pattern[str]:
    """Any language's pattern at that key of lists.toml."""
    lists = (language_named(code).data(f"lists.patterns.{key}") for code in language_codes())
    return re.compile("|".join(f"(?:{part})" for each in lists for part in each), re.IGNORECASE)


@cache
def _names(kind: str) -> dict[str, str]:
    return {
        _letters(name): role
        for code in language_codes()
        for table in ("any", kind)
        for role, names in language_named(code).data(f"lists.columns.{table}").items()
        for name in names
    }


def _role(cell: str, names: dict[str, str]) -> str | None:
    if cell in ("#", "№"):
        return "number"
    if not cell or len(cell) > _LONGEST_HEADER or is_marked(cell):
        return None
    plain = _ASIDE.sub("", cell)
    if role := names.get(_letters(plain)):
        return role
    # "Synonym 2" heads a column, but "word 2" and "Player 2" are items.
    if (role := names.get(_letters(plain).rstrip(digits))) in ("equivalents", "collision"):
        return role
    # A header in two languages: "目标词 Target", "Word / 词语".
    halves = (re.sub(r"[^\x00-\x7f]", "", plain), re.sub(r"[\x00-\x7f]", "", plain))
    first, second = (names.get(_letters(half)) for half in halves)
    return first if second else None


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", written_form(text))
