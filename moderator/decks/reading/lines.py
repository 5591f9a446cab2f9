"""Lines of text into rows of cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import product

from moderator.decks.reading.grid import MOST_CELLS, MOST_ROWS, Grid, Reading, filled_rows, most
from moderator.decks.reading.headers import MAIN, pattern, roles_of

_SEPARATORS = ",;，；、|"
_NEW_LINE = re.compile("\r\r\n|\r\n|[\n\r\v\f\x85\u2028\u2029]")
_ANKI = re.compile(r"#(separator|html|tags|columns|notetype|deck|if matches|\w+ column):(.*)")
_NAMED = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_EXCEL = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_CELL_END = re.compile(r"[^\s,;](?:[,;\t|，；、]|  )|[\u4e00-\u9fff] ")
_ENCLOSED = re.compile(r'"[^"]*"|[(（\[][^)）\]]*[)）\]]')
_SPACE_IN_CHINESE = re.compile(r"(?<=[\u4e00-\u9fff])[ \xa0\u3000]+(?=[\u4e00-\u9fff])")
# Two Chinese characters are often spaced out to line up with three.
_PADDED = re.compile(r"^([\W\d]*[\u4e00-\u9fff])\s+([\u4e00-\u9fff])(?=$|\s+[男女])")
_BETWEEN_CELLS = re.compile(r"\s\s+|(?<=[^ -~])\s|\s(?=[^ -~])")
_ALIGNED_CELL = re.compile(r"\S+(?: \S+)*")
_SAMPLE_LINES, _SAMPLE_CHARACTERS, _LINES_IN_A_CELL = 200, 300, 50


def split_text(file: str, text: str, reading: Reading) -> Grid:
    lines = _quizlet_cards(text) or _NEW_LINE.split(text.replace("\ufeff", ""))
    # A spreadsheet may save a million rows of bare separators, and those don't count.
    filled = sum(1 for line in lines if line and line.strip(",; \t"))
    if max(filled, len(lines) / 11) > MOST_ROWS or len(_CELL_END.findall(text)) > MOST_CELLS:
        raise reading.too_many("rows", file, MOST_ROWS)
    declared = {}
    for at, line in enumerate(lines[:20]):
        if found := _ANKI.fullmatch(line):
            lines[at], declared[found[1]] = "", found[2].rstrip(" ")
    named = declared.get("separator", "").lower()
    separator = _NAMED.get(named.strip(), named[:1])
    if found := _EXCEL.fullmatch(lines[0].strip(" ")):
        lines[0], separator = "", found[1]
    # "1、" numbers a line in Chinese, and parts no cells.
    lines = [re.sub(r"(?<!\S)(\d+)、", r"\1. ", line) if "、" in line else line for line in lines]
    sample = [line[:_SAMPLE_CHARACTERS] for line in lines if line.strip(",; \t")][:_SAMPLE_LINES]
    sample = [line for line in sample if not pattern("remark").match(line)]
    separator = separator.strip('"') or _separator(sample)
    if separator == " " and not declared:
        return Grid(reading, file, filled_rows(_spaced_rows(lines, sample)), separator)
    # Someone who types Chinese and English mixes their commas. A spreadsheet never does.
    if separator in ",，" and '"' not in text and len({s.count(separator) for s in sample}) > 1:
        lines, separator = [line.replace("，", ",") for line in lines], ","
    rows = filled_rows(_rows(file, lines, separator, reading))
    typed = separator == "," and sum(", " in line for line in sample) >= len(sample) / 2
    return Grid(reading, file, rows, ", " if typed and not declared else separator, declared)


def _quizlet_cards(text: str) -> list[str]:
    """Quizlet can export with a semicolon between cards, in place of a new line."""
    lines, between = text.strip().count("\n") + 1, "\t" if "\t" in text else ","
    cards = re.split(f";(?=[^;{between}\n]{{1,200}}{between})", text.strip().rstrip(";"))
    regular = all(card.count("\t") == 1 for card in cards) if between == "\t" else lines == 1
    return cards if regular and len(cards) > 2 * lines else []


def _separator(sample: list[str]) -> str:
    """A space stands for columns that only spaces part."""
    bare = [_ENCLOSED.sub("x", line).strip() for line in sample]
    for line, separator in product(sample[:6], f"\t{_SEPARATORS} "):
        if _is_header(line, separator):
            return separator
    having = {each: sum(each in line for line in bare) for each in _SEPARATORS}
    if 2 * sum("\t" in line for line in bare) >= max(1, *having.values()):
        return "\t"
    # A bar also stands between equivalents, and a table drawn with bars has them on every line.
    if having["|"] < max(*having.values(), len(bare) / 2, 2) and (bare[1:] or having[","]):
        having["|"] = 0
    items = [line for line in bare if not pattern("heading").fullmatch(line)]
    spaced = sum(bool(_SPACE_IN_CHINESE.search(line)) or "  " in line for line in items)
    if spaced > len(items) / 2 >= max(having.values()):
        return " "
    likely = [each for each, count in having.items() if count > 0.8 * max(having.values())]
    # Of those on most lines, a program's has no space after it, and is as often on every line.
    likely.sort(key=lambda each: (f"{each} " in bare[-1], len({s.count(each) for s in bare})))
    return likely[0] if likely else "\t" if "\t" in "".join(sample) else ","


def _is_header(line: str, separator: str) -> bool:
    names = [name for name in line.split(separator) if name.strip()]
    named = max(len(roles_of(names, kind)) for kind in MAIN)
    return named > 1 and (separator != " " or (named == len(names) > 1 + line.isascii()))


def _rows(
    file: str, lines: list[str], separator: str, reading: Reading
) -> Iterator[tuple[int, list[str]]]:
    at, width = 0, next((e.count(",") + 1 for e in lines[:6] if _is_header(e, ",")), 0)
    while at < len(lines):
        cells, taken = lines[at].split(separator), 1
        if separator == "|":
            # Markdown puts a backslash before a bar that is inside a cell.
            cells = [cell.replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", lines[at])]
        # Where that makes a row fit its header, a comma before a space is part of the cell.
        if separator == "," and len(tight := re.split(",(?! )", lines[at])) == width:
            cells = tight
        if '"' in lines[at]:
            # A quotation mark that is never closed runs on into the extra last line.
            ahead = lines[at : at + _LINES_IN_A_CELL]
            ended = (line + "\n" for line in [*ahead, ""])
            reader = csv.reader(ended, delimiter=separator, skipinitialspace=True)
            try:
                quoted = next(reader)
                if reader.line_num > 1 and ahead[reader.line_num - 1].count('"') % 2 == 0:
                    raise csv.Error
                cells, taken = quoted, reader.line_num
            except (csv.Error, IndexError):
                cells = [cell.strip(' "') for cell in cells]
                reading.warn("open_quote", file, at + 1)
        if any(cells):
            yield at + 1, cells
        at += taken


def _spaced_rows(lines: list[str], sample: list[str]) -> Iterator[tuple[int, Iterable[str]]]:
    """Where lined-up columns have a gap, a row's cells go by where they start."""
    widest = max((list(_ALIGNED_CELL.finditer(line)) for line in sample), key=len)
    starts = [cell.start() for cell in widest]
    has_unit_column = most(sample, pattern("heading").match)
    for number, line in enumerate(lines, 1):
        placed = {cell.start(): cell[0] for cell in _ALIGNED_CELL.finditer(line)}
        if not has_unit_column and pattern("heading").match(line) and len(line.split()) == 2:
            # A unit with its title: 第一单元 动物.
            yield number, [line]
        elif not line.isascii():
            yield number, _BETWEEN_CELLS.split(_PADDED.sub(r"\1\2", line.strip()))
        elif len(starts) > 1 and placed.keys() <= set(starts):
            yield number, [placed.get(start, "") for start in starts]
        else:
            yield number, placed.values() if len(starts) > 1 else line.split()
