import pytest
from hypothesis import given
from hypothesis import strategies as st

from moderator.speech.voices.text import LONGEST_PIECE, clean, pieces


def texts(text, code="en"):
    return [piece.text for piece in pieces(text, code)]


@pytest.mark.parametrize(
    ("typed", "spoken"),
    [
        ("\x01450S fast", "450S fast"),
        ('<volume level="0"/>Ann', 'volume level="0"/ Ann'),
        ("[[volm 0]] Bo ［［x］］", "volm 0 Bo x"),
        ("Cy 🎉👨‍👩‍👧❤️", "Cy"),
        ("light\u200bhouse\n\tkeeper", "lighthouse keeper"),
        ("AT&T's café, 50%", "AT&T's café, 50%"),
    ],
)
def test_a_voice_gets_no_orders_from_a_players_text(typed, spoken):
    assert clean(typed) == spoken


def test_text_is_split_into_sentences_but_not_after_a_title():
    assert texts("Pens down. Dr. Who? 3.5 points!") == ["Pens down.", "Dr. Who?", "3.5 points!"]
    assert texts("停笔。小明呢？", "zh-Hans") == ["停笔。", "小明呢？"]


def test_a_chinese_name_in_an_english_line_goes_to_the_mandarin_voice():
    found = [(piece.text, piece.language) for piece in pieces("Well done, 小明!", "en")]
    assert found == [("Well done,", "en"), ("小明", "zh-Hans")]


@given(
    st.text("ab c,.?桥。", max_size=400) | st.text(max_size=400), st.sampled_from(["en", "zh-Hans"])
)
def test_pieces_are_short_and_lose_no_letter(text, code):
    found = texts(text, code)
    assert all(0 < len(piece) <= LONGEST_PIECE for piece in found)
    assert list(filter(str.isalnum, "".join(found))) == list(filter(str.isalnum, clean(text)))


def test_a_masked_word_is_a_bleep():
    assert texts("Bo wrote D*** Cheney.", "en") == ["Bo wrote bleep Cheney."]
