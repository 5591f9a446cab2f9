import pytest

from moderator.words.sounds.pinyin import pinyin


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("熊猫", "xióng māo"),
        ("银行", "yín háng"),
        ("自行车", "zì xíng chē"),
        ("銀行", "yín háng"),
        ("妈妈", "mā ma"),
        ("肚子", "dù zi"),
        ("T恤", "T xù"),
        ("panda", ""),
    ],
)
def test_a_word_is_read_whole(text, read):
    assert pinyin(text) == read
