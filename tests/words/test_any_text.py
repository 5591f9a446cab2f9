"""Whatever is typed or misheard, and whatever a language's folder leaves out."""

import re
import shutil

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from moderator.games.text import LONGEST_TEXT, equal
from moderator.language import Language, language_named
from moderator.paths import shipped
from moderator.words.family import is_obscene
from moderator.words.names import alike_names, fitting_names
from moderator.words.phrases.spoken import Reading, understand
from moderator.words.sounds.homophones import homophones, sound_alike
from moderator.words.spelling.aloud import spell_out, spelled
from moderator.words.suggestions import is_near_miss, warm_up

PIECES = [
    *re.split(r"\|", "um|ha|is it|I wrote|same as|seat|a|the|double|as in|for|space|acute|x-ray"),
    *re.split(r"\|", "you|1984|th|VIII|St|'s|Sam|pass|laughs|我猜|一样|大桥|two|oscar"),
    *'b7&()*,.-"的是吗吧和桥嗯〇²٣İßﷺ🦊\u0301\0\ud800',
]
pieces = st.lists(st.sampled_from(PIECES), max_size=8)
texts = st.text(max_size=30) | pieces.map(" ".join) | pieces.map("".join)
lists = st.lists(texts, max_size=4)
languages = st.sampled_from(["en", "zh"]).map(language_named)
thorough = settings(max_examples=50)


@thorough
@given(texts, texts, lists, languages)
def test_a_right_guess_is_never_a_near_miss(answer, guess, offered, language):
    assert not (is_near_miss(answer, guess, offered, language) and equal(answer, guess))
    assert not is_near_miss(answer, f" {answer} ", offered, language)


@thorough
@given(texts, lists, languages)
@example('I wrote ""', [], language_named("en"))
def test_the_literal_transcript_is_always_on_offer(literal, others, language):
    reading = understand([literal, *others], language)
    assert any(equal(literal, each) for each in (reading.text or "", *reading.alternatives))
    assert len(reading.alternatives) <= 4


@thorough
@given(lists, languages)
def test_a_spelling_is_never_blank_or_too_long(said, language):
    assert all(0 < len(way.strip()) <= LONGEST_TEXT for way in spelled(said, language))


@thorough
@given(lists, lists, languages)
def test_a_name_is_one_of_those_given(said, names, language):
    assert set(fitting_names(said, names, language)) <= set(range(len(names)))
    assert all(set(pair) <= set(names) for pair in alike_names(names, language))


@thorough
@given(texts, texts, languages)
@example("\U0003134b", "", language_named("zh"))
def test_what_is_offered_or_read_out_is_clean(text, other, language):
    assert not any(is_obscene(word, language) for word in homophones(text, language))
    assert sound_alike(text, other, language) == sound_alike(other, text, language)
    assert spell_out(text, language).isprintable()


@pytest.mark.parametrize("code", ["en", "zh"])
@pytest.mark.parametrize(
    "piece", ["ha ", "hah", "I wrote ", "9", "1 ", "St ", ", ", "(", "的", "ﷺ"]
)
def test_endless_repetition_comes_to_an_end(piece, code):
    text, language = piece * 5000 + "!x", language_named(code)
    assert not is_near_miss("lighthouse", text, [text] * 100, language)
    assert len(understand([text] * 100, language).alternatives) <= 4
    assert fitting_names([text], ["Bartholomew"], language) == ()
    assert len(spelled([text], language)) <= 5
    assert not is_obscene(text, language)


@pytest.fixture
def bare_language(tmp_path, monkeypatch):
    """A new folder that says nothing about its words."""
    (tmp_path / "xx").mkdir()
    for name in ("language.toml", "commands.toml"):
        shutil.copy(shipped("prompts") / "en" / name, tmp_path / "xx")
    for module in ("moderator.language", "moderator.words.word_data"):
        monkeypatch.setattr(f"{module}.shipped", lambda name: tmp_path)
    return Language("xx")


def test_a_language_without_word_lore_goes_by_spelling(bare_language):
    warm_up(bare_language)
    assert is_near_miss("Brücke", "brucken", [], bare_language)
    assert is_near_miss("мост", "пост", [], bare_language)
    assert not is_near_miss("eight", "ate", [], bare_language)
    assert understand(["um Brücke"], bare_language) == Reading("um Brücke")
    assert spelled(["m o s t"], bare_language) == ("most",)
    assert spell_out("мост", bare_language) == "М, О, С, Т"
    assert fitting_names(["Jurgen"], ["Anke", "Jürgen"], bare_language) == (1,)
    assert homophones("flour", bare_language) == ()
    assert not is_obscene("Brücke", bare_language)
