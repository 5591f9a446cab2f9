import random

import pytest

from moderator.language import language_named
from moderator.words.suggestions import is_near_miss
from moderator.words.word_data import common_words

ENGLISH, CHINESE = language_named("en"), language_named("zh")


def pairs(text):
    """Pairs written as "one / other", with semicolons or line breaks between them."""
    return [tuple(pair.strip().split(" / ")) for pair in text.strip().replace("\n", ";").split(";")]


def flagged_both_ways(one, other, language=ENGLISH):
    return [is_near_miss(one, other, (), language), is_near_miss(other, one, (), language)]


@pytest.mark.parametrize("guess", ["New York", " new  york ", "NEW YORK"])
def test_a_right_guess_is_no_near_miss(guess):
    assert not is_near_miss("New York", guess, ["new york", "Newark"], ENGLISH)


@pytest.mark.parametrize(
    ("one", "other"),
    pairs("""
    flour / flower; eight / ate; knight / night; colonel / kernel; queue / cue; I / eye; eau / oh
    lighthouse / light house; ice cream / I scream; euthanasia / youth in Asia; bridge / fridge
    Pikachu / peek a chew; Katniss / cat nis; Zendaya / zen die a; Shrek / shreck; yacht / yot
    """),
)
def test_what_sounds_like_the_answer_is_flagged(one, other):
    assert all(flagged_both_ways(one, other))


@pytest.mark.parametrize(
    ("one", "other"),
    pairs("""
    New York City / New York; Abraham Lincoln / Lincoln; Let It Be / Let It Go; cat / cats
    berry / berries; wolf / wolves; mouse / mice; ox / oxen; giraffe / girafe; receive / recieve
    café / cafe; Straße / strasse; X-ray / x ray; Jeopardy! / jeopardy; Spider-Man / spiderman
    salt and pepper / pepper and salt; colour / color; The Beatles / beetles; an apple / apple
    Gone with the Wind / gone in the wind; this is it / this was it; swim / swimming; bake / baking
    """),
)
def test_a_word_or_a_few_letters_changed_is_flagged(one, other):
    assert all(flagged_both_ways(one, other))


@pytest.mark.parametrize(
    ("one", "other"),
    pairs("""
    7 / seven; 8 / ate; 1984 / nineteen eighty-four; 2001 / two thousand one; 1,000 / a thousand
    101 Dalmatians / a hundred and one dalmatians; 007 / double oh seven; 21st / twenty first
    Henry VIII / Henry the eighth; WWII / world war 2; XIV / 14; R2-D2 / are too dee too
    Dr. No / doctor know; St. Paul / Saint Paul; Mt Fuji / mount fuji; NYC / New York City
    R&B / r and b; AT&T / a t and t; 100% / one hundred percent; the 80s / the eighties
    Δ / delta; π / pie; Ω / omega; $5 / five dollars; 3.14 / three point one four; ½ / a half
    -5 / minus five; 90° / ninety degrees; ∞ / infinity; I ♥ NY / I heart New York
    FBI / F.B.I.; FBI / eff bee eye; WHO / double you aitch oh; UN / United Nations
    3.14 / three point one four; $5 / five dollars; 7-Eleven / seven eleven; U2 / you too
    """),
)
def test_numbers_and_short_forms_are_allowed_for(one, other):
    assert all(flagged_both_ways(one, other))


@pytest.mark.parametrize(
    ("one", "other"),
    pairs("""
    caterpillar / cat; carpet / car; lighthouse / light; butterfly / butter; pineapple / apple
    rainbow / rain; party / art; New York City / Albany; New York City / Paris; cat / dog
    The Who / The Doors; Lord of the Rings / Game of Thrones; FBI / CIA; 7 / 12; 🐱 / 🐶
    sofa / couch; a cat / a hill; Paris / London; 1984 / 2001; Saturn / Jupiter; red / blue
    """),
)
def test_fragments_and_other_words_are_not_flagged(one, other):
    assert not any(flagged_both_ways(one, other))


@pytest.mark.parametrize("guess", ["", " ", "?!"])
def test_a_blank_is_not_flagged(guess):
    assert not is_near_miss("a", guess, [guess], ENGLISH)


@pytest.mark.parametrize("offer", ["flour", "the flowers", "Flower.", "um, is it a flower?"])
def test_the_answer_among_the_other_offers_is_flagged(offer):
    assert not is_near_miss("flour", "Florida", [], ENGLISH)
    assert is_near_miss("flour", "Florida", ["florid", offer], ENGLISH)


def test_other_offers_must_come_closer_than_the_guess():
    assert is_near_miss("ice cream", "ice", [], ENGLISH)
    assert not is_near_miss("ice cream", "eyes", ["ice"], ENGLISH)


@pytest.mark.parametrize(
    ("one", "other"),
    pairs("""
    桥 / 瞧; 公式 / 攻势; 睡觉 / 水饺; 四 / 十; 知道 / 资道; 心 / 星; 牛奶 / 刘奶; 飞机 / 灰机
    桥 / 橋; 银行 / 銀行; 头发 / 頭髮; 音乐 / 音樂; 饼干 / 餅乾; 12 / 十二; 105 / 一百零五
    1984 / 一九八四; 2个 / 两个; 20000 / 两万; 北京 / 北京市; 花 / 花儿; 灯塔 / 灯 塔; T恤 / t 恤
    """),
)
def test_mandarin_sound_alikes_and_other_ways_of_writing_are_flagged(one, other):
    assert all(flagged_both_ways(one, other, CHINESE))


@pytest.mark.parametrize(
    ("one", "other"), pairs("猫头鹰 / 猫; 大象 / 大门; 苹果 / 香蕉; 桥 / 河; 火车 / 飞机")
)
def test_other_mandarin_words_are_not_flagged(one, other):
    assert not any(flagged_both_ways(one, other, CHINESE))


@pytest.mark.parametrize("language", [ENGLISH, CHINESE], ids=lambda language: language.code)
def test_at_most_two_in_a_hundred_unrelated_guesses_are_flagged(language):
    rng = random.Random(0)
    words = list(common_words(language))[:1500]
    samples = [rng.sample(words, 5) for _ in range(1500)]
    flags = [is_near_miss(answer, guess, offered, language) for answer, guess, *offered in samples]
    assert sum(flags) <= 0.02 * len(flags)


@pytest.mark.parametrize(
    ("one", "other"),
    pairs("""
    30% / 百分之三十; 0.5% / 百分之零点五; 2/3 / 三分之二; 3.14 / 三点一四; ¥100 / 一百元
    Δ / 德尔塔; Δ / delta; π / 派; 37℃ / 三十七摄氏度; -5 / 负五; √2 / 根号二
    """),
)
def test_a_sign_and_its_chinese_words_are_flagged(one, other):
    assert all(flagged_both_ways(one, other, CHINESE))
