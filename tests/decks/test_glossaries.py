"""Vocabulary lists in the shapes of textbooks, dictionaries and flash-card programs."""

import pytest

from moderator.decks.reading.grid import Reading
from moderator.decks.word_lists.word_list import preview, read_word_list
from moderator.games.duplicates.target import Target
from moderator.problem import Problem

FIELDS = ("en", "ipa", "zh", "old", "pinyin", "means")
ENTRIES = [
    ("kettle", "ˈketl", "水壶", "水壺", "shuǐhú", "a pot that boils water, often electric"),
    ("ice cream", "ˌaɪs ˈkriːm", "冰淇淋", "冰淇淋", "bīng qí lín", "a cold, sweet food; a treat"),
    ("ladder", "ˈlædə(r)", "梯子", "梯子", "tīzi", "steps you can carry"),
    ("T-shirt", "'ti:ʃɜ:t", "T恤", "T恤", "T xù", 'a top shaped like a "T"'),
    ("rocket", "ˈrɒkɪt", "火箭", "火箭", "huǒjiàn", "it flies to space"),
    ("wallet", "ˈwɒlɪt", "钱包", "錢包", "qiánbāo", "it holds money, cards, and notes"),
]


def laid_out(shape):
    """What follows the shape's last new line is written for each entry."""
    top, _, line = shape.rpartition("\n")
    lines = (
        line.format(n=at + 1, unit=at // 3 + 1, **dict(zip(FIELDS, entry, strict=True)))
        for at, entry in enumerate(ENTRIES)
    )
    return "\n".join([top, *lines]).lstrip("\n")


def words(text, **choices):
    return [card.word for card in read_word_list("list", text, **choices).targets]


@pytest.mark.parametrize(
    "shape",
    [
        "{en} [{ipa}] n. {zh}，{old}；{zh}",
        "{en}[{ipa}]n.{zh}",
        "{en} /{ipa}/ n. {zh}",
        "{en}/{ipa}/ {zh}",
        "{en}   [{ipa}]   n. {zh}  v. {old}",
        "{n}. {en} [{ipa}] vt. & n. {zh}",
        "{n} {en} {zh}",
        "{n}、{en} {zh}",
        "{en}{zh}",
        "{en}：{zh}",
        "{en}，{zh}",
        "{en}（{zh}）",
        "*{en} n./v.{zh}；{old}",
        "大学入学考试7000字\n{en} n.{zh}",
        "Core list\n\n{en} n., v. B1",
        "{en} adj./adv., exclam. A2",
        "{en} noun",
        "{en} (n)",
        "{en} (n.) - {means}",
        "{en} (noun): {means}",
        "{en}: {means}",
        "{en} - {means}",
        "{en}—{means}",
        "{en} = {means}",
        "• {en} – {means}",
        "{n}. **{en}** – {means}",
        "{en},{means}",
        "{en};{means}",
        "{en}|{means}",
        "{en}\t{means}",
        "{means}\t{en}",
        "{en}\t{zh}",
        "{en}\r{zh}",
        "{en}\r{means}\r",
        "{en},n.,{zh}",
        "{en}\tnoun\tB1",
        "{en},{n}000",
        "{n}\t{en}\t/{ipa}/\tn.\t{zh}",
        "W{n:04},{en},{zh}",
        "Unit {unit},{en}",
        "Unit {unit}\t{en}\t{zh}",
        "{en}\t{zh}\tLesson {unit}",
        "{unit},{n},{en},{zh}",
        "Term,Definition\n{en},{means}",
        "English,Chinese\n{en},{zh}",
        "Year 5 vocabulary\n\nWeek;Word;Meaning\n{unit};{en};{zh}",
        "Topic,Key term,Translation\nHome,{en},{zh}",
        "word,class,level\n{en},noun,b1",
        "序号,单元,单词,音标,词性,释义\n{n},Unit {unit},{en},[{ipa}],n.,{zh}",
        "单词 音标 释义\n{en} [{ipa}] {zh}",
        "| Word | Meaning |\n|---|---|\n| {en} | {means} |",
        '<span class="c1">{en}</span>\t{zh}',
        "<b>{en}</b><br>[{ipa}]\t{zh}",
        "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n"
        '#tags column:6\n"#x{n}"\tBasic\tWeek {unit}\t<div>{en}&nbsp;</div>[sound:a.mp3]\tsoft\tx',
        "#separator:Semicolon\n#columns:Back;Front\n{zh};{en}",
        "#separator:comma\n{en},pot,soft",
    ],
)
def test_an_english_glossary_gives_its_headwords(shape):
    deck = read_word_list("list", laid_out(shape).encode())
    assert deck.targets == tuple(Target(entry[0]) for entry in ENTRIES)


@pytest.mark.parametrize(
    "shape",
    [
        "{zh}\t{old}\t{pinyin}\t{means}",
        "{zh},{pinyin},{en}",
        "{zh},{en}",
        "{pinyin}\t{zh}\t{en}",
        "{zh} {pinyin} {en}",
        "{zh} ({pinyin}) - {means}",
        "{zh}（名）",
        "{n} {zh}（{pinyin}）",
        "{zh} [{pinyin}] /{en}/",
        "//HSK 1\n{zh}[{old}]\t{pinyin}\t{means}",
        "Traditional,Simplified,Pinyin,English\n{old},{zh},{pinyin},{en}",
        "ID,Hanzi,Pinyin,POS,Level\nL1-{n:04},{zh},{pinyin},N,{unit}",
        "Chinese,Pinyin,English\n{zh},{pinyin},{en}",
        "课,生词,拼音,词性,英文\n第{unit}课,{zh},{pinyin},名,{en}",
        "第{unit}课\t{zh}\t{pinyin}",
        "词语 拼音\n{zh} {pinyin}",
    ],
)
def test_a_chinese_glossary_gives_its_headwords(shape):
    deck = read_word_list("list", laid_out(shape).encode())
    assert deck.targets == tuple(Target(entry[2]) for entry in ENTRIES)
    assert deck.language == "zh-Hans"


def test_a_comma_in_a_gloss_starts_no_column_of_equivalents():
    deck = read_word_list("list", "kettle n.水壶\npillow n.枕头；靠垫\nladder n.梯子\nrun v.跑")
    assert (deck.targets[1], deck.warnings) == (Target("pillow"), ())


def test_words_that_end_like_a_part_of_speech_stay_whole():
    text = "modern art 现代艺术\nphone number 电话号码\nrock n roll 摇滚"
    assert words(text) == ["modern art", "phone number", "rock n roll"]


@pytest.mark.parametrize(
    "text",
    [
        "cat, dog, hen, owl, fox,\nbat, ant, bee",
        "1. cat 2. dog 3. hen 4. owl\n5. fox 6. bat 7. ant 8. bee",
        "1.\tcat\t2.\tdog\n3.\then\t4.\towl\n5.\tfox\t6.\tbat\n7.\tant\t8.\tbee",
    ],
)
def test_words_that_run_along_several_lines(text):
    assert " ".join(words(text)) == "cat dog hen owl fox bat ant bee"


@pytest.mark.parametrize("between", ["\t", ","])
def test_quizlet_with_semicolons_between_cards(between):
    text = "".join(f"{entry[0]}{between}{entry[5]};" for entry in ENTRIES)
    assert words(text) == [entry[0] for entry in ENTRIES]


def test_a_dictionarys_letters_forms_and_alternatives():
    text = "A\nawake (awoke, awoken) [əˈweɪk] v. 醒\n\nB\nbike/bicycle n. 车\ncan1 modal v. A1\n"
    cards = read_word_list("list", text + "colo(u)r n.颜色\n(to) run v. 跑\nI pron. 我").targets
    assert [card.word for card in cards] == ["awake", "bike", "can", "color", "run", "I"]
    assert not any(card.equivalents for card in cards)


def test_anki_is_believed_about_markup_and_its_first_card():
    assert words("#separator:tab\n#html:false\nword\t词\n<b>\tbold") == ["word", "<b>"]


@pytest.mark.parametrize(
    "text",
    [
        "Unit 1\ncat\ndog\nhen\nUnit 2:\nowl\nfox\nbat",
        "Word,Unit\ncat,Unit 1\ndog,Unit 1\nhen,Unit 1\nowl,Unit 2\nfox,Unit 2\nbat,Unit 2",
        "Unit 1,cat\n,dog\n,hen\nUnit 2,owl\n,fox\n,bat",
        "Unit,Word\nUnit 1,\n,cat\n,dog\n,hen\nUnit 2,\n,owl\n,fox\n,bat",
        "Unit 1,Unit 2\ncat,owl\ndog,fox\nhen,bat",
        "Unit 1: cat, dog, hen\nUnit 2: owl, fox, bat",
        "Word,Meaning\nUnit 1,\ncat,猫\ndog,狗\nhen,鸡\nUnit 2,\nowl,鸮\nfox,狐\nbat,蝠",
    ],
)
def test_units_can_be_chosen(text):
    assert preview("list", text, Reading("words")).units == ("Unit 1", "Unit 2")
    assert words(text) == ["cat", "dog", "hen", "owl", "fox", "bat"]
    assert words(text, units=["unit 2"]) == ["owl", "fox", "bat"]


def test_a_column_can_be_chosen_by_number_or_header():
    text = laid_out("Simplified,Pinyin,English\n{zh},{pinyin},{en}")
    assert words(text, column=3) == words(text, column="english") == [each[0] for each in ENTRIES]


def test_two_lists_side_by_side():
    assert words("Word,Meaning,Word,Meaning\ncat,猫,owl,鸮\ndog,狗,,") == ["cat", "dog", "owl"]


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"column": 4}, 'no column "4". The columns are: 1, 2'),
        ({"units": ["Unit 3"]}, '"Unit 3". It has: Unit 1'),
        ({"sheet": "Words"}, 'no sheet called "Words"'),
        ({"encoding": "klingon"}, "no such encoding"),
    ],
)
def test_a_choice_that_the_list_lacks_is_refused(choice, cause):
    with pytest.raises(Problem, match=cause):
        words(b"Unit,Word\nUnit 1,cat", **choice)
