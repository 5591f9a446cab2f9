"""A teacher's own word list, as a deck."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from moderator.decks.dealing.deck import Deck, Target, fault, is_foreign, topic_key
from moderator.decks.reading.files import read_bytes, read_grids
from moderator.decks.reading.grid import HAN, LOST_LETTERS, Grid, Reading, Row, is_chinese, most
from moderator.decks.reading.headers import pattern
from moderator.decks.reading.headwords import bare_entries, first_part, has_notes, headword
from moderator.decks.reading.layout import lay_out
from moderator.decks.word_lists.word_columns import give_roles
from moderator.games.text import tidy, written_form
from moderator.language import language_codes, language_named
from moderator.problem import Problem

MOST_TARGETS, MOST_EQUIVALENTS, LONGEST_TARGET = 20_000, 12, 60

_BETWEEN_EQUIVALENTS = re.compile(r"[/|／｜;；，、\n]|,(?!\d{3})")
# A number, a date, a sign, or a whole sentence.
_NO_WORD = re.compile(rf"^[\W\d_]+$|^[=<>*\\/]|(?: \S+){{4}}|[{HAN}]{{9}}")
_EMOJI = "[\u2600-\u27bf\u2b50\U0001f000-\U0001faff][\ufe0f\u200d]*"
_PICTURE = re.compile(f"^(?:{_EMOJI} ?)+|(?: ?{_EMOJI})+$")
_Card = tuple[Target, Grid, Row]


@dataclass(frozen=True)
class Preview:
    """How a list was read. The deck may be empty."""

    deck: Deck
    grids: list[Grid]
    units: tuple[str, ...]

    def usable(self) -> Deck:
        """An empty deck is refused, with the reason that its rows were skipped."""
        if self.deck.targets:
            return self.deck
        skipped = (w for w in self.deck.warnings if w.key.endswith(("lost_letters", "too_long")))
        raise next(skipped, Problem("lists.no_targets", file=self.deck.name))


def read_word_list_file(path: Path | str, **choices: Any) -> Deck:
    deck = read_word_list(str(path), read_bytes(Path(path)), **choices)
    return replace(deck, name=tidy(Path(path).name))


def read_word_list(name: str, content: bytes | str, **choices: Any) -> Deck:
    """The choices are a `Reading`'s. A Problem names the file and the cause, and no word."""
    return preview(name, content, Reading("words", **choices)).usable()


def preview(name: str, content: bytes | str, reading: Reading) -> Preview:
    grids = read_grids(name := tidy(name), content, reading)
    for grid in lay_out(grids):
        give_roles(grid)
    known = tuple(dict.fromkeys(row.unit for grid in grids for row in grid.used if row.unit))
    wanted = {topic_key(name, "topic", known, unit) for unit in reading.units}
    cards = (card for grid in grids for card in _cards(grid, wanted))
    return Preview(_deck(name, cards, reading), grids, known)


def _cards(grid: Grid, units: set[str]) -> Iterator[_Card]:
    columns, said = grid.columns("target"), grid.reading.rows
    equivalents, collisions = grid.columns("equivalents"), grid.columns("collision")
    for row in grid.used:
        if units and row.unit not in units:
            row.left_out = "unit"
        elif said and said.get(grid.key(row)) is False:
            row.left_out = "struck"
        elif not any(map(row.cell, columns)) and not all(map(str.isdigit, row.filled)):
            grid.leave_out(row, "no_target")
    for column in columns:
        for row, word in _words(grid, column).items():
            row.words += (word,)
            others = () if row.words[1:] else tuple(_given(grid, row, equivalents))
            examples = [] if row.words[1:] else _given(grid, row, collisions)
            for at in collisions if examples[1:] else ():
                grid.dropped[row, at] = "shortened"
            yield Target(word, others, examples[0] if examples else ""), grid, row
    for row in (row for row in grid.used if not row.words):
        row.left_out = next((grid.dropped.get((row, at)) for at in columns), None) or "no_target"


def _words(grid: Grid, column: int) -> dict[Row, str]:
    """The target in each cell of a column, without its number, markup and notes."""
    rows, is_html = [r for r in grid.used if r.cell(column)], grid.declared.get("html") != "false"
    entries = bare_entries(grid.cells(column), is_html)
    noted, words = most(entries, has_notes), {}
    for row, entry in zip(rows, entries, strict=True):
        word, notes = headword(entry, noted)
        if LOST_LETTERS.search(word) or len(word) > LONGEST_TARGET:
            cause = "too_long" if len(word) > LONGEST_TARGET else "lost_letters"
            grid.leave_out(row, cause, column, most=LONGEST_TARGET)
        elif not (word := tidy(word)):
            grid.leave_out(row, "no_target", column)
        else:
            words[row] = word
            if notes:
                grid.dropped[row, column] = "shortened"
            if notes and not noted:
                grid.reading.warn("shortened", grid.file, row.line)
    _ask_about_pictures(grid, column, words)
    _ask_about_odd_words(grid, column, words, noted)
    return words


