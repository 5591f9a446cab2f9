"""A teacher's own word list, as a deck."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from moderator.decks.deck import Deck, built_in, is_foreign
from moderator.decks.headers import Headers, pattern
from moderator.decks.rows import Notes
from moderator.decks.tables import Table, items_of, read_bytes, read_tables
from moderator.decks.titles import is_heading
from moderator.games.duplicates.target import Target, fault
from moderator.games.text import tidy, written_form
from moderator.language import ENGLISH, language, language_codes
from moderator.problem import Problem

MOST_TARGETS = 20_000
MOST_EQUIVALENTS = 12
LONGEST_TARGET = 60

_HEADERS = Headers("words", main=("target", "perhaps_target"))
_BETWEEN_EQUIVALENTS = re.compile(r"[/|／｜;；，、\n]|,(?!\d{3})")
# A guess must match these too, which is seldom what the list's writer meant.
_ODD = re.compile(
    r"[/|／｜()（）\[\]:：=<>*,;，；\"“”]| [-–—] |[A-Za-z]{3} ?[\u4e00-\u9fff]|^[\W\d_]+$"
)


@dataclass(frozen=True)
class _Card:
    file: str
    line: int
    target: Target


def read_word_list_file(path: Path | str) -> Deck:
    deck = read_word_list(str(path), read_bytes(Path(path)))
    return replace(deck, name=tidy(Path(path).name))


def read_word_list(name: str, content: bytes) -> Deck:
    """Raises a Problem that names the file, line and cause. No message quotes a word."""
    name, notes = tidy(name), Notes()
    cards: dict[str, _Card] = {}
    for table in read_tables(name, content, _HEADERS, notes):
        for card in _cards(table, notes):
            word = written_form(card.target.word)
            if word in cards:
                notes.add("repeated", card.file, card.line)
                card = replace(cards[word], target=_merged(cards[word].target, card.target))
            cards[word] = card
            if len(cards) > MOST_TARGETS:
                raise Problem("lists.too_many_targets", file=name, most=MOST_TARGETS)
    if not cards:
        raise Problem("lists.no_targets", file=name)
    code = _language_of(list(cards))
    targets = tuple(_checked(card, code, notes) for card in cards.values())
    return Deck(name, code, targets, notes.warnings())


def _cards(table: Table, notes: Notes) -> Iterator[_Card]:
    target, equivalents, collisions = _columns(table, notes)
    for row, word in zip(table.rows, items_of(table, target), strict=True):
        if is_heading(row):
            notes.add("title", table.file, row.line)
            continue
        others = [part for at in equivalents for part in _parts(row.cells[at])]
        examples = [part for at in collisions for part in _parts(row.cells[at])]
        if max(map(len, [word, *others])) > LONGEST_TARGET:
            raise Problem("lists.too_long", file=table.file, line=row.line, most=LONGEST_TARGET)
        if len(others) > MOST_EQUIVALENTS:
            raise Problem(
                "lists.too_many_equivalents", file=table.file, line=row.line, most=MOST_EQUIVALENTS
            )
        if word:
            found = Target(word, tuple(others), examples[0] if examples else "")
            yield _Card(table.file, row.line, _merged(Target(word), found))
        elif others or examples:
            notes.add("no_target", table.file, row.line)


def _columns(table: Table, notes: Notes) -> tuple[int, list[int], list[int]]:
    """Where the target, the equivalents and the collision example are."""
    named = table.columns
    if named:
        targets = named.get("target") or named["perhaps_target"]
        if len(targets) > 1:
            columns = ", ".join(str(at + 1) for at in targets)
            raise Problem("lists.two_target_columns", file=table.file, columns=columns)
        return targets[0], named.get("equivalents", []), named.get("collision", [])
    width = len(table.rows[0].cells)
    widest = max(table.rows, key=lambda row: len(row.filled))
    if width > 3 or (width > 1 and table.separator == "、"):
        raise Problem("lists.too_many_columns", file=table.file, line=widest.line)
    if width > 1:
        notes.add("no_header", table.file)
    return 0, [1][: width - 1], [2][: max(width - 2, 0)]


def _parts(cell: str) -> list[str]:
    if not cell or pattern("nothing").fullmatch(cell):
        return []
    return [part for each in _BETWEEN_EQUIVALENTS.split(cell) if (part := each.strip())]


def _merged(first: Target, second: Target) -> Target:
    equivalents = {written_form(first.word): first.word}
    for each in (*first.equivalents, *second.equivalents):
        equivalents.setdefault(written_form(each), each)
    others = tuple(equivalents.values())[1 : MOST_EQUIVALENTS + 1]
    return Target(first.word, others, first.collision or second.collision)


def _language_of(words: Sequence[str]) -> str:
    """By script. Between languages that share one, by the words that their own decks have."""

    def likelihood(code: str) -> tuple[int, int, bool]:
        native = sum(not is_foreign(word, code) for word in words)
        return native, len(built_in(code).dealable().keys() & words), code == ENGLISH

    return max(language_codes(), key=likelihood)


def _checked(card: _Card, code: str, notes: Notes) -> Target:
    tongue, target = language(code), card.target
    if written_form(target.word) == written_form(tongue.data("language.rules_target")):
        notes.add("rules_target", card.file, card.line)
    elif is_foreign(target.word, code):
        notes.add("foreign", card.file, card.line, language=tongue.data("language.name"))
    elif _ODD.search(target.word):
        notes.add("odd", card.file, card.line)
    longest = tongue.data("language.clue_characters")
    example = target.collision
    if example and (len(example) > LONGEST_TARGET or fault(example, target.word, longest)):
        notes.add("bad_collision", card.file, card.line)
        return replace(target, collision="")
    return target
