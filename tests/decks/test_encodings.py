import pytest

from moderator.decks.word_lists.word_list import read_word_list
from moderator.encoding import encoding_of
from moderator.problem import Problem

WESTERN = "café\npiñata\ncrème brûlée\nValentine’s Day\npear\nkettle"
SIMPLIFIED = "苹果\n香蕉\n西瓜\n草莓\n老师\n学校"
TRADITIONAL = "蘋果\n香蕉\n電腦\n飛機\n老師\n學校"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


def read(text, saved_as, **choices):
    deck = read_word_list("list.txt", text.encode(saved_as), **choices)
    return "\n".join(card.word for card in deck.targets), " ".join(map(str, deck.warnings))


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("text", [WESTERN, SIMPLIFIED, TRADITIONAL], ids=len)
def test_unicode_is_read_without_a_warning(text, encoding):
    assert read(text, encoding) == (text, "")


@pytest.mark.parametrize(
    ("text", "encoding", "name"),
    [
        (WESTERN, "cp1252", "Windows-1252"),
        (SIMPLIFIED, "gbk", "GB18030"),
        (TRADITIONAL, "big5", "Big5"),
    ],
)
def test_any_other_encoding_is_named(text, encoding, name):
    words, warnings = read(text, encoding)
    assert words == text and f"taken to be {name}" in warnings


@pytest.mark.parametrize(("text", "encoding"), [(WESTERN, "Mac Roman"), ("猫", "GB18030")])
def test_an_encoding_can_be_chosen(text, encoding):
    assert read(text, encoding, encoding=encoding) == (text, "")


def test_an_encoding_that_does_not_fit_is_refused():
    with pytest.raises(Problem, match="not text in UTF-8"):
        read(SIMPLIFIED, "gbk", encoding="UTF-8")


def test_a_picture_is_refused():
    with pytest.raises(Problem, match=r"list\.txt: this is not"):
        read_word_list("list.txt", b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00")


@pytest.mark.parametrize("sign", ["™", "€5", "→", "😀"])
def test_one_sign_does_not_turn_utf_8_into_another_encoding(sign):
    text = f"kettle\npear\nsofa {sign}\nladder\ncandle\nrocket"
    assert text.encode().decode(encoding_of(text.encode())) == text
