import pytest

from moderator.decks.word_lists.word_list import read_word_list, read_word_list_file
from moderator.games.duplicates.target import Target
from moderator.language import language_codes, language_named
from moderator.problem import Problem

PLAIN = ["apple", "ice cream", "zebra", "kite"]
CHINESE = ["苹果", "冰淇淋", "斑马", "风筝"]
CARDS = (
    Target("sofa", ("couch", "settee"), "sit"),
    Target("zebra", (), "stripes"),
    Target("kite"),
)


def read(text):
    return read_word_list("list.csv", text.encode())


def words(text):
    return [card.word for card in read(text).targets]


def warnings(text):
    return " ".join(map(str, read(text).warnings))


@pytest.mark.parametrize(
    "text",
    [
        "apple\nice cream\nzebra\nkite",
        "\r\n apple \r\n\r\nice\xa0cream\r\n\r\nzebra\r\n\r\nkite\r\n\x1a",
        "apple\rice cream\rzebra\rkite\r",
        "apple\n\nice cream\nzebra\nkite",
        "apple,\nice cream,\nzebra,\nkite",
        ",,\n,apple,\n,ice cream,\n,,\n,zebra,\n,kite,\n",
        "apple, ice cream, zebra, kite",
        "apple; ice cream; zebra; kite;",
        "apple\tice cream\tzebra\tkite",
        "apple | ice cream | zebra | kite",
        '"apple", "ice cream", "zebra", "kite"',
        "Things: apple, ice cream, zebra, and kite.",
        "Week 3 words\napple, ice cream, zebra, kite",
        "Words\napple, ice cream, zebra, kite",
        "1. apple 2. ice cream 3. zebra 4. kite",
        "1. apple\n2) ice cream\n(3) zebra\n4.kite",
        "1 apple\n2 ice cream\n3 zebra\n4 kite",
        "a) apple\nb) ice cream\nc) zebra\nd) kite",
        "1.\tapple\n2.\tice cream\n3.\tzebra\n4.\tkite",
        "21,apple\n22,ice cream\n23,zebra\n25,kite",
        "#,Word\n1,apple\n2,ice cream\n3,zebra\n4,kite",
        ",word\n0,apple\n1,ice cream\n2,zebra\n3,kite",
        "- apple\n* ice cream\n•zebra\n- [ ] kite",
        "\uf0b7\tapple\n\uf0b7\tice cream\n\uf0b7\tzebra\n\uf0b7\tkite",
        "```\n1. **apple**\n2. **ice cream**\n3. **zebra**\n4. **kite**\n```",
        "Target words\napple\nice cream\nzebra\nkite",
        "Things\n\napple\nice cream\nzebra\nkite",
        "Things\n======\napple\nice cream\nzebra\nkite",
        "Things\n1. apple\n2. ice cream\n3. zebra\n4. kite",
        "Things\n1,apple\n2,ice cream\n3,zebra\n4,kite",
        "Things\nWord\napple\nice cream\nzebra\nkite",
        "Unit 4, things we like\napple\nice cream\nzebra\nkite",
        "Spelling list\nTeacher: Ms Lee\n\napple\nice cream\nzebra\nkite\nTotal: 4",
        "Oak School\nYear 4 vocabulary\n\napple\nice cream\nzebra\nkite",
        "# Food\napple\nice cream\n\nOther:\nzebra\nUnit 2\nkite",
        'Word,Definition\napple,"a fruit, red"\nice cream,cold\nzebra,\nkite,"it\nflies"',
        "apple\nice cream\nApple \nzebra\nkite\nKITE",
    ],
)
def test_a_plain_list_as_people_type_it(text):
    assert read(text).targets == tuple(map(Target, PLAIN))


@pytest.mark.parametrize(
    "text",
    [
        "苹果、冰淇淋、斑马、风筝。",
        "苹果，冰淇淋, 斑马、风筝",
        "苹果　冰淇淋 斑马 风筝",
        "1、苹果 2、冰淇淋 3、斑马 4、风筝",
        "1、苹果\n2、冰淇淋\n3．斑马\n④风筝",
        "1苹果\n2冰淇淋\n3斑马\n4风筝",
        "三年级上册词语表\n苹果\n冰淇淋\n斑马\n风筝",
        "东西\n目标词\n苹果\n冰淇淋\n斑马\n风筝",
        "我们喜欢的东西\n\n苹果\n冰淇淋\n斑马\n风筝",
        "第一单元\n苹果\n冰淇淋\n第二单元\n斑马\n风筝",
        "序号,词语,拼音\n1,苹果,píng guǒ\n2,冰淇淋,\n3,斑马,\n4,风筝,\n合计,4,",
        "苹果、冰淇淋、斑马、风筝\n苹果、斑马",
    ],
)
def test_a_chinese_list_as_people_type_it(text):
    deck = read(text)
    assert (deck.language, deck.targets) == ("zh-Hans", tuple(map(Target, CHINESE)))


