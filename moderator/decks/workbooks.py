"""The cells of an Excel or OpenDocument workbook."""

import datetime
import io
import re
import zipfile

from moderator.decks.rows import MOST_ROWS, Row, filled_rows
from moderator.problem import Problem

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_UNPACKED_BYTES = 60_000_000
_MOST_CELLS = 3_000_000
_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_OFFICE))


def read_workbook(file: str, content: bytes) -> dict[str, list[Row]]:
    """The rows of each sheet that is visible and not empty, by its name."""
    try:
        if content.startswith(_ZIP):
            _check_archive(file, content)
        elif "EncryptedPackage".encode("utf-16-le") in content:
            raise Problem("lists.locked", file=file)
        elif "WordDocument".encode("utf-16-le") in content:
            raise Problem("lists.document", file=file)
        return _sheets(file, content)
    except (Problem, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:
        # A panic in the Rust reader is not an Exception.
        raise Problem("lists.damaged", file=file) from None


def _sheets(file: str, content: bytes) -> dict[str, list[Row]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    sheets = {}
    with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = book.get_sheet_by_name(about.name)
            if sheet.height > MOST_ROWS or sheet.height * sheet.width > _MOST_CELLS:
                raise Problem("lists.too_many_rows", file=file, most=MOST_ROWS)
            cells = (map(_as_shown, row) for row in sheet.to_python())
            first = sheet.start[0] + 1 if sheet.start else 1
            if rows := list(filled_rows(enumerate(cells, first))):
                sheets[about.name] = rows
    return sheets


def _check_archive(file: str, content: bytes) -> None:
    """The reader allocates a sheet's whole rectangle, so one far-off cell could exhaust memory."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        names = archive.namelist()
        if "mimetype" in names:
            is_spreadsheet = b"spreadsheet" in archive.open("mimetype").read(100)
        else:
            is_spreadsheet = any(name.lower().startswith("xl") for name in names)
        if not is_spreadsheet:
            raise Problem("lists.document", file=file)
        if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED_BYTES:
            raise Problem("lists.too_many_rows", file=file, most=MOST_ROWS)
        for name in (name for name in names if "worksheets" in name.lower()):
            cells = _CELL.findall(archive.read(name))
            height = max((int(row) for _, row in cells), default=0)
            width = max(map(_column_number, {column for column, _ in cells}), default=0)
            if height * width > _MOST_CELLS:
                raise Problem("lists.too_many_rows", file=file, most=MOST_ROWS)


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper()[:8]:
        number = number * 26 + letter - ord("A") + 1
    return number


def _as_shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value)