def _ask_about_pictures(grid: Grid, column: int, words: dict[Row, str]) -> None:
    """Nobody can say the picture in "🐼 panda"."""
    rows = [row for row, word in words.items() if _PICTURE.sub("", word) not in ("", word)]
    if rows and grid.ask("picture", rows, likely=len(rows) > len(words) / 2):
        for row in rows:
            words[row], grid.dropped[row, column] = _PICTURE.sub("", words[row]), "shortened"


def _ask_about_odd_words(grid: Grid, column: int, words: dict[Row, str], noted: bool) -> None:
    """What does not look like a word may hold one, as "grey/gray" does, or may be none."""
    translated = most([*words.values()], lambda word: first_part(word, " -")[1][:1] in (" ", "-"))
    between = " -" if translated else " " if noted else ""
    doubted: dict[bool, list[Row]] = {}
    for row, word in words.items():
        first, rest = first_part(word, between)
        if rest:
            # Two spellings start alike, and so do a word and its pronunciation.
            alike = first[:1] == rest.strip("/| ")[:1] or "/ " in rest
            is_variant = rest[0] in "/／｜" and (noted or is_chinese(first))
            likely = alike or is_variant or translated
            doubted.setdefault(likely, []).append(row)
    for likely, rows in doubted.items():
        is_cut = grid.ask("part", rows, likely)
        for row in rows:
            if is_cut:
                words[row] = first_part(words[row], between)[0]
                grid.dropped[row, column] = "shortened"
            # A dictionary puts a bar where a word divides, as in "ab|heben". Nobody guesses that.
            words[row] = tidy(words[row].replace("|", "")) or words[row]
    rows = [row for row, word in words.items() if _NO_WORD.search(word)]
    for row in rows if rows and grid.ask("no_word", rows, likely=False) else ():
        grid.dropped[row, column] = "not_words"
        del words[row]


def _given(grid: Grid, row: Row, columns: Sequence[int]) -> list[str]:
    """The equivalents or the collision examples in these cells."""
    found: list[str] = []
    for at in (at for at in columns if row.cell(at)):
        parts = [*filter(None, map(tidy, _BETWEEN_EQUIVALENTS.split(row.cell(at))))]
        if pattern("nothing").fullmatch(row.cell(at)):
            grid.dropped[row, at] = "blank"
        elif grid.header[1:] and any(row.cells[len(grid.header) :]):
            grid.leave_out(row, "too_many_cells", at)
        elif re.search(r"[{}<>]|^\[|://", row.cell(at)):
            grid.leave_out(row, "not_words", at)
        elif len(found + parts) > MOST_EQUIVALENTS or any(len(p) > LONGEST_TARGET for p in parts):
            grid.leave_out(row, "too_many_equivalents", at, most=MOST_EQUIVALENTS)
        else:
            found += parts
    return found


def _deck(name: str, found: Iterable[_Card], reading: Reading) -> Deck:
    cards: dict[str, _Card] = {}
    by_unit: dict[str, list[str]] = {}
    for target, grid, row in found:
        if (word := written_form(target.word)) in cards:
            reading.warn("repeated", grid.file, row.line)
        first = cards.setdefault(word, (target, grid, row))[0]
        others = {written_form(each): each for each in (*first.equivalents, *target.equivalents)}
        kept = [each for form, each in others.items() if form != word][:MOST_EQUIVALENTS]
        merged = Target(first.word, tuple(kept), first.collision or target.collision)
        cards[word] = (merged, *cards[word][1:])
        if row.unit:
            by_unit.setdefault(row.unit, []).append(first.word)
        if len(cards) > MOST_TARGETS:
            raise reading.too_many("targets", name, MOST_TARGETS)
    code = min(language_codes(), key=lambda code: sum(is_foreign(word, code) for word in cards))
    targets = tuple(_checked(*card, code) for card in cards.values())
    questions = tuple(reading.questions.values())
    return Deck(name, code, targets, reading.warnings(), by_unit, questions=questions)


def _checked(target: Target, grid: Grid, row: Row, code: str) -> Target:
    language, example, file = language_named(code), target.collision, grid.file
    if written_form(target.word) == written_form(language.data("language.rules_target")):
        grid.reading.warn("rules_target", file, row.line)
    elif is_foreign(target.word, code):
        grid.reading.warn("foreign", file, row.line, language=language.data("language.name"))
    longest = language.data("language.clue_characters")
    if example and fault(example, target.word, longest):
        column = next((at for at, role in grid.roles.items() if role == "collision"), -1)
        grid.leave_out(row, "bad_collision", column)
        return replace(target, collision="")
    return target
