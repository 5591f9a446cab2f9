import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from moderator.decks.word_lists.word_list import read_word_list, read_word_list_file
from moderator.games.duplicates.target import Target
from moderator.problem import Problem

SAMPLES = Path(__file__).parent / "samples"


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def read(**sheets):
    return read_word_list("list.xlsx", workbook(**sheets))


def words(deck):
    return [card.word for card in deck.targets]


def test_a_table_under_a_title_and_away_from_the_corner():
    deck = read(
        Words=[
            [],
            [None, "Things at home"],
            [],
            [None, "No.", "Target", None, "Equivalents"],
            [None, 1, "sofa", None, "couch\nsettee"],
            [],
            [None, 2, "Washington, D.C."],
            [None, 3],
        ]
    )
    assert deck.targets[0] == Target("sofa", ("couch", "settee"))
    assert words(deck) == ["sofa", "Washington, D.C."]
    assert "list.xlsx, line 2: skipped as a title" in str(deck.warnings[0])


def test_numbers_read_as_they_are_shown_and_a_date_draws_a_question():
    deck = read(Words=[["cat"], [1984], [3.14], [True], [datetime.date(2026, 1, 2)]])
    assert words(deck) == ["cat", "1984", "3.14", "TRUE", "2026-01-02"]
    assert "Lines 2, 3, 5" in str(deck.questions[0].wording)


def test_sheets_are_joined_but_not_notes_or_hidden_ones():
    deck = read(Notes=[["ask Sam"]], Pets=[["cat"], ["dog"]], Hidden=[["owl"]], Farm=[["hen"]])
    assert words(deck) == ["cat", "dog", "hen"]
    assert [warning.key.rpartition(".")[2] for warning in deck.warnings] == [
        "sheet_skipped",
        "sheet_used",
        "sheet_used",
    ]


def test_a_sheet_with_a_header_outranks_one_without():
    deck = read(Plan=[["Monday"], ["Tuesday"]], Pets=[["word"], ["cat"]])
    assert words(deck) == ["cat"]
    assert "list.xlsx [Plan]" in str(deck.warnings[0])


@pytest.mark.parametrize("header", [[], [["Word"]]])
def test_a_sheet_of_marks_is_no_list_of_words_unless_she_chooses_it(header):
    book = workbook(One=[["Name", "Score"], ["Ann", 7]], Two=[*header, ["cat"], ["dog"]])
    assert words(read_word_list("list.xlsx", book)) == ["cat", "dog"]
    assert words(read_word_list("list.xlsx", book, sheet="one")) == ["Ann"]


def test_a_list_along_one_row():
    assert words(read(Words=[["cat", "dog", "hen", "owl"]])) == ["cat", "dog", "hen", "owl"]


def test_a_csv_file_that_excel_put_in_one_column():
    deck = read(Words=[["target;equivalents"], ["sofa;couch"], ["kite;"]])
    assert deck.targets == (Target("sofa", ("couch",)), Target("kite"))


@pytest.mark.parametrize("name", ["words.xls", "words.ods"])
def test_older_and_open_formats(name):
    deck = read_word_list_file(SAMPLES / name)
    assert deck.targets == (Target("土豆", ("马铃薯", "洋芋")), Target("大象"))


def test_the_content_decides_and_not_the_name():
    assert words(read_word_list("list.csv", workbook(Words=[["cat"]]))) == ["cat"]
    assert words(read_word_list("list.xlsx", b"cat\ndog")) == ["cat", "dog"]


def test_a_cut_off_workbook_is_refused():
    with pytest.raises(Problem, match=r"list\.xlsx: the spreadsheet is damaged"):
        read_word_list("list.xlsx", workbook(Words=[["cat"]])[:-100])


def test_a_word_document_is_named_as_one():
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("word/document.xml", "<w/>")
    with pytest.raises(Problem, match="such as Word"):
        read_word_list("list.docx", saved.getvalue())


def test_a_stray_cell_in_the_far_corner_does_not_exhaust_memory():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1048576"] = "cat", "x"
    book.save(saved)
    with pytest.raises(Problem, match="stray cell"):
        read_word_list("list.xlsx", saved.getvalue())


@pytest.mark.parametrize("text", ["cat", "cat" * 9000], ids=["many cells", "long cells"])
def test_a_cell_that_is_repeated_by_the_million_is_refused(text):
    row = (
        '<table:table-row table:number-rows-repeated="9000"><table:table-cell '
        f'table:number-columns-repeated="{10_000 if text == "cat" else 20}" '
        f'office:value-type="string"><text:p>{text}</text:p></table:table-cell></table:table-row>'
    )
    saved = io.BytesIO()
    with zipfile.ZipFile(SAMPLES / "words.ods") as sample, zipfile.ZipFile(saved, "w") as archive:
        for name in sample.namelist():
            grown = sample.read(name).replace(b"</table:table>", f"{row}</table:table>".encode())
            archive.writestr(name, grown)
    with pytest.raises(Problem, match="the list is too big"):
        read_word_list("list.ods", saved.getvalue())


def test_a_workbook_that_is_too_big_only_as_a_whole_is_read_a_sheet_at_a_time(monkeypatch):
    monkeypatch.setattr("moderator.decks.word_lists.word_list.MOST_TARGETS", 2)
    book = workbook(Pets=[["cat"], ["dog"]], Farm=[["hen"]])
    with pytest.raises(Problem, match=r"Choose one sheet.*Pets, Farm"):
        read_word_list("list.xlsx", book)
    assert words(read_word_list("list.xlsx", book, sheet="farm")) == ["hen"]
