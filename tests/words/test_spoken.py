import pytest

from moderator.dialogue.understanding.roster import Roster
from moderator.language import language_named
from moderator.words.phrases.spoken import Reading, understand
from moderator.words.phrases.talk import copied_name

ENGLISH, CHINESE = language_named("en"), language_named("zh")
PLAYERS = ["Ann", "Sam", "Priya", "小明"]


def copied(said, language):
    return Roster.of(language, PLAYERS, {}).fitting(copied_name(said, language), spoken=True)


def each(text):
    return [part.strip() for part in text.strip().replace("\n", "|").split("|")]


@pytest.mark.parametrize(
    "said",
    each("""
    Um, is it a lighthouse? | um is it a lighthouse | I wrote lighthouse | I put lighthouse.
    I wrote "lighthouse". | Well, I put down lighthouse | Okay, so, my guess is lighthouse
    I think it's a lighthouse | i think its a lighthouse | Ha ha, lighthouse. | hahaha lighthouse
    (laughs) lighthouse | [Laughter] Lighthouse | uh lighthouse | lighthouse, I think
    I wrote, um, lighthouse | Hmm... it's a lighthouse | lighthouse um | Oh, um, lighthouse
    I’ve put lighthouse | l i g h t h o u s e | I wrote L-I-G-H-T-H-O-U-S-E
    """),
)
def test_the_guess_is_taken_from_what_carries_it(said):
    reading = understand([said], ENGLISH)
    assert reading.text.lower() == "lighthouse"
    assert reading.alternatives[0] == said


@pytest.mark.parametrize(
    "said",
    each("""
    It's a Wonderful Life | it's a wonderful life | I Am Legend | I like apples | The Who | So Long
    Well | No | next | undo | Is It Cake? | I Put a Spell on You | i put it on the table | Oh
    i have a dream | Call Me Maybe | Ha Long Bay | He-Man | umbrella | uh-oh | Oh, Pretty Woman
    Nothing Compares 2 U | Blank Space | mountain pass | same as usual | alpha | hotel | a | I
    Alpha Romeo | Romeo and Juliet | oh i see | why are you | you and i | vitamin C | R2-D2 | 1984
    M&M | Jay Z | a lighthouse | I Wrote | is it | OK Computer | Yeah Yeah Yeahs | ER | Er Hu
    (I Can't Get No) Satisfaction | (500) Days of Summer | M*A*S*H | i am a | one two three
    i think therefore i am | i said so | Hi Ho | he he is | 35 mm
    """),
)
def test_titles_and_sentences_are_left_alone(said):
    assert understand([said], ENGLISH).text == said


@pytest.mark.parametrize(
    ("said", "offer"),
    [
        ("is it cake", "is it cake"),
        ("Is It Cake", "Cake"),
        ("it's a lighthouse", "lighthouse"),
        ("I wrote a christmas carol", "a christmas carol"),
        ("I wrote the moon", "moon"),
        ("nineteen eighty four", "1984"),
        ("r two d two", "R2D2"),
        ("hotel india", "hi"),
    ],
)
def test_the_other_reading_is_on_offer(said, offer):
    assert offer in understand([said], ENGLISH).alternatives


@pytest.mark.parametrize(
    "said", each("pass | Nothing. | blank | I don't know | Um, no idea! | Sorry, I wrote nothing")
)
def test_a_pass_keeps_its_words_on_offer(said):
    assert understand([said], ENGLISH) == Reading(None, (said,))


def test_a_player_can_have_written_pass():
    assert understand(["I wrote pass"], ENGLISH).text == "pass"


@pytest.mark.parametrize("texts", [[], [""], ["Um..."], ["ha ha ha"], ["[laughter]"], ["um, well"]])
def test_hesitation_alone_is_not_a_guess_or_a_pass(texts):
    assert understand(texts, ENGLISH).text == ""


@pytest.mark.parametrize(
    ("said", "seat"),
    [
        ("same as Sam", 1),
        ("Um, the same as Anne's.", 0),
        ("I put the same as pria", 2),
        ("what Sam said", 1),
        ("same as seat three", 2),
        ("Same as seat 1.", 0),
        ("same as seat to", 1),
        ("same as seat nine", None),
    ],
)
def test_same_as_names_a_seat(said, seat):
    assert copied(said, ENGLISH) == (() if seat is None else (seat,))


@pytest.mark.parametrize(
    ("said", "guess"),
    [
        ("F.B.I.", "FBI"),
        ("t v", "TV"),
        ("eff bee eye", "FBI"),
        ("ef el oh you are", "flour"),
        ("Charlie, Alpha, Tango.", "cat"),
        ("b a double l", "ball"),
    ],
)
def test_a_spelled_guess_is_joined(said, guess):
    assert understand([said], ENGLISH).text == guess


def test_the_literal_comes_first_and_the_other_offers_are_understood_too():
    texts = ["I wrote flower", "I wrote flour", "I wrote Flower", "um", "floor", "flow", "flaw"]
    assert understand(texts, ENGLISH) == Reading(
        "flower", ("I wrote flower", "flour", "floor", "flow")
    )


def test_plain_offers_pass_through_in_order():
    assert understand(["path", "pass", "bath"], ENGLISH) == Reading("path", ("pass", "bath"))


@pytest.mark.parametrize(
    ("said", "guess"),
    [
        ("嗯，是灯塔吗？", "灯塔"),
        ("我写的是灯塔。", "灯塔"),
        ("我 猜 是 灯塔 吧", "灯塔"),
        ("哈哈哈，灯塔", "灯塔"),
        ("那个，我觉得是灯塔", "灯塔"),
        ("我写的是酒吧", "酒吧"),
        ("大桥的桥", "桥"),
        ("我不知道", None),
        ("呃，过", None),
        ("嗯", ""),
    ],
)
def test_mandarin_carriers(said, guess):
    reading = understand([said], CHINESE)
    assert (reading.text, reading.alternatives[0]) == (guess, said)


@pytest.mark.parametrize(
    "said",
    each(
        "哈哈镜|额头|是非|是不是|过年|答案|我的祖国|妈妈的妈妈|美丽的梨|那个人|哈密瓜|不一样|和平|这个"
    ),
)
def test_ordinary_mandarin_is_left_alone(said):
    assert understand([said], CHINESE).text == said


@pytest.mark.parametrize(
    ("said", "seat"), [("我和晓明一样", 3), ("跟二号一样。", 1), ("和3号一样", 2)]
)
def test_same_as_in_mandarin(said, seat):
    assert copied(said, CHINESE) == (seat,)
