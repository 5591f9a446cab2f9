"""A file or a paste, as a grid for each of its sheets."""

import json
import re
from pathlib import Path

from moderator.child import child_command, run_under_a_cap
from moderator.decks.reading.grid import MOST_CELLS, MOST_ROWS, Grid, Reading, filled_rows, most
from moderator.decks.reading.lines import split_text
from moderator.encoding import ENCODINGS, encoding_of
from moderator.games.text import tidy
from moderator.problem import Problem

MOST_BYTES = 5_000_000
_DOCUMENT = re.compile(
    rb'(?i)\W{0,9}(?:%PDF|{\\rtf|<(?:!doctype|\?xml|html|table)|(?:\w+ = )?[\[{]\s*["{])'
)
_SEPARATOR = re.compile("[,;，、]")
_LOCKED, _OLD_WORD = (name.encode("utf-16-le") for name in ("EncryptedPackage", "WordDocument"))
_DOCUMENTS = (_OLD_WORD, b"word/document", b"ppt/slides", b".iwa", b"opendocument.text")


def read_bytes(path: Path) -> bytes:
    """No more than it takes to tell that a file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Problem("lists.unreadable", file=path, cause=error.strerror) from error


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_grids(file: str, content: bytes | str, reading: Reading) -> list[Grid]:
    if len(content) > MOST_BYTES:
        raise Problem("lists.too_large", file=file, megabytes=MOST_BYTES // 1_000_000)
    if isinstance(content, bytes) and is_workbook(content):
        grids = _sheets(file, content, reading)
    else:
        text = content if isinstance(content, str) else _text(file, content, reading)
        grids = [] if reading.sheet else [split_text(file, text, reading)]
    if reading.sheet and not grids:
        known = ", ".join(reading.sheet_names) or "–"
        raise Problem("lists.no_sheet", file=file, name=reading.sheet, known=known)
    return [grid for grid in grids if grid.rows]


def _text(file: str, content: bytes, reading: Reading) -> str:
    if _DOCUMENT.match(content):
        raise Problem("lists.document", file=file)
    # Old Windows programs end a text with Ctrl-Z, which is no part of it.
    encoding = reading.encoding or encoding_of(content.removesuffix(b"\x1a"))
    try:
        text = content.decode(encoding)
    except (LookupError, ValueError) as error:
        key = "no_encoding" if isinstance(error, LookupError) else "wrong_encoding"
        key = f"lists.{key}" if reading.encoding else "lists.unknown_encoding"
        raise Problem(key, file=file, encoding=encoding, known=", ".join(ENCODINGS)) from None
    if not (reading.encoding or text.isascii() or encoding.upper().startswith("UTF")):
        reading.warn("guessed_encoding", file, encoding=encoding)
    return text


def _sheets(file: str, content: bytes, reading: Reading) -> list[Grid]:
    # A tiny workbook can stand for billions of cells, and the library aborts without memory.
    command = child_command("moderator.workbook_process", json.dumps(reading.sheet))
    names, *books = [json.loads(line) for line in run_under_a_cap(command, content)] or [[]]
    if None in (names, *books):
        cause = "document" if any(mark in content for mark in _DOCUMENTS) else "damaged"
        raise Problem("lists.locked" if _LOCKED in content else f"lists.{cause}", file=file)
    reading.sheet_names = [tidy(name) for name in names]
    rows = [cells for book in books for sheet in book.values() for _, cells in sheet]
    if not books or len(rows) > MOST_ROWS or sum(len(r) - r.count("") for r in rows) > MOST_CELLS:
        raise reading.too_many("rows", file, MOST_ROWS)
    grids = []
    for name, cells in books[0].items():
        called = f"{file} [{tidy(name)}]" if len(books[0]) > 1 else file
        grid = Grid(reading, called, filled_rows(cells))
        lines = {row.line: row.filled[0] for row in grid.rows if len(row.filled) == 1}
        # A CSV file that Excel opened with the wrong separator has whole lines in one column.
        if len(lines) == len(grid.rows) and most([*lines.values()], _SEPARATOR.search, 0.8):
            text = "\n".join(lines.get(at + 1, "").replace("\n", ",") for at in range(max(lines)))
            grid = split_text(grid.file, text, reading)
        grid.sheet, grid.number = tidy(name), names.index(name)
        grids.append(grid)
    return grids
