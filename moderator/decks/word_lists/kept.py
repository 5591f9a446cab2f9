"""Her own word lists, kept by name until she deletes them."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import msgspec

from moderator.decks.dealing.deck import Deck
from moderator.decks.word_lists.word_list import read_word_list
from moderator.games.duplicates.target import Target
from moderator.games.text import tidy, written_form
from moderator.language import language_codes, language_named
from moderator.paths import home, write_privately
from moderator.problem import Problem
from moderator.versioned import Versioned

FORMAT = 1
LONGEST_LIST_NAME = 60


class _StoredList(Versioned):
    """The cards as she saw them, so that no later reader can change them."""

    name: str
    language: str
    targets: tuple[Target, ...]
    warnings: list[tuple[str, dict[str, str | int]]]
    units: dict[str, list[str]]


def keep(deck: Deck, name: str) -> Deck:
    """In place of any list of that name."""
    if not 0 < len(name := tidy(name)) <= LONGEST_LIST_NAME:
        raise Problem("lists.kept.bad_name", most=LONGEST_LIST_NAME)
    stored = {
        "format": FORMAT,
        "name": name,
        "language": deck.language,
        "targets": deck.targets,
        "warnings": [(each.key, each.values) for each in deck.warnings],
        "units": deck.by_topic,
    }
    try:
        write_privately(_file(name), msgspec.json.encode(stored).decode() + "\n")
    except OSError as error:
        raise Problem("lists.kept.not_saved", file=_file(name), cause=error.strerror) from error
    _load.cache_clear()
    return replace(deck, name=name)


def keep_upload(file_name: str, content: bytes) -> Deck:
    """Under the file's name, with a number if other words have that name."""
    deck = read_word_list(file_name, content)
    return keep(deck, free_name(deck.name, deck.targets))


def free_name(wanted: str, targets: tuple[Target, ...] = ()) -> str:
    """One that no list has, unless it is a list of the same targets."""
    taken = {written_form(each.name) for each in kept_decks() if each.targets != targets}
    stem = tidy(wanted[: LONGEST_LIST_NAME - 5])
    names = [stem, *(f"{stem} {number + 2}" for number in range(len(taken)))]
    return next(name for name in names if written_form(name) not in taken)


def is_kept(name: str) -> bool:
    return _file(name).exists()


def kept_deck(name: str) -> Deck:
    if not is_kept(name):
        raise Problem("lists.kept.unknown", name=tidy(name)[:LONGEST_LIST_NAME])
    return _read(_file(name))


def kept_decks() -> list[Deck]:
    """By name. One that cannot be read is left out, and `unreadable` says why."""
    decks = (each for each in _everything() if isinstance(each, Deck))
    return sorted(decks, key=lambda deck: written_form(deck.name))


def unreadable() -> list[Problem]:
    return [each for each in _everything() if isinstance(each, Problem)]


def delete_list(name: str) -> None:
    try:
        _file(name).unlink(missing_ok=True)
    except OSError as error:
        raise Problem("lists.kept.not_deleted", file=_file(name), cause=error.strerror) from error


def _everything() -> list[Deck | Problem]:
    found: list[Deck | Problem] = []
    with suppress(OSError):
        for file in (home() / "lists").glob("*.json"):
            try:
                found.append(_read(file))
            except Problem as problem:
                found.append(problem)
    return found


def _read(file: Path) -> Deck:
    try:
        return _load(file, file.stat().st_mtime_ns)
    except OSError as error:
        raise Problem("lists.unreadable", file=file, cause=error.strerror) from error
    except ValueError:
        # The cause could quote a target.
        raise Problem("lists.kept.damaged", file=file) from None


@lru_cache(maxsize=256)
def _load(file: Path, _changed: int) -> Deck:
    content = file.read_bytes()
    if msgspec.json.decode(content, type=Versioned).format != FORMAT:
        raise Problem("lists.kept.newer", file=file)
    stored = msgspec.json.decode(content, type=_StoredList)
    if stored.language not in language_codes():
        raise ValueError
    told = tuple(
        Problem(key, **values) for key, values in stored.warnings if language_named().has(key)
    )
    return Deck(stored.name, stored.language, stored.targets, told, stored.units)


def _file(name: str) -> Path:
    """A list's name may hold anything, and a file's may not."""
    return home() / "lists" / f"{hashlib.sha256(written_form(name).encode()).hexdigest()[:16]}.json"
