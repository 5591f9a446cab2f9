import pytest

from moderator.language import language_named
from moderator.words.family import is_obscene, masked

ENGLISH, CHINESE = language_named("en"), language_named("zh")


@pytest.mark.parametrize(
    "text", ["shit", "Oh, SHIT!", "the bitch's", "f***", "ｓｈｉｔ", "sh\u200bit"]
)
def test_an_obscene_word_is_found(text):
    assert is_obscene(text, ENGLISH)


@pytest.mark.parametrize(
    "text",
    ["Scunthorpe", "class", "cocktail", "Dickens", "shiitake", "Moby-Dick", "M*A*S*H", "pause", ""],
)
def test_innocent_words_are_not(text):
    assert not is_obscene(text, ENGLISH)


def test_an_innocent_phrase_shelters_only_itself():
    assert is_obscene("Moby Dick is shit", ENGLISH)


@pytest.mark.parametrize("text", ["他妈的", "你这个傻逼", "王八 蛋", "他媽的", "fuck"])
def test_mandarin_obscenities_are_found(text):
    assert is_obscene(text, CHINESE)


@pytest.mark.parametrize("text", ["妈妈的手", "操场", "路口交通", "角色情节", "复杂种类", "鸡蛋"])
def test_characters_that_meet_by_chance_are_not(text):
    assert not is_obscene(text, CHINESE)


@pytest.mark.parametrize(
    ("text", "language", "shown"),
    [
        ("Bo wrote Dick Cheney.", ENGLISH, "Bo wrote D*** Cheney."),
        ("Moby-Dick is ｓｈ\u200bｉｔ, damn it", ENGLISH, "Moby-Dick is ｓ***, d*** it"),
        ("Philip K. Dick", ENGLISH, "Philip K. Dick"),
        ("小明写的是王八蛋。", CHINESE, "小明写的是王***。"),
    ],
)
def test_only_the_obscene_word_is_masked(text, language, shown):
    assert masked(text, language) == masked(shown, language) == shown


def test_a_player_keeps_his_name():
    assert masked("Dick wrote ass.", ENGLISH, ("Cassie", "Dick")) == "Dick wrote a***."
