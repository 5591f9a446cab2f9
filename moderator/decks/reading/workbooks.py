"""The cells of an Excel or OpenDocument workbook, read by another process under a cap.

A tiny file can stand for billions of cells, and the library aborts when memory runs out.
"""

import json
import time
from contextlib import suppress
from subprocess import DEVNULL
from tempfile import TemporaryFile

import psutil

from moderator.child import child_command, child_environment
from moderator.decks.reading.rows import MOST_ROWS, Row, filled_rows, require_few_rows
from moderator.problem import Problem

_MOST_MEMORY_BYTES, _MOST_SECONDS, _MOST_TEXT_BYTES = 300_000_000, 30, 20_000_000
_READER = child_command("moderator.decks.reading.workbook_process")
_LOCKED, _OLD_WORD = (name.encode("utf-16-le") for name in ("EncryptedPackage", "WordDocument"))
_DOCUMENTS = (_OLD_WORD, b"word/document", b"ppt/slides", b".iwa", b"opendocument.text")


def read_workbook(file: str, content: bytes) -> dict[str, list[Row]]:
    """The rows of each sheet that is visible and not empty, by its name."""
    with TemporaryFile() as given, TemporaryFile() as result:
        given.write(content)
        given.seek(0)
        with psutil.Popen(
            _READER, env=child_environment(), stdin=given, stdout=result, stderr=DEVNULL
        ) as reader:
            _watch(reader, time.monotonic() + _MOST_SECONDS)
        result.seek(0)
        text = result.read(_MOST_TEXT_BYTES)
    if not text.endswith(b"\n"):
        raise Problem("lists.too_many_rows", file=file, most=MOST_ROWS)
    if (sheets := json.loads(text)) is None:
        cause = "document" if any(mark in content for mark in _DOCUMENTS) else "damaged"
        raise Problem("lists.locked" if _LOCKED in content else f"lists.{cause}", file=file)
    rows = [cells for sheet in sheets.values() for _, cells in sheet]
    require_few_rows(file, len(rows), sum(len(cells) - cells.count("") for cells in rows))
    return {name: filled_rows(sheet) for name, sheet in sheets.items()}


def _watch(reader: psutil.Popen, deadline: float) -> None:
    while reader.poll() is None:
        with suppress(psutil.Error):
            if reader.memory_info().rss > _MOST_MEMORY_BYTES or time.monotonic() > deadline:
                reader.kill()
        time.sleep(0.005)
