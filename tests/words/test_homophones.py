import pytest

from moderator.language import language_named
from moderator.words.sounds.dictionary import looked_up
from moderator.words.sounds.homophones import homophones, sound_alike

ENGLISH, CHINESE = language_named("en"), language_named("zh")


@pytest.mark.parametrize(
    ("text", "others"),
    [
        ("Flower.", ("flour",)),
        ("two", ("to", "too")),
        ("right", ("write", "rite")),
        ("for", ("four", "fore")),
        ("light house", ("lighthouse",)),
        ("smith", ()),
        ("zzyzx", ()),
        ("", ()),
    ],
)
def test_only_everyday_spellings_are_offered_commonest_first(text, others):
    assert homophones(text, ENGLISH) == others


def test_no_obscenity_is_offered():
    assert "damn" not in homophones("dam", ENGLISH)


def test_mandarin_homophones_share_their_tones():
    assert "攻势" in homophones("公式", CHINESE)
    assert "公司" not in homophones("公式", CHINESE)
    assert "卖" not in homophones("买", CHINESE)


def test_sound_alike_means_that_a_listener_needs_the_spelling():
    assert sound_alike("flour", "Flower", ENGLISH)
    assert sound_alike("8", "eight", ENGLISH)
    assert sound_alike("light-house", "lighthouse", ENGLISH)
    assert sound_alike("桥", "橋", CHINESE)
    assert not sound_alike("bridge", "fridge", ENGLISH)
    assert not sound_alike("cat", "cats", ENGLISH)
    assert not sound_alike("", "", ENGLISH)


def test_the_dictionary_is_searched_from_end_to_end():
    assert looked_up("'bout") == [("B", "AW", "T")]
    assert looked_up("read") == [("R", "EH", "D"), ("R", "IY", "D")]
    assert looked_up("zywicki")
    assert looked_up("zzzzzz") == looked_up("") == []
