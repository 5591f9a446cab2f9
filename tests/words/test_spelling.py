import shutil
import subprocess

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from moderator.language import language_named
from moderator.words.family import is_obscene
from moderator.words.spelling.aloud import spell_out, spelled

ENGLISH, CHINESE = language_named("en"), language_named("zh")


@pytest.mark.parametrize(
    ("said", "word"),
    [
        ("f l o u r", "flour"),
        ("F-L-O-U-R.", "flour"),
        ("F. L. O. U. R.", "flour"),
        ("ef el oh you are", "flour"),
        ("if l o you're", "flour"),
        ("FLOUR", "flour"),
        ("FL OUR", "flour"),
        ("Flour.", "flour"),
        ("Flour, F-L-O-U-R, flour.", "flour"),
        ("um, f l o u r", "flour"),
        ("Foxtrot, Lima, Oscar, Uniform, Romeo.", "flour"),
        ("fox trot leemah oscar uniforms romeo", "flour"),
        ("dealt her oscar golf seat error", "dogs"),
        ("bravo oscar x-ray", "box"),
        ("b a double l", "ball"),
        ("double you a x", "wax"),
        ("v a c double u m", "vacuum"),
        ("p as in boy, a, t for tiger", "bat"),
        ("k and i g h t", "knight"),
        ("i c e space a g e", "ice age"),
        ("y o hyphen y o", "yo-yo"),
        ("Y-O-hyphen-Y-O", "yo-yo"),
        ("c a f e acute", "café"),
        ("r two d 2", "r2d2"),
        ("one nine eight four", "1984"),
        ("capital o apostrophe n e i l", "o'neil"),
        ("f b i", "FBI"),
    ],
)
def test_letters_are_joined(said, word):
    assert spelled([said], ENGLISH)[0] == word


def test_letters_outrank_a_word_that_the_recogniser_made_of_them():
    assert spelled(["Flower", "f l o u r"], ENGLISH) == ("flour", "flower")


def test_a_rare_spelling_is_not_corrected():
    assert spelled(["f l o w r"], ENGLISH)[0] == "flowr"


def test_a_word_one_misheard_letter_away_is_offered_second():
    assert spelled(["e n b r a c e"], ENGLISH)[:2] == ("enbrace", "embrace")


def test_a_misheard_letter_never_makes_an_obscenity():
    assert spelled(["s h i t", "s h i p"], ENGLISH) == ("ship",)


@pytest.mark.parametrize("texts", [[], [""], ["..."], ["um"], ["space"]])
def test_nothing_spelled(texts):
    assert spelled(texts, ENGLISH) == ()


@pytest.mark.parametrize(
    ("said", "word"),
    [
        ("大桥的桥", "桥"),
        ("大桥的乔", "桥"),
        ("电灯的灯，宝塔的塔。", "灯塔"),
        ("电灯 的 登 宝塔 的 他", "灯塔"),
        ("目的的的", "的"),
        ("三点水的河", "河"),
        ("弓长张", "张"),
        ("灯，塔", "灯塔"),
        ("K T V", "KTV"),
    ],
)
def test_characters_are_taken_from_their_examples(said, word):
    assert spelled([said], CHINESE)[0] == word


def test_spelling_out_names_spaces_marks_and_accents():
    assert spell_out("Café a-1 🐱", ENGLISH) == (
        "C, A, F, E, acute accent, space, A, hyphen, 1, space, a symbol"
    )


@given(st.from_regex(r"[a-zéñ0-9]{1,8}([ '-][a-z]{1,8})?", fullmatch=True))
def test_what_is_spelled_out_can_be_read_back(text):
    assume(not is_obscene(text, ENGLISH))
    assert spelled([spell_out(text, ENGLISH)], ENGLISH)[0].lower() == text


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
def test_a_voice_says_the_letter_a_and_not_the_article():
    said = spell_out("aba à", ENGLISH)
    command = ["espeak-ng", "-q", "-x", "-v", "en-us"]
    phonemes = subprocess.run(command, input=said, capture_output=True, text=True, check=True)
    assert phonemes.stdout.count("'eI") == 5  # three As, "space" and "grave"


@pytest.mark.parametrize("word", ["桥", "灯塔", "银行", "长城"])
def test_a_character_is_told_by_another_word_that_holds_it(word):
    told = spell_out(word, CHINESE)
    assert spelled([told], CHINESE) == (word,)
    assert not any(part.startswith(f"{word}的") for part in told.split("，"))


def test_a_character_with_no_other_word_is_told_by_its_own():
    assert spell_out("蝙蝠", CHINESE) == "蝙蝠的蝙，蝙蝠的蝠"


def test_a_rare_character_is_told_by_its_sound():
    assert spell_out("饕", CHINESE) == "饕，拼音 T A O，第一声"


def test_a_guesser_gets_no_example_that_could_be_a_clue():
    assert spell_out("猫", CHINESE, examples=False) == "猫，拼音 M A O，第一声"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("驴", "驴，拼音 L U 上加两点，第二声"),
        ("略", "略，拼音 L U 上加两点 E，第四声"),
        ("驴拉磨", "磨，拼音 M O，第四声"),
        ("磨刀", "磨，拼音 M O，第二声"),
        ("长裙", "长，拼音 C H A N G，第二声"),
        ("銀行", "行，拼音 H A N G，第二声"),
    ],
)
def test_a_character_is_told_as_a_textbook_reads_it_in_that_word(text, told):
    assert told in spell_out(text, CHINESE, examples=False)
