"""`read_tables` is promised to other programs. The values are those that the release gives."""

import pytest

from moderator.decks.reading.headers import Headers
from moderator.decks.reading.rows import Notes
from moderator.decks.reading.tables import read_tables

WORDS = Headers("words", main=("target", "perhaps_target"))
CLASS = Headers("class", main=("name", "given_name", "family_name"))


@pytest.mark.parametrize(
    ("headers", "text", "columns", "cells"),
    [
        (WORDS, "kite\nriver\n", {}, [("kite",), ("river",)]),
        (WORDS, "1,kite\n2,river\n3,owl\n", {}, [("kite",), ("river",), ("owl",)]),
        (
            WORDS,
            "sofa,couch\ntaxi,cab\nowl\n",
            {},
            [("sofa", "couch"), ("taxi", "cab"), ("owl", "")],
        ),
        (
            WORDS,
            "unit,word,synonyms\n1,sofa,couch\n2,kite\n",
            {"other": [0], "target": [1], "equivalents": [2]},
            [("1", "sofa", "couch"), ("2", "kite", "")],
        ),
        (
            CLASS,
            "name;group\nAnn;A\nBo;B\n",
            {"name": [0], "group": [1]},
            [("Ann", "A"), ("Bo", "B")],
        ),
    ],
)
def test_a_table_has_its_columns_by_role_and_rows_of_one_width(headers, text, columns, cells):
    (table,) = read_tables("list.csv", text.encode(), headers, Notes())
    assert (table.file, table.columns) == ("list.csv", columns)
    assert [row.cells for row in table.rows] == cells
    assert table.column(0) == [row[0] for row in cells]
