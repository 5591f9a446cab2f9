import pytest

from moderator.decks.deck import built_in
from moderator.games.duplicates.target import fault
from moderator.games.text import written_form
from moderator.language import language, language_codes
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
    longest = language(code).data("language.clue_characters")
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
def test_no_target_is_so_short_that_it_hides_in_many_clues(code, shortest):
    assert min(len(card.word) for card in built_in(code).targets) >= shortest


@each_language
def test_every_word_is_fit_for_school(code):
    cards = built_in(code).targets
    words = [each for card in cards for each in (card.word, card.collision, *card.equivalents)]
    assert [word for word in words if is_obscene(word, language(code))] == []
