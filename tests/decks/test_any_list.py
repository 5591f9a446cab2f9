"""Whatever a file holds, it is read as a list or refused in words."""

import random
import re
from itertools import count
from pathlib import Path

import pytest

from moderator.decks.classes.class_list import read_class_list
from moderator.decks.reading.grid import Reading
from moderator.decks.word_lists.word_list import LONGEST_TARGET, preview, read_word_list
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
    return [*deck.warnings, *(each.wording for each in deck.questions)]


def check_names(content):
    read = read_class_list("list", content)
    names = tuple(pupil.name for pupil in read.pupils[:50])
    assert Seating.of(names, 1, 50).names == names
    return [*read.warnings, *(each.wording for each in read.questions)]


def is_read(check, content):
    try:
        messages, read = check(content), True
    except Problem as problem:
        messages, read = [problem], False
    for code in language_codes():
        for each in messages:
            told = each.told_in(language_named(code))
            assert told.startswith("list") or ".questions." in each.key
    return read


@pytest.mark.parametrize("check", [check_words, check_names])
def test_any_text(check):
    rng = random.Random(1)
    files = [any_text(rng).encode(rng.choice(ENCODINGS), "replace") for _ in range(600)]
    assert 100 < sum(is_read(check, content) for content in files) < 600


SHAPES = "{}|{}|{}|{}|{}|{}|{} {}|{}:|{}: {}|3. {}|# {}|{}/{}|{} (n.)|{} and {}|{}7|{}@x.org|||"
FIXED = "Word|Name|Surname|First name|Synonyms|Clue|Group|Language|Unit 2|Group 1|1|2|F|en|Boys"


def marked_table(rng):
    """A text in which every made-up word is different, so that each can be followed."""
    made = ("q" + "".join("bcdfgkmprw"[int(d)] for d in f"{n:03}") + "z" for n in count())
    case = rng.choice([str.lower, str.title])

    def cell(shape):
        return shape.format(*(rng.choice([case] * 9 + [str.title])(next(made)) for _ in "12"))

    shapes = [rng.choice(SHAPES.split("|")) for _ in range(rng.randint(1, 5))]
    rows = [[rng.choice(FIXED.split("|")) for _ in shapes]] * (rng.random() < 0.5)
    for _ in range(rng.randint(1, 9)):
        odd = rng.choices([*SHAPES.split("|"), *FIXED.split("|")], k=rng.randint(0, 6))
        rows.append([*map(cell, odd if rng.random() < 0.25 else shapes)])
    return "\n".join(map(rng.choice([",", ", ", "\t", ";"]).join, rows))


def shown_of_words(text, changed):
    seen = preview("list", text, Reading("words", changed=changed))
    left_out = [(reason, cell) for grid in seen.grids for _, cell, reason in grid.left_out()]
    return f"{seen.deck.targets} {seen.units}", left_out, seen.deck.questions


def shown_of_class(text, changed):
    read = read_class_list("list", text, changed=changed)
    return str(read.pupils), read.left_out, read.questions


@pytest.mark.parametrize("shown_of", [shown_of_words, shown_of_class])
def test_every_filled_cell_is_used_or_shown_as_left_out_with_its_reason(shown_of):
    rng, read, language = random.Random(2), 0, language_named()
    for text in (marked_table(rng) for _ in range(250)):
        try:
            first = shown_of(text, ())
            other = shown_of(text, [each.id for each in first[2]])
        except Problem:
            continue
        read += 1
        for used, left_out, _ in (first, other):
            assert all(language.has(f"lists.reasons.{reason}") for reason, _ in left_out)
            lost = [w for w in re.findall(r"(?i)q\w{3}z", text) if w not in f"{used} {left_out}"]
            assert not lost, text
    assert read > 180


@pytest.mark.parametrize("name", ["words.ods", "words.xls"])
def test_a_spreadsheet_that_is_cut_off(name):
    whole = (Path(__file__).parent / "samples" / name).read_bytes()
    assert is_read(check_words, whole)
    assert not any(is_read(check_words, whole[:end]) for end in (4, 600, len(whole) // 2))
