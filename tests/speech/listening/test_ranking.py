import pytest

from moderator.language import language_named
from moderator.speech.likeness import as_written
from moderator.speech.listening.ranking import best_first

ENGLISH, CHINESE = language_named("en"), language_named("zh")


def rank(whisper, language, vosk=()):
    return best_first([vosk, whisper], language)


def test_vosk_breaks_a_near_tie_by_sound_whatever_its_spelling():
    whisper = [("Crane", -1.0), ("Train", -1.5)]
    assert rank(whisper, ENGLISH)[0][0] == "Crane"
    assert rank(whisper, ENGLISH, [("trane", 0.0)])[0][0] == "Train"


def test_vosk_cannot_overrule_a_sure_whisper():
    assert rank([("Crane", -0.1), ("Train", -6.0)], ENGLISH, [("train", 0.0)])[0][0] == "Crane"


def test_spellings_that_cannot_be_heard_apart_are_one_offer():
    ranked = rank([("Ice cream", -1.0), ("ice-cream", -1.0), ("Icecream", -2.0)], ENGLISH)
    assert [text for text, _ in ranked] == ["Ice cream"]


def test_a_real_word_beats_stray_characters():
    assert rank([("电恼", -1.0), ("电脑", -2.0)], CHINESE)[0][0] == "电脑"


def test_stray_characters_speak_for_the_word_with_their_syllables_and_tones():
    words = [("知识", -1.0), ("指示", -1.0)]
    assert rank([*words, ("纸事", -0.5)], CHINESE)[0][0] == "指示"
    assert rank([*words, ("芝石", -0.5)], CHINESE)[0][0] == "知识"


def test_a_sentences_first_word_gains_nothing_by_being_short():
    assert rank([("Once upon a time", -1.0), ("Once", -2.0)], ENGLISH)[0][0] == "Once upon a time"


def test_an_answer_is_not_said_twice_over():
    heard = [("Let it be. Let it be. Let it be", -1.0), ("Let it be", -3.0)]
    assert rank(heard, ENGLISH)[0][0] == "Let it be"


@pytest.mark.parametrize(
    ("heard", "written"),
    [
        ("Snow White. And the Seven Dwarfs", "Snow White And the Seven Dwarfs"),
        ("Mrs. Doubtfire", "Mrs. Doubtfire"),
        ("J. K. Rowling", "J. K. Rowling"),
    ],
)
def test_a_pause_in_a_title_leaves_no_full_stop(heard, written):
    assert as_written(heard, ENGLISH) == written
