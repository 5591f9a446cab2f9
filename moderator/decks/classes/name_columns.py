"""What each column of a register holds. A line is one person, unless names run along it."""

import re
from collections import Counter

from moderator.decks.reading.grid import HAN, Grid, is_chinese, most
from moderator.decks.reading.headers import MAIN, pattern
from moderator.decks.reading.headwords import is_everyday
from moderator.decks.reading.numbering import is_mark, without_marks
from moderator.decks.reading.units import carry_units, has_labels, spread
from moderator.games.text import written_form
from moderator.language import language_named

_NO_NAME = re.compile(r"^\S*\d\S*$|^[\d .]+$|^[A-Z]$|^\S+@\S+$|\d{3}$|\d/\d")
_WHOLE_NAME = re.compile(rf"\S \S|[{HAN}]{{2}}")
_SEVERAL = re.compile(r"[;，；、\n]|,.*,|\S \d+[.)]")


def give_roles(grid: Grid) -> None:
    names, given = grid.columns("name")[:1], grid.columns("given_name")[:1]
    # Beside first names, a column of single words that is headed "Name" has the family names.
    is_full = names and given and len(grid.cells(given[0])) >= len(grid.cells(names[0]))
    if is_full and not most(grid.cells(names[0]), _WHOLE_NAME.search):
        grid.roles[names.pop()] = "family_name"
    names = names or given
    if not (names and grid.header[1:]):
        _set_aside(grid)
        names = grid.columns("", "name", "given_name") or grid.columns(*MAIN["class"])
    if names and not grid.header[1:] and (has_labels(grid) or _runs_along(grid, names)):
        spread(grid, "name")
        return
    roles = ("family_name", "language", "unit")
    grid.roles = {at: role for role in roles for at in grid.columns(role)[:1]}
    grid.roles |= dict.fromkeys(_together(grid, names)[: 1 if grid.header[1:] else 3], "name")
    carry_units(grid)


def _together(grid: Grid, names: list[int]) -> list[int]:
    """The columns of one person's name, which ends where a column of something else comes."""
    others = [at for at in grid.columns() if at not in names and names and at > names[0]]
    return [at for at in names if not others or at < others[0]]


def language_code(name: str) -> str:
    try:
        return language_named(written_form(name)).code if name else ""
    except KeyError:
        return ""


def _set_aside(grid: Grid) -> None:
    """Finds the columns that hold no names."""
    rows, columns = grid.used, grid.columns("")
    has_capitals = any(not most(grid.cells(at), str.islower) for at in columns)
    for at in columns if rows[1:] and grid.columns()[1:] else ():
        cells, counts, is_later = grid.cells(at), Counter(grid.cells(at)), at > columns[0]
        repeats = 1 < len(counts) <= len(cells) / 2 and "unit" not in grid.roles.values()
        # A log-in name has no capital, and the name of the class is on every line.
        other = (has_capitals and most(cells, str.islower)) or (is_later and len(counts) == 1)
        # Typed lines of names need not be as long as each other.
        if grid.separator == ", " and len(cells) <= len(rows) / 2 and grid.reading.are_players:
            continue
        if is_later and most(cells, language_code):
            grid.roles[at] = "language"
        elif most(cells, pattern("group").match) and not has_labels(grid):
            grid.roles[at] = "unit"
        elif len(cells) > len(rows) / 2 and (other or all(map(pattern("gender").fullmatch, cells))):
            grid.roles[at] = "other"
        elif most(cells, lambda cell: is_mark(cell) or _NO_NAME.search(cell)):
            is_group = repeats and grid.ask("groups", rows, bool({"1", "A"} & set(counts)), at)
            grid.roles[at] = "unit" if is_group else "number"
        elif is_later and not grid.reading.are_players and _are_subjects(cells):
            grid.roles[at] = "other"
        # Family names are shared too, but seldom does every one come three times.
        elif repeats and min(counts.values()) > 2 and (is_later or grid.separator != ", "):
            grid.roles[at] = "unit" if grid.ask("groups", rows, is_later, at) else ""


def _are_subjects(cells: list[str]) -> bool:
    """Such as "Art History" and "Biology". Single plain words may all be family names."""
    are_plain = most(cells, lambda cell: all(map(is_everyday, cell.split())), 0.7)
    return are_plain and any(" " in cell for cell in cells)


def _runs_along(grid: Grid, columns: list[int]) -> bool:
    lines = {row: [cell for at in columns if (cell := row.cell(at))] for row in grid.used}
    cells = without_marks([cell for line in lines.values() for cell in line])
    whole, parted = all(map(_WHOLE_NAME.search, cells)), any(map(_SEVERAL.search, cells))
    wide, widths = [row for row in lines if lines[row][1:]], Counter(map(len, lines.values()))
    is_typed, are_players = grid.separator in (", ", "、"), grid.reading.are_players
    # Beside other columns, a line is one person. Two lists side by side each have their numbers.
    if wide and grid.columns("number", "other", "language"):
        twice = sum(grid.roles.get(at - 1) == "number" for at in columns) > 1
        together = len(_together(grid, columns))
        likely = twice or together > 3 or (together > 1 and whole and is_chinese(cells[0]))
        return (likely or together > (1 if whole else 2)) and grid.ask("several", wide, likely)
    if len(lines) == 1 or not wide or (whole and is_chinese(cells[0])):
        return bool(len(lines) == 1 or wide or parted)
    # Three lines of "Ann, Bo" are six players, since three people could not play.
    if widths[2] >= max(0.6 * len(lines), grid.reading.fewest * are_players) and max(widths) < 4:
        # Among typed players, "Ann, Bo" is as likely as "Smith, Ann".
        doubtful = whole or (are_players if is_typed else most(cells[::2], _WHOLE_NAME.search))
        return doubtful and grid.ask("several", wide, whole and (are_players or not is_typed))
    plainly = widths[1] < len(lines) / 2 and (is_typed or whole or max(widths) > 3)
    return plainly or parted or grid.ask("several", wide, likely=True)
