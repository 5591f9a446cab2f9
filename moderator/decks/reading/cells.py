"""The one reader: a file or a paste, as sheets of cells."""

import re
from dataclasses import replace

from moderator.decks.reading.lines import split_text
from moderator.decks.reading.rows import Notes, Sheet
from moderator.decks.reading.workbooks import read_workbook
from moderator.encoding import ENCODINGS, decode
from moderator.games.text import tidy
from moderator.problem import Problem

MOST_BYTES = 5_000_000
_DOCUMENT = re.compile(rb'(?i)\W{0,9}(?:%PDF|{\\rtf|<(?:!doctype|\?xml|html|table)|[\[{]\s*["{])')
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_sheets(file: str, content: bytes | str, encoding: str, notes: Notes) -> list[Sheet]:
    if len(content) > MOST_BYTES:
        raise Problem("lists.too_large", file=file, megabytes=MOST_BYTES // 1_000_000)
    if isinstance(content, str) or not is_workbook(content):
        text = content if isinstance(content, str) else _text(file, content, encoding, notes)
        return [split_text(file, text, notes)]
    book, sheets = read_workbook(file, content), []
    for name, rows in book.items():
        sheet = Sheet(f"{file} [{tidy(name)}]" if len(book) > 1 else file, rows)
        lines = {row.line: row.filled[0] for row in sheet.rows if len(row.filled) == 1}
        # A CSV file that Excel opened with the wrong separator has whole lines in one column.
        parted = sum(bool(re.search("[,;，、]", line)) for line in lines.values())
        if len(lines) == len(sheet.rows) and parted > 0.8 * len(lines):
            text = "\n".join(lines.get(at + 1, "").replace("\n", ",") for at in range(max(lines)))
            sheet = split_text(sheet.file, text, notes)
        sheets.append(replace(sheet, name=tidy(name)))
    return [sheet for sheet in sheets if sheet.rows]


def _text(file: str, content: bytes, encoding: str, notes: Notes) -> str:
    if _DOCUMENT.match(content):
        raise Problem("lists.document", file=file)
    try:
        text, assumed = (content.decode(encoding), "") if encoding else decode(content)
    except LookupError:
        raise Problem("lists.no_encoding", file=file, known=", ".join(ENCODINGS)) from None
    except ValueError:
        key = "lists.wrong_encoding" if encoding else "lists.unknown_encoding"
        raise Problem(key, file=file, encoding=encoding) from None
    if len(_CONTROL.findall(text := text.rstrip("\0"))) > 1 + len(text) / 50:
        raise Problem("lists.not_a_list", file=file)
    if assumed and not text.isascii():
        notes.add("guessed_encoding", file, encoding=assumed)
    return text
