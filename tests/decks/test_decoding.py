import pytest

from moderator.decks.word_list import read_word_list
from moderator.problem import Problem

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
WESTERN = [
    "café",
    "éclair\npear",
    "piñata\njalapeño",
    "crème brûlée\nnaïve",
    "Valentine’s Day",
    "García\nZoë\nBjörn",
    "Straße\nMüsli",
]
SIMPLIFIED = ["猫", "苹果", "联通", "苹果\n香蕉", "土豆、西红柿", "T恤\n卡拉OK", "饕餮\n麒麟\n凤凰"]
TRADITIONAL = ["蘋果", "蘋果\n香蕉", "電腦、飛機、學校", "許功蓋\n老師"]


@pytest.mark.parametrize(
    ("texts", "encoding"),
    [
        *[(WESTERN, each) for each in ("cp1252", "mac_roman")],
        *[(SIMPLIFIED, each) for each in ("gbk", "gb18030")],
        *[(TRADITIONAL, each) for each in ("big5", "gbk")],
        *[(["cat\ndog", "café\npear", "苹果、香蕉", "蘋果\n香蕉"], each) for each in UNICODE],
        (["кот\nдом", "γάτα", "ねこ\nいぬ", "🎉 party"], "utf-8"),
    ],
)
def test_even_a_word_or_two_is_read_in_any_usual_encoding(texts, encoding):
    for text in texts:
        deck = read_word_list("list.txt", text.encode(encoding))
        assert [card.word for card in deck.targets] == text.replace("、", "\n").split("\n")


def test_a_narrow_call_draws_a_warning_and_a_clear_one_does_not():
    assert "mac_roman" in str(read_word_list("a.txt", "piñata".encode("mac_roman")).warnings[0])
    assert read_word_list("a.txt", "苹果\n香蕉\n西瓜\n草莓".encode("gbk")).warnings == ()


def test_utf8_that_excel_once_misread_is_mended():
    twice = "café\npiñata".encode().decode("cp1252").encode()
    assert [card.word for card in read_word_list("a.csv", twice).targets] == ["café", "piñata"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("苹果\n香蕉\n西瓜".encode()[:-1], "line 3: some characters are damaged"),
        ("苹果\n香蕉\n西瓜\n".encode() + b"caf\xe9", "line 4: some characters are damaged"),
        ("pear\ncaf\ufffd".encode(), "line 2: some characters are damaged"),
        (b"apple\npear\x00\nplum\nlemon\n", "line 2: some characters are damaged"),
        (b"pear\n??\n???", "line 2: some letters were lost"),
        ("cat\nкот\nсобака\nдом".encode("cp1251"), "line 2: the text's encoding cannot be told"),
        ("ねこ\nいぬ".encode("shift_jis"), "line 1: the text's encoding cannot be told"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00", "not a text file"),
    ],
)
def test_text_that_would_be_misread_is_refused(content, cause):
    with pytest.raises(Problem, match=f"list.txt.*{cause}"):
        read_word_list("list.txt", content)


def test_a_long_list_in_a_rarer_encoding_is_read_with_a_warning():
    words = "собака кошка лошадь корова дерево солнце облако ветер школа учитель тетрадь окно стол"
    words += " молоко хлеб яблоко апельсин машина самолет поезд город деревня река озеро море"
    deck = read_word_list("list.txt", words.replace(" ", "\n").encode("cp1251"))
    assert [card.word for card in deck.targets] == words.split()
    assert "cp1251" in str(deck.warnings[0])
