import pytest

from moderator.decks.dealing.deck import LEVELS, PICTURES, TOPICS, Deck, built_in, pick
from moderator.decks.dealing.pictures import picture_card
from moderator.games.duplicates.target import fault
from moderator.games.text import written_form
from moderator.language import language_codes, language_named
from moderator.problem import Problem
from moderator.words.family import is_obscene

each_language = pytest.mark.parametrize("code", language_codes())


@pytest.mark.parametrize(("code", "fewest"), [("en", 600), ("zh-Hans", 400)])
def test_a_deck_lasts_for_many_evenings(code, fewest):
    assert len(built_in(code).dealable()) >= fewest


@each_language
def test_every_card_is_different_and_can_be_dealt(code):
    deck = built_in(code)
    assert tuple(deck.dealable().values()) == deck.targets


@each_language
def test_every_collision_example_is_a_valid_clue(code):
    longest = language_named(code).data("language.clue_characters")
    cards = built_in(code).targets
    assert [card for card in cards if fault(card.collision, card.word, longest)] == []


@each_language
def test_no_answer_belongs_to_two_cards(code):
    answers = [
        written_form(each)
        for card in built_in(code).targets
        for each in (card.word, *card.equivalents)
    ]
    assert len(answers) == len(set(answers))


@pytest.mark.parametrize(("code", "shortest"), [("en", 4), ("zh-Hans", 2)])
def test_no_hard_target_is_so_short_that_it_hides_in_many_clues(code, shortest):
    cards = pick(built_in(code), levels=["hard"]).targets
    assert min(len(card.word) for card in cards) >= shortest


@each_language
def test_every_word_is_fit_for_school(code):
    cards = built_in(code).targets
    words = [each for card in cards for each in (card.word, card.collision, *card.equivalents)]
    assert [word for word in words if is_obscene(word, language_named(code))] == []


@pytest.mark.parametrize(
    ("code", "animals"), [("en", {"cat", "dog"}), ("zh-Hans", {"猫", "狗", "熊猫"})]
)
def test_beginners_have_their_everyday_words(code, animals):
    assert len(pick(built_in(code), levels=["easy"]).targets) >= 250
    picked = {card.word for card in pick(built_in(code), ["animals"], ["easy"]).targets}
    assert animals <= picked and not picked & {"apple", "walrus", "苹果", "螳螂"}


@each_language
def test_each_topic_at_each_level_makes_a_game_with_spares(code):
    levels = set(LEVELS) - {PICTURES}
    sizes = [len(pick(built_in(code), [t], [level]).targets) for t in TOPICS for level in levels]
    assert min(sizes) >= 8 and sum(sizes) == len(built_in(code).targets)


def test_a_topic_is_picked_by_its_name_in_any_language():
    picked = pick(built_in("en"), ["动物"], ["EASY"])
    assert picked == pick(built_in("en"), ["animals"], ["easy"])
    assert picked.name == "The English deck (Animals, Easy)"


def test_what_a_deck_lacks_is_refused_and_not_ignored():
    with pytest.raises(Problem, match=r'"cars"\. It has: animals, food'):
        pick(built_in("en"), ["cars"])
    with pytest.raises(Problem, match="mine has no levels"):
        pick(Deck("mine", "en", ()), levels=["easy"])


@each_language
def test_children_have_150_cards_with_a_picture_of_their_own_and_a_short_meaning(code):
    words = [card.word for card in pick(built_in(code), levels=[PICTURES]).targets]
    cards = {word: picture_card(word, code) for word in words}
    assert len(words) == len(language_named(code).data("pictures.cards")) >= 150
    assert len({card.picture for card in cards.values()}) == len(words)
    assert all(0 < len(card.meaning) <= 60 for card in cards.values())
    assert not set(words) & set(built_in(code).by_level["hard"])
