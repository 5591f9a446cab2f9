"""Model-written files in the shapes of real ones. Each stands for a kind."""

import json
from pathlib import Path

import pytest

from moderator.decks.classes.class_list import read_class_list
from moderator.decks.word_lists.word_list import read_word_list

FOLDER = Path(__file__).parent / "samples" / "kinds"
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes())
IN_DOUBT = {
    "slash-in-target.txt",
    "slash-variant.txt",
    "not-a-pupil.csv",
    "seating-plan.xlsx",
    "initials.txt",
}


@pytest.mark.parametrize("name", EXPECTED)
def test_each_kind_is_right_and_only_a_doubt_is_asked_about(name):
    content = (FOLDER / name).read_bytes()
    if EXPECTED[name]["kind"] == "class":
        read = read_class_list(name, content)
        items = read.names
    else:
        read = read_word_list(name, content)
        items = [card.word for card in read.targets]
        assert not any(card.equivalents for card in read.targets)
    assert sorted(items) == sorted(EXPECTED[name]["expect"])
    assert bool(read.questions) == (name in IN_DOUBT)


@pytest.mark.parametrize(
    ("text", "likely", "other"),
    [
        ("Animals\ncat\ndog\nhen", "Animals cat dog hen", "cat dog hen"),
        (
            "Pets\ncat\ndog\nhen\n\nFood\nrice\negg",
            "cat dog hen rice egg",
            "Pets cat dog hen Food rice egg",
        ),
        ("name\t名字\nage\t年龄", "name age", "age"),
        ("pets: cat, dog, hen\nfood: rice, egg, pie", "cat dog hen rice egg pie", "pets food"),
        ("owl,cat,dog,hen\nfox,bat,ant,bee", "owl cat dog hen fox bat ant bee", "owl fox"),
        ("colour/color\ncat", "colour cat", "colour/color cat"),
    ],
)
def test_a_doubt_about_words_has_a_likely_answer_and_one_other(text, likely, other):
    (asked,) = (read := read_word_list("list", text)).questions
    changed = read_word_list("list", text, changed=[asked.id])
    assert [" ".join(each.dealable()) for each in (read, changed)] == [
        likely.lower(),
        other.lower(),
    ]
    assert "cat" not in str(asked.wording)


@pytest.mark.parametrize(
    ("text", "likely", "other"),
    [
        ("Mrs Patel\nAnn\nBo", "Ann|Bo", "Mrs Patel|Ann|Bo"),
        ("A. Lee\nB. Ray\nC. Wu", "A. Lee|B. Ray|C. Wu", "Lee|Ray|Wu"),
        ("1,Ann,3,Cy\n2,Bo,4,Di", "Ann|Cy|Bo|Di", "Ann Cy|Bo Di"),
        ("Ann\nBo and Cy", "Ann|Bo and Cy", "Ann|Bo|Cy"),
    ],
)
def test_a_doubt_about_a_class_has_a_likely_answer_and_one_other(text, likely, other):
    (asked,) = (read := read_class_list("list", text)).questions
    changed = read_class_list("list", text, changed=[asked.id])
    assert ["|".join(each.names) for each in (read, changed)] == [likely, other]


def test_numbered_homographs_are_one_word_even_without_notes():
    deck = read_word_list(
        "list", "anchor\t锚\nbat 1\t蝙蝠\nbat 2\t球棒\nseal\t海豹\nmp3\t音乐\nowl\t鸮"
    )
    assert list(deck.dealable()) == ["anchor", "bat", "seal", "mp3", "owl"]


def test_a_question_quotes_the_name_and_not_its_marks():
    read = read_class_list("list", (FOLDER / "not-a-pupil.csv").read_bytes())
    assert str(read.questions[0].wording) == 'Is "Points Possible" a pupil?'
