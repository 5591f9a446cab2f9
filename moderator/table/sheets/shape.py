"""Checks that JSON has a sheet's shape, and says where it doesn't."""

import difflib
from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from moderator.games.seating import MOST_SEATS, Seating
from moderator.language import Language, language

FORMAT = 1

Sheet = TypeVar("Sheet")


class BadSheet(Exception):
    """`reason` names a sentence in sheets.toml. `where` is a path such as turns[0].cluer."""

    def __init__(self, reason: str, where: str = "", /, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = {"where": where, **details}


class Part(msgspec.Struct, omit_defaults=True, kw_only=True):
    pass


def shaped(data: object, shape: type[Sheet]) -> Sheet:
    _refuse_misspelt(data, inspect.type_info(shape), "")
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise BadSheet("shape", cause=str(error).replace("$.", "")) from None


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
                raise BadSheet("misspelt", path, meant=meant[0])


def seating_of(players: Sequence[str]) -> Seating:
    return Seating.of(players, fewest=3, most=MOST_SEATS)


def seat_of(seating: Seating, name: str, where: str) -> int:
    seat = seating.seat_of(name)
    if seat is None:
        raise BadSheet("stranger", where, name=name[:50])
    return seat


def by_seat(seating: Seating, named: dict[str, Sheet], where: str) -> dict[int, Sheet]:
    seats = {seat_of(seating, name, where): value for name, value in named.items()}
    if len(seats) < len(named):
        raise BadSheet("named_twice", where)
    return seats


def language_of(name: str) -> Language:
    try:
        return language(name)
    except KeyError:
        raise BadSheet("language", name=name[:50]) from None
