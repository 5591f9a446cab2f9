"""Checks that JSON has a sheet's shape, and says where it doesn't."""

import difflib
import re
from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from moderator.games.refusal import require
from moderator.games.seating import MOST_SEATS, Seating
from moderator.games.text import LONGEST_TEXT, tidy
from moderator.language import Language, language_named
from moderator.problem import Problem

FORMAT = 1

Sheet = TypeVar("Sheet")

# Other programs look for these, so they are written even when they are empty.
_ALWAYS_WRITTEN = {"cards", "answer", "clues", "guesses", "equivalents", "guess"}
_WRONG_KIND = re.compile(r"Expected `(\w+)")
_MISSING = re.compile(r"missing required field `(\w+)`")


class BadSheet(Problem):
    """`reason` names a sentence in sheets.toml. `where` is a path such as turns[0].cluer."""

    def __init__(self, reason: str, where: str = "", /, **details: object) -> None:
        super().__init__(f"sheets.{reason}", where=where, **details)


class Part(msgspec.Struct, kw_only=True):
    """Any object in a sheet."""


def written(value: object) -> object:
    """As JSON, without the optional keys that say nothing."""
    if isinstance(value, list):
        return [written(each) for each in value]
    if not isinstance(value, Part):
        return value
    return {
        key: written(each)
        for key, each in msgspec.structs.asdict(value).items()
        if each or key in _ALWAYS_WRITTEN or type(each) is int
    }


def shaped(data: object, shape: type[Sheet]) -> Sheet:
    _refuse_misspelt(data, inspect.type_info(shape), "")
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        cause, _, where = str(error).partition(" - at `$")
        where = where.strip(".`").replace("[...]", "")
        if missing := _MISSING.search(cause):
            raise BadSheet("missing", f"{where}.{missing[1]}".lstrip(".")) from None
        kind = _WRONG_KIND.match(cause)
        raise BadSheet(f"should_be.{kind[1]}" if kind else "not_a_sheet", where) from None
    except UnicodeEncodeError:
        raise BadSheet("broken_text") from None


def _refuse_misspelt(data: Any, shape: inspect.Type, where: str) -> None:
    """Other programs may add keys, but a slip of the hand must not quietly change a score."""
    if isinstance(shape, inspect.ListType) and isinstance(data, list):
        for index, item in enumerate(data):
            _refuse_misspelt(item, shape.item_type, f"{where}[{index}]")
    elif isinstance(shape, inspect.StructType) and isinstance(data, dict):
        known = {field.encode_name: field.type for field in shape.fields}
        unused = [name for name in known if name not in data]
        for key, value in data.items():
            path = f"{where}.{key}".lstrip(".")
            if key in known:
                _refuse_misspelt(value, known[key], path)
            elif meant := difflib.get_close_matches(key.lower()[:50], unused, 1, 0.8):
                raise BadSheet("misspelt", tidy(path), meant=meant[0])


def seating_of(players: Sequence[str], left: Sequence[str], fewest: int, most: int) -> Seating:
    """Everybody who ever played. Those who left make room for latecomers."""
    had, counts = len(players), {"fewest": fewest, "most": most, "had": len(players)}
    require(fewest <= had <= MOST_SEATS, "player_count", **counts)
    seating = Seating.of(players, fewest, MOST_SEATS)
    gone = {seat_of(seating, name, "left") for name in left}
    require(had - len(gone) <= most, "player_count", **counts)
    return seating


def seat_of(seating: Seating, name: str, where: str) -> int:
    seat = seating.seat_of(name)
    if seat is None:
        raise BadSheet("stranger", where, name=tidy(name[:50]))
    return seat


def by_seat(seating: Seating, named: dict[str, Sheet], where: str) -> dict[int, Sheet]:
    seats = {seat_of(seating, name, where): value for name, value in named.items()}
    if len(seats) < len(named):
        raise BadSheet("named_twice", where)
    return seats


def text_of(text: str | None, where: str) -> str:
    """As the record keeps it. A blank is empty."""
    if len(text := tidy(text or "")) > LONGEST_TEXT:
        raise BadSheet("too_long", where, limit=LONGEST_TEXT)
    return text


def language_of(name: str) -> Language:
    try:
        return language_named(name)
    except KeyError:
        raise BadSheet("language", name=tidy(name[:50])) from None
