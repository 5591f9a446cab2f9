"""What people call a list's columns and headings, in every language at once."""

import re
from collections.abc import Sequence
from functools import cache
from string import digits

from moderator.decks.reading.numbering import is_marked
from moderator.games.text import written_form
from moderator.language import language_codes, language_named

# For each kind of list, the roles that can hold its items, the surest first.
MAIN = {"words": ("target", "perhaps_target"), "class": ("name", "given_name", "family_name")}
_ASIDE = re.compile(r"[(（\[][^)）\]]*[)）\]]")
_LONGEST_HEADER, _MOST_COLUMNS = 80, 200


def roles_of(cells: Sequence[str], kind: str) -> dict[int, str]:
    """The role of each cell that is a column's name in lists.toml."""
    roles = (_role(cell, kind) for cell in cells[:_MOST_COLUMNS])
    return {at: role for at, role in enumerate(roles) if role}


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


def _role(cell: str, kind: str) -> str | None:
    if cell in ("#", "№"):
        return "number"
    if not cell or len(cell) > _LONGEST_HEADER or is_marked(cell) or "__" in cell:
        return None
    plain, names = _ASIDE.sub("", cell), _names(kind)
    if role := names.get(_letters(plain)):
        return role
    # "Synonym 2" heads a column, but "word 2" and "Player 2" are items.
    if (role := names.get(_letters(plain).rstrip(digits))) in ("equivalents", "collision"):
        return role
    if kind == "class" and (parts := [e for e in MAIN[kind][1:] if pattern(e).search(plain)]):
        return "name" if parts[1:] else parts[0]
    # Two names for one column: "Word / 词语", "目标词 Target".
    halves = re.split(r"/|(?<=[^ -~]) ?(?=[A-Za-z])|(?<=[a-z]) ?(?=[^ -~])", plain, maxsplit=1)
    roles = [names.get(_letters(half)) for half in halves]
    return roles[0] if all(roles) else None


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", written_form(text))
