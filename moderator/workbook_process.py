"""Prints the workbook on standard input as lines of JSON: its sheets' names, and their rows.

A damaged one ends in null, and one that is too big ends early. The argument may name a sheet.
"""

import io
import json
import sys

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from moderator.games.text import equal


def _print_sheets(content: bytes, wanted: str) -> None:
    book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(content)), {}
    shown = (each for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible)
    names = [each.name for each in shown if each.typ == SheetTypeEnum.WorkSheet]
    print(json.dumps(names), flush=True)
    for name in (name for name in names if not wanted or equal(name, wanted)):
        sheet = book.get_sheet_by_name(name)
        rows = enumerate(sheet.to_python(), sheet.start[0] + 1 if sheet.start else 1)
        sheets[name] = [(n, [*map(_shown, row)]) for n, row in rows if set(row) != {""}]
    print(json.dumps({name: rows for name, rows in sheets.items() if rows}))


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value).removesuffix(" 00:00:00")


if __name__ == "__main__":
    try:
        _print_sheets(sys.stdin.buffer.read(), json.loads(sys.argv[-1]))
    except BaseException as error:  # A panic in the Rust reader is not an Exception.
        if not isinstance(error, MemoryError) and "limit exceeded" not in str(error):
            print("null")
