"""A lesson's results as an Excel workbook."""

from collections.abc import Sequence
from io import BytesIO

from moderator.web.classroom.lesson_report import Section
from moderator.web.classroom.report import Row

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_COLUMN_CHARACTERS = 22


def spreadsheet(name: str, title: str, sections: Sequence[Section]) -> bytes:
    from xlsxwriter import Workbook

    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet, plain = book.add_worksheet(name), {"align": "left", "valign": "top"}
        heading, line = book.add_format({"bold": True, "font_size": 14}), book.add_format()
        head = book.add_format(plain | {"bold": True, "bottom": 1})
        number = book.add_format(plain)
        # Marked as text, so that "=1+1" or "007" stays as it is even when its cell is edited.
        text = book.add_format(plain | {"text_wrap": True, "quote_prefix": True})
        rows: list[tuple[Row, object]] = [((title,), heading)]
        for section in sections:
            rows += [((), line), ((section.title,), heading)]
            rows += [((each,), line) for each in section.lines]
            rows += [(tuple(section.columns), head)] if section.rows else []
            rows += [(row, text) for row in section.rows]
        for at, (row, style) in enumerate(rows):
            for column, value in enumerate(row):
                if isinstance(value, int):
                    sheet.write_number(at, column, value, number)
                elif value:
                    # Not `write`, which would make formulas and links of pupils' text.
                    sheet.write_string(at, column, value, style)
        sheet.set_column(0, max(len(row) for row, _ in rows) - 1, _COLUMN_CHARACTERS)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
    return file.getvalue()
