"""Whatever a file holds, it is read as a list or refused in words."""

import random
from pathlib import Path

import pytest

from moderator.decks.classes.class_list import read_class_list
from moderator.decks.word_lists.word_list import LONGEST_TARGET, read_word_list
from moderator.games.seating import Seating
from moderator.games.text import tidy, written_form
from moderator.language import language_codes, language_named
from moderator.problem import Problem

WORDS = "target|Word|equivalents|collision|name|language|group|No.|surname|目标词|姓名|序号|Group 1"
WORDS += "|Total: 3|Unit 2 words|kite|ice cream|Ann|and|English|zh|桥|苹果|é|🦊|n/a|=1|**|sep=|1|2"
MARKS = [
    *',,,;\t\n\n\n\n\r  "、，/|:：#-*.()=。\u200b\u3000\ufeff',
    " - ",
    " and ",
    "1. ",
    "①",
    "\n\n",
]
ENCODINGS = ["utf-8"] * 6 + ["utf-8-sig", "utf-16", "utf-16-le", "gb18030", "cp1252"]


def any_text(rng):
    def piece():
        return rng.choice(WORDS.split("|") if rng.random() < 0.55 else MARKS)

    if rng.random() < 0.5:
        return "".join(piece() for _ in range(rng.choice([1, 2, 3, 5, 8, 30])))
    separator, width = rng.choice(",;\t|、"), rng.randint(1, 4)
    cells = [
        [rng.choice(["", piece(), piece(), piece() + piece()]) for _ in range(width)]
        for _ in range(rng.randint(1, 7))
    ]
    return "\n".join(map(separator.join, cells))


def check_words(content):
    deck = read_word_list("list", content)
    words = [target.word for target in deck.targets]
    assert len(set(map(written_form, words))) == len(words) > 0
    for text in (each for target in deck.targets for each in (target.word, *target.equivalents)):
        assert text == tidy(text) and 0 < len(text) <= LONGEST_TARGET
    return deck.warnings


def check_names(content):
    read = read_class_list("list", content)
    names = tuple(pupil.name for pupil in read.pupils[:50])
    assert Seating.of(names, 1, 50).names == names
    return read.warnings


def is_read(check, content):
    try:
        messages, read = check(content), True
    except Problem as problem:
        messages, read = [problem], False
    for code in language_codes():
        assert all(each.told_in(language_named(code)).startswith("list") for each in messages)
    return read


@pytest.mark.parametrize("check", [check_words, check_names])
def test_any_text(check):
    rng = random.Random(1)
    files = [any_text(rng).encode(rng.choice(ENCODINGS), "replace") for _ in range(600)]
    assert 100 < sum(is_read(check, content) for content in files) < 600


@pytest.mark.parametrize("name", ["words.ods", "words.xls"])
def test_a_spreadsheet_that_is_cut_off(name):
    whole = (Path(__file__).parent / "samples" / name).read_bytes()
    assert is_read(check_words, whole)
    assert not any(is_read(check_words, whole[:end]) for end in (4, 600, len(whole) // 2))
