"""Prints the workbook on standard input as JSON: null if damaged, and nothing if too big."""

import io
import json
import sys

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def _sheets(content: bytes) -> dict[str, list[tuple[int, list[str]]]]:
    book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(content)), {}
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name)
            rows = enumerate(sheet.to_python(), sheet.start[0] + 1 if sheet.start else 1)
            sheets[about.name] = [(n, [*map(_shown, row)]) for n, row in rows if set(row) != {""}]
    return {name: rows for name, rows in sheets.items() if rows}


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value).removesuffix(" 00:00:00")


if __name__ == "__main__":
    try:
        print(json.dumps(_sheets(sys.stdin.buffer.read())))
    except BaseException as error:  # A panic in the Rust reader is not an Exception.
        if not isinstance(error, MemoryError) and "limit exceeded" not in str(error):
            print("null")
