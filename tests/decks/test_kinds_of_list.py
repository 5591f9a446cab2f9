"""Model-written files in the shapes of real ones. Each stands for a kind."""

import json
import random
from pathlib import Path

import pytest

from moderator.decks.classes.class_list import read_class_list
from moderator.decks.dealing.deck import built_in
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
        ("Farm\ncat\ndog\nhen", "Farm cat dog hen", "cat dog hen"),
        ("Animals\ncat\ndog\nhen", "cat dog hen", "Animals cat dog hen"),
        ("animals\ncat\ndog\nfood\nrice", "animals cat dog food rice", "cat dog rice"),
        (
            "Home\ncup\npan\nGarden\nhose\nshed",
            "Home cup pan Garden hose shed",
            "cup pan hose shed",
        ),
        ("Farm\ncat 猫\ndog 狗\nhen 鸡", "cat dog hen", "Farm cat dog hen"),
        ("cat [kæt] n. 猫\ndesk desk n. 桌\nfish fɪʃ n. 鱼", "cat desk fish", "cat desk desk fish"),
        ("cat Katze\ndog Hund\ntree Baum", "cat dog tree", "cat Katze dog Hund tree Baum"),
        ("| Word | Type |\n| ab\\|heben | v |\n| allein | a |", "abheben allein", "ab allein"),
        ("dog-chien\ntree-arbre", "dog tree", "dog-chien tree-arbre"),
        ("cat\n1984\n2026-01-02", "cat 1984 2026-01-02", "cat"),
        ("cat,dog\nhen,owl\nfox,bat", "cat hen fox", "cat dog hen owl fox bat"),
        (
            "Pets\ncat\ndog\nhen\n\nFood\nrice\negg",
            "cat dog hen rice egg",
            "Pets cat dog hen Food rice egg",
        ),
        ("name\t名字\nage\t年龄", "name age", "age"),
        ("pets: cat, dog, hen\nfood: rice, egg, pie", "cat dog hen rice egg pie", "pets food"),
        ("owl,cat,dog,hen\nfox,bat,ant,bee", "owl cat dog hen fox bat ant bee", "owl fox"),
        ("colour/color\ncat", "colour cat", "colour/color cat"),
        ("农场\n猫\n狗\n\n果园\n梨\n桃", "农场 猫 狗 果园 梨 桃", "猫 狗 梨 桃"),
        ("1\tcat\t猫\t3\tpen\t笔\n2\tdog\t狗\t4\tbag\t包", "cat dog pen bag", "cat dog"),
        ("cat,猫,,pen,笔\ndog,狗,,bag,包", "cat dog pen bag", "cat dog"),
        ("Pets\tcat, dog, hen\nFood\trice, egg, pie", "cat dog hen rice egg pie", "pets food"),
        ("verb,act\nnoun,name\ncomma,rest\ndot,end", "verb noun comma dot", "act name rest end"),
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
        ("Ann Bo Cy and Di", "Ann|Bo|Cy|Di", "Ann Bo Cy|Di"),
        ("Ann Li 85\nBo Wu 70", "Ann Li|Bo Wu", "Ann Li 85|Bo Wu 70"),
        ("Ann (absent)\nBo\nCy", "Ann|Bo|Cy", "Ann (absent)|Bo|Cy"),
        ("7B\nAnn\nBo", "Ann|Bo", "7B|Ann|Bo"),
        ("Name\nAnn2\nBo\nCy", "Ann2|Bo|Cy", "Bo|Cy"),
        ("Sam\nSam 2\nBo", "Sam|Sam 2|Bo", "Sam|Bo"),
        ("Maple\nA Li\nB Wu\nC Ng", "A Li|B Wu|C Ng", "Maple|A Li|B Wu|C Ng"),
        ("Red\tBlue\nAnn\tCy\nBo\tDi", "Ann|Bo|Cy|Di", "Red Blue|Ann Cy|Bo Di"),
        ("Will\tPage\nAnn\tLee", "Will Page|Ann Lee", "Ann|Lee"),
        ("A. Lee\nB. Ray\nC. Wu", "A. Lee|B. Ray|C. Wu", "Lee|Ray|Wu"),
        ("1,Ann,3,Cy\n2,Bo,4,Di", "Ann|Cy|Bo|Di", "Ann|Bo"),
        ("Ann\nBo and Cy", "Ann|Bo and Cy", "Ann|Bo|Cy"),
        ("Maple\n\nAnn\nBo\nCy", "Maple|Ann|Bo|Cy", "Ann|Bo|Cy"),
        ("Kind;Raum\nAnn;5a\nBo;5a\nCy;5b\nDi;6c", "Ann|Bo|Cy|Di", "Kind|Ann|Bo|Cy|Di"),
        ("Name,Quiz\nMax score,9\nAnn,7\nBo,8", "Ann|Bo", "Max score|Ann|Bo"),
        ("姓名,语文\n王磊,90\n刘芳,88\n最高分,90", "王磊|刘芳", "王磊|刘芳|最高分"),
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


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("#separator:tab\n苹果\tapple\n# 下周再学\n老虎\ttiger", "苹果 老虎"),
        ("水果：苹果、香蕉、梨\n文具：铅笔 橡皮 尺子", "苹果 香蕉 梨 铅笔 橡皮 尺子"),
        ("owl 부엉이\ncat кошка\ndog いぬ", "owl cat dog"),
        ('word,meaning\n"owl,",bird\ncat,pet', "owl cat"),
        ("owl\ncat\nhen\n\nrice\negg\npie", "owl cat hen rice egg pie"),
    ],
)
def test_what_is_not_in_doubt_draws_no_question(text, words):
    read = read_word_list("list", text)
    assert (" ".join(card.word for card in read.targets), read.questions) == (words, ())


@pytest.mark.parametrize("language", ["en", "zh-Hans"])
@pytest.mark.parametrize("shape", ["{word}", "{n}. {word}", "{word}\t{n}00 uses", "{word} (n.)"])
def test_a_clean_list_draws_no_question(language, shape):
    rng, known = random.Random(3), [card.word for card in built_in(language).targets]
    for _ in range(40):
        words = rng.sample(known, rng.randint(6, 30))
        text = "\n".join(shape.format(n=n, word=word) for n, word in enumerate(words, 1))
        read = read_word_list("list", text)
        assert ([card.word for card in read.targets], read.questions) == (words, ())


def test_words_that_only_spaces_separate_are_asked_about():
    read = read_word_list("list", "owl cat dog hen")
    assert list(read.dealable()) == ["owl", "cat", "dog", "hen"] and read.questions


@pytest.mark.parametrize(
    "text", ["Lions,Tigers\nAnn,Cy\nBo,Di", ",Lions,Tigers\n1,Ann,Cy\n2,Bo,Di"]
)
def test_a_team_in_each_column_is_a_group(text):
    pupils = {(pupil.name, pupil.group) for pupil in read_class_list("list", text).pupils}
    assert pupils == {("Ann", "Lions"), ("Bo", "Lions"), ("Cy", "Tigers"), ("Di", "Tigers")}