@pytest.mark.parametrize(
    "text",
    [
        "target,equivalents,collision\nsofa,couch/settee,sit\nzebra,,stripes\nkite,,",
        "Example,Notes,No.,Synonyms (optional),WORD\nsit,x,1,couch/settee,sofa\n"
        "stripes,,2,,zebra\n,,3,,kite",
        "Thing,Synonym 1,Synonym 2,Clue\nsofa,couch,settee,sit\nzebra,,,stripes\nkite,,,",
        "目标词 Target，等价词，撞词示例\nsofa，couch、settee，sit\nzebra，无，stripes\nkite，，",
        "| Target | Equivalents | Collision |\n|---|:-:|---|\n| sofa | couch/settee | sit |\n"
        "| zebra | | stripes |\n| kite | | |",
        "target  equivalents   collision\nsofa    couch/settee  sit\n"
        "zebra                 stripes\nkite",
        "word,synonyms,clue\nsofa,couch,\nzebra,,stripes\nword,synonyms,clue\nSofa,settee,sit\nkite",
    ],
)
def test_columns_in_any_usual_form(text):
    assert read(text).targets == CARDS


@pytest.mark.parametrize(
    "text",
    [
        "sofa,couch|settee,sit\nzebra,,stripes\nkite",
        "sofa;couch, settee;sit\nzebra;;stripes\nkite;;",
        "sofa\tcouch / settee\tsit\nzebra\t-\tstripes\nkite\tn/a",
        "sofa，couch／settee, sit\nzebra，，stripes\nkite",
        "sofa,couch/settee,sit\nzebra,\t,stripes\nkite,,",
        "sep=;\nsofa;couch/settee;sit\nzebra;;stripes\nkite;;",
        "Things,,,\n,,,\n1,sofa,couch/settee,sit\n2,zebra,,stripes\n3,kite,,",
        "Things\n\nsofa,couch/settee,sit\nzebra,,stripes\nkite,,",
    ],
)
def test_without_a_header_a_column_holds_equivalents_only_if_she_says_so(text):
    assert read(text).targets == tuple(Target(card.word) for card in CARDS)
    first = 2 if "1,sofa" in text else 1
    roles = {str(first + 1): "equivalents", str(first + 2): "collision"}
    assert read_word_list("list.csv", text, roles=roles).targets == CARDS


@pytest.mark.parametrize(
    "items",
    [
        ["apple", "word", "target", "name", "answer", "table", "total"],
        ["front", "back", "side"],
        ["ice cream", "cat", "dog", "hen"],
        ["1984", "3.14", "7 Up", "101 Dalmatians", "R2-D2", "A. A. Milne"],
        ["Paris", "Rome", "New York City", "Oslo"],
        ["null", "None", "TRUE", "007", "=1+1"],
        ["Who Framed Roger Rabbit?", "Jaws", "Up", "The Lord of the Rings"],
        ["词典", "答案", "目标", "名单", "小组"],
        ["word0", "word1", "word2"],
        ["词语1", "词语2", "词语3", "词语4"],
        ["apple"],
    ],
)
def test_words_that_only_look_like_headers_titles_or_numbers_are_kept(items):
    assert words("\n".join(items)) == items


def test_a_header_word_among_the_cells_is_not_a_header():
    assert words("goal,target,net\ndetective,,clue\nword,,clue") == ["goal", "detective", "word"]


def test_a_comma_in_quotation_marks_stays():
    assert words('"Washington, D.C."\nParis') == ["Washington, D.C.", "Paris"]
    assert words('Paris, "Washington, D.C."') == ["Paris", "Washington, D.C."]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Week 3 words\ncat\ndog", "line 1: skipped as a title"),
        ("cat,dog,hen\nfox,owl,bat", "columns 2, 3 were not used"),
        ("cat\ndog\ncat\nDog", "lines 3, 4: these targets are already"),
        ("word,clue,owner\ncat,pet,Ann", "column 3 was not used"),
        ("word,clue\ncat,pet\n,bark", "line 3: skipped, since it has no target"),
        ("word,clue\ncat,wildcat\ndog,best friend", "lines 2, 3: the collision examples are not"),
        ("cat\nsofa (couch)\nhen", "line 2: what follows the word was taken for a note"),
        ("English,Chinese\ncat,猫", "from column 1, and column 2 was not used"),
        ("cat\ndog\n苹果", "line 3: never dealt"),
        ("cat\nBridge", "line 2: the spoken rules use this word"),
    ],
)
def test_nothing_is_skipped_or_assumed_in_silence(text, warning):
    assert warning in warnings(text)
    assert "cat" not in warnings(text)


