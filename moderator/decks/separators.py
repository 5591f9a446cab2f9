"""Lines of text into rows of cells, by whichever separator the text uses."""

import csv
import re
from collections.abc import Iterator

from moderator.decks.headers import Headers, pattern
from moderator.decks.rows import MOST_ROWS, Row, Sheet, filled_rows
from moderator.problem import Problem

# The surest first. The others also stand inside cells, so most lines must have them.
_USUAL = ("\t", ";", ",", "；", "，", "、")
_DOUBTFUL = ("|", "=", " - ", " – ", " — ", "：", ":", "  ")
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_NEW_LINE = re.compile("\r\r\n|\r\n|[\n\r\v\f\x85\u2028\u2029]")
_LONGEST_LINE = 1_000_000
_HEADER_WITHIN = 20


def split_text(file: str, text: str, headers: Headers) -> Sheet:
    lines = _NEW_LINE.split(text)
    # A spreadsheet may save a million rows of bare separators, and those don't count.
    filled = sum(1 for line in lines if line.strip(",; \t"))
    if filled > MOST_ROWS or len(lines) > 11 * MOST_ROWS or max(map(len, lines)) > _LONGEST_LINE:
        raise Problem("lists.too_many_rows", file=file, most=MOST_ROWS)
    # "1、" numbers a line in Chinese, and parts no cells.
    lines = [
        re.sub(r"(?<!\S)(\d{1,5})、", r"\1. ", line) if "、" in line else line for line in lines
    ]
    if declared := _DECLARED.fullmatch(lines[0].strip(" ")):
        lines[0], separator = "", declared[1]
    else:
        separator = _separator([line for line in lines if line.strip()], headers)
    if separator == "  ":
        return Sheet(file, list(_aligned_rows(lines)), separator)
    if separator in ",，" and not any('"' in line or "“" in line for line in lines):
        separator = _one_kind_of_comma(lines, separator)
    return Sheet(file, list(_rows(file, lines, separator)), separator)


def _separator(lines: list[str], headers: Headers) -> str:
    bare = [_QUOTED.sub("x", line) for line in lines[:2000]]
    for line in lines[:_HEADER_WITHIN]:
        for separator in (*_USUAL, *_DOUBTFUL, " "):
            cells = [cell.strip(' "') for cell in line.split(separator, 60)]
            named = len(headers.roles(cells))
            if named > 1 and (separator != " " or named == len(cells) > 2):
                return separator
    # A title's punctuation says nothing about the rows under it.
    bare = [line.strip(" ") for line in bare if not _is_title(line)] or bare
    if any("\t" in line.strip() for line in bare):
        return "\t"
    usual = max(_USUAL[1:], key=lambda each: _regularity(bare, each))
    having = {each: sum(each in line for line in bare) for each in (usual, *_DOUBTFUL)}
    if having["|"] == len(bare) > having[usual]:
        return "|"
    if having[usual]:
        return usual
    tabs = "\t" if any("\t" in line for line in bare) else ","
    return next((each for each in _DOUBTFUL if having[each] > len(bare) / 2), tabs)


def _is_title(line: str) -> bool:
    return bool(pattern("title").search(line[:200])) and not re.search(r"[\t,;]{2}|[\t,;]$", line)


def _regularity(lines: list[str], separator: str) -> tuple[int, int]:
    counts = [count for line in lines if (count := line.count(separator))]
    return len(counts), -len(set(counts))


def _one_kind_of_comma(lines: list[str], separator: str) -> str:
    """Someone who types Chinese and English mixes their commas. A spreadsheet never does."""
    if len({line.count(separator) for line in lines if line.strip()}) == 1:
        return separator
    lines[:] = [line.replace("，", ",") for line in lines]
    return ","


def _rows(file: str, lines: list[str], separator: str) -> Iterator[Row]:
    if len(separator) > 1 or separator in '"\\':
        parts = (line.split(separator) for line in lines)
        yield from filled_rows(enumerate(parts, 1))
        return
    yield from filled_rows(_quoted_rows(file, lines, separator))


def _quoted_rows(file: str, lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    # A quotation mark that is never closed swallows the extra last line.
    ended = (line + "\n" for line in [*lines, ""])
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells and reader.line_num > len(lines):
                raise csv.Error
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise Problem("lists.open_quote", file=file, line=line) from None


def _aligned_rows(lines: list[str]) -> Iterator[Row]:
    """Columns lined up with spaces. Where a row has a gap, its cells go by where they start."""
    found = [list(re.finditer(r"\S+(?: \S+)*", line)) for line in lines]
    starts = [cell.start() for cell in max(found, key=len)[:60]]
    for line, cells in enumerate(found, 1):
        placed = {
            min(range(len(starts)), key=lambda at: abs(starts[at] - cell.start())): cell[0]
            for cell in cells[:60]
        }
        if len(placed) == len(cells):
            yield from filled_rows([(line, [placed.get(at, "") for at in range(len(starts))])])
        else:
            yield from filled_rows([(line, [cell[0] for cell in cells])])
