"""A class list or the players' names: a person each, perhaps with a language and a group."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from moderator.decks.classes.name_columns import give_roles, language_code
from moderator.decks.reading.files import read_grids
from moderator.decks.reading.grid import HAN, LOST_LETTERS, Grid, Question, Reading, Row, most
from moderator.decks.reading.headers import pattern
from moderator.decks.reading.headings import is_heading
from moderator.decks.reading.headwords import is_everyday
from moderator.decks.reading.layout import lay_out
from moderator.decks.reading.numbering import without_marks
from moderator.games.refusal import require
from moderator.games.seating import LONGEST_NAME
from moderator.games.text import tidy, written_form
from moderator.kept import Kept, digest
from moderator.language import language_named
from moderator.problem import Problem

MOST_PUPILS = 600

# What a terminal makes of bytes in another encoding.
_BROKEN = re.compile("[\ud800-\udfff]")
_ID_OR_ADDRESS = re.compile(r"^\d{4,} | <?\S+@\S+$")
_NOTE = re.compile(r"(?<=\w)(?: [-–—:=] | ?[(（*]| \d).*")
_NOT_IN_A_NAME = re.compile(rf"[\d@:：=?？!！;；|<>#%]|(?: [a-z]+){{3}}|[{HAN}]{{6}}")
_FAMILY_NAME_FIRST = re.compile(r"([^,]+), ?(?![JS]r\b)([^,]+)(?:, ?([^,]+))?")


@dataclass(frozen=True)
class Pupil:
    name: str
    # Empty where the list does not say.
    language: str = ""
    group: str = ""


@dataclass(frozen=True)
class ClassList:
    name: str
    pupils: tuple[Pupil, ...]
    warnings: tuple[Problem, ...] = ()
    questions: tuple[Question, ...] = ()
    # The cells that were not used, by the reason.
    left_out: tuple[tuple[str, str], ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(pupil.name for pupil in self.pupils)


@dataclass(frozen=True)
class KeptClass:
    name: str
    pupils: tuple[Pupil, ...]


CLASSES = Kept("classes", KeptClass, "lists.kept", digest)


def read_class_list(name: str, content: bytes | str, **choices: Any) -> ClassList:
    """No two of its pupils have the same name."""
    read = _read(tidy(name), content, Reading("class", **choices))
    if not read.pupils:
        raise Problem("lists.no_names", file=read.name)
    return told_apart(read, read.pupils)


def read_players(text: str, name: str = "", **choices: Any) -> ClassList:
    """A name that is repeated or too long is left for the seating to refuse."""
    require(not _BROKEN.search(text), "broken_text")
    name = name or language_named().say("lists.players")
    return _read(name, text, Reading("class", are_players=True, **choices))


def names_in(text: str) -> tuple[str, ...]:
    """Some of the players, such as those who are read to. It may be only one."""
    return read_players(text, fewest=1).names


def told_apart(listed: ClassList, pupils: Iterable[Pupil]) -> ClassList:
    """The list with these pupils. A long name is cut, and one that is taken gets a number."""
    seated, warnings = dict[str, Pupil](), list(listed.warnings)
    for pupil in pupils:
        name, number = tidy(pupil.name[:LONGEST_NAME]), 1
        while written_form(name) in seated:
            name = tidy(f"{pupil.name[: LONGEST_NAME - 4]} {(number := number + 1)}")
        if name != pupil.name or LOST_LETTERS.search(name):
            key = "lists.notes.same_name" if number > 1 else "lists.notes.odd_name"
            warnings.append(Problem(key, file=listed.name, name=name, most=LONGEST_NAME))
        seated[written_form(name)] = replace(pupil, name=name)
    return replace(listed, pupils=tuple(seated.values()), warnings=tuple(warnings))


def _read(file: str, content: bytes | str, reading: Reading) -> ClassList:
    pupils: list[Pupil] = []
    for grid in lay_out(grids := read_grids(file, content, reading)):
        if fits := len(grid.used) <= 2 * MOST_PUPILS:
            give_roles(grid)
            pupils += _pupils(grid)
        if not fits or len(pupils) > MOST_PUPILS:
            raise Problem("lists.too_many_pupils", file=file, most=MOST_PUPILS)
    left_out = tuple((why, cell) for grid in grids for _, cell, why in grid.left_out())
    questions = tuple(reading.questions.values())
    return ClassList(file, tuple(pupils), reading.warnings(), questions, left_out)


def _pupils(grid: Grid) -> Iterator[Pupil]:
    names, groups = _names(grid), _groups(grid)
    shared = Counter(map(written_form, names.values()))
    column = {role: at for at, role in grid.roles.items()}
    family_at, language_at = column.get("family_name", -1), column.get("language", -1)
    for row, name in names.items():
        family, spoken = row.cell(family_at), row.cell(language_at)
        whole = re.sub("[ ,]", "", family + name.removeprefix(family))
        if re.fullmatch(f"[{HAN}]+", whole):
            name = whole
        elif found := _FAMILY_NAME_FIRST.fullmatch(name):
            name = " ".join(filter(None, found.group(2, 3, 1)))
        elif family and shared[written_form(name)] > 1:
            name += f" {family}"
        elif family:
            grid.dropped[row, family_at] = "family_name"
        if spoken and not language_code(spoken):
            grid.leave_out(row, "unknown_language", language_at)
        group = row.unit if row.unit in groups else ""
        people = pattern("between_names").split(name)
        # "Ed and Flo" ends a line of names, but "Mum and Dad" on a line of its own may be a team.
        if people[1:] and not (row.part or len(names) == 1 or grid.ask("several", [row], False)):
            people = [name]
        for each in filter(None, map(tidy, people)):
            yield Pupil(each, language_code(spoken), group[:LONGEST_NAME])


def _groups(grid: Grid) -> set[str]:
    """The units that are groups: "Table 2", or "Lions" and "Tigers", but not "Girls" or "8C"."""
    units = {row.unit for row in grid.used}
    if grid.columns("unit"):
        return units
    teams = {unit for unit in units if is_everyday(unit) and not is_heading([unit], "class")}
    return set(filter(pattern("group").match, units)) | (teams if len(units) > 1 else set())


def _names(grid: Grid) -> dict[Row, str]:
    """Each person's name as it is written, less the rows that are nobody."""
    # Only a typed comma says that the family name comes first.
    between, columns = ", " if grid.separator == ", " else " ", grid.columns("name")
    written = [between.join(filter(None, map(row.cell, columns))) for row in grid.used]
    unmarked = without_marks(written)
    if most(written, re.compile(r"[A-Z]\. \S+$").match) and unmarked != written:
        unmarked = written if grid.ask("initials", grid.used[:1], likely=True) else unmarked
    bare = [_ID_OR_ADDRESS.sub("", name) for name in unmarked]
    noted = [row for row, name in zip(grid.used, bare, strict=True) if _NOTE.search(name)]
    # In "Team 1" and "Team 2", the number is what tells them apart.
    is_needed = len({_NOTE.sub("", each) for each in bare}) < len(set(bare))
    likely = not grid.reading.are_players
    is_cut = noted and not is_needed and grid.ask("name_part", noted, likely)
    names, has_codes = dict[Row, str](), most(bare, _NOT_IN_A_NAME.search) and not is_cut
    for row, whole, name in zip(grid.used, unmarked, bare, strict=True):
        name = tidy(_NOTE.sub("", name) if is_cut else name)
        grid.dropped |= {(row, at): "shortened" for at in columns if name != tidy(whole)}
        is_odd = not has_codes and _NOT_IN_A_NAME.search(name)
        says_so = pattern("no_pupil").fullmatch(name) or (is_odd and not (names or grid.header))
        doubtful = (says_so or is_odd) and not grid.reading.are_players
        if not name:
            grid.leave_out(row, "no_name")
        elif doubtful and not grid.ask("pupil", [row], likely=not says_so):
            row.left_out = "no_pupil"
        else:
            names[row] = name
    return names