@pytest.mark.parametrize(
    ("row", "kept", "warning"),
    [
        ('"cat,kitty', True, "a quotation mark opens"),
        ("cat,kitty,puss", True, "there are too many cells"),
        ("cat," + "/".join("abcdefghijklm"), True, "the equivalents were left out"),
        ("cat" * 21, False, "skipped, since the target is over 60"),
        ("c?t", False, "skipped, since letters were lost"),
    ],
)
def test_one_odd_row_is_a_warning_and_spoils_no_other(row, kept, warning):
    text = f'target,equivalents\nsofa,couch\n{row}\nkite,\nowl,"bird"'
    assert words(text) == ["sofa", *["cat"] * kept, "kite", "owl"]
    assert f"line 3: {warning}" in warnings(text)


def test_a_clean_list_draws_no_warning():
    assert warnings("target,equivalents\nsofa,couch\nkite,") == warnings("cat\ndog") == ""


def test_the_rules_word_is_a_card_but_is_not_dealt():
    deck = read("bridge\nkite")
    assert (len(deck.targets), list(deck.dealable())) == (2, ["kite"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no targets"),
        ("target,equivalents\n", "no targets"),
        ("equivalents,collision\ncat,dog", "the header has no column"),
        ("??\n???", "letters were lost"),
        ("%PDF-1.7", "another kind"),
        ("{\\rtf1 cat}", "another kind"),
        ("<html><td>cat", "another kind"),
        ('["cat", "dog"]', "another kind"),
        ('words = {\n"cat": "chat"}', "another kind"),
    ],
)
def test_a_file_with_no_words_in_it_is_refused_without_quoting_it(text, cause):
    with pytest.raises(Problem, match=f"list.csv.*{cause}") as caught:
        read(text)
    for code in language_codes():
        assert "cat" not in caught.value.told_in(language_named(code))


def test_a_long_list_is_read_whole():
    rows = "".join(f"{number},thing{number},other{number},hint\n" for number in range(10_000))
    deck = read("No,Target,Equivalents,Collision\n" + rows)
    assert len(deck.targets) == 10_000
    assert deck.targets[-1] == Target("thing9999", ("other9999",), "hint")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "\n".join(f"w{number}" for number in range(20_001)), "over 20,000 targets"),
        (lambda: "a\n" * 100_001, "100,000 rows"),
        (lambda: "a," * 100_001, "100,000 rows"),
        (lambda: "a" * 5_000_001, "over 5 MB"),
    ],
)
def test_the_limits_are_stated(make, cause):
    with pytest.raises(Problem, match=cause):
        read(make())


def test_a_file_gives_its_name_to_the_deck_or_to_the_problem(tmp_path):
    (tmp_path / "mine.txt").write_text("cat\ndog")
    assert read_word_list_file(tmp_path / "mine.txt").name == "mine.txt"
    with pytest.raises(Problem, match=r"gone\.txt: the file cannot be read"):
        read_word_list_file(tmp_path / "gone.txt")


def test_a_picture_beside_a_word_is_asked_about():
    text = "🐶 dog\n🐻‍❄️ bear\ncat🐱\nfish"
    (question,) = read(text).questions
    assert words(text) == ["dog", "bear", "cat", "fish"]
    changed = read_word_list("list.csv", text, changed={question.id})
    assert [each.word for each in changed.targets] == text.splitlines()


def test_pinyin_before_the_characters_is_not_the_word():
    text = "píngguǒ 苹果 apple\nxiāngjiāo 香蕉 banana\nxuéxiào 学校 school\nshū 书 book"
    assert words(text) == ["苹果", "香蕉", "学校", "书"]
    assert words("apple píngguǒ 苹果\nbook shū 书\nkite fēngzheng 风筝") == [
        "apple",
        "book",
        "kite",
    ]
    assert words("café 咖啡馆\nrésumé 简历\ncliché 套话") == ["café", "résumé", "cliché"]


@pytest.mark.parametrize("units", [("第1课", "第2课"), ("第一单元 动物", "第二单元 水果")])
@pytest.mark.parametrize("space", [" ", "\xa0", "\u3000"])
def test_chinese_words_along_one_line_under_each_unit(units, space):
    text = f"{units[0]}\n熊猫 老虎 兔子 大象\n{units[1]}\n苹果 香蕉 西瓜 葡萄"
    deck = read(text.replace(" ", space))
    assert deck.by_topic == {
        units[0]: ["熊猫", "老虎", "兔子", "大象"],
        units[1]: ["苹果", "香蕉", "西瓜", "葡萄"],
    }


def test_a_second_column_of_units_is_said_to_be_unused():
    assert "column 2" in warnings("Level,Topic,Word\nA1,Food,apple\nA1,Pets,dog")
