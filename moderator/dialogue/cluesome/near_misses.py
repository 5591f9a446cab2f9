"""The guesses worth a second look, once the answer is out."""

from functools import lru_cache

from moderator.games.cluesome.card import Card, Guess
from moderator.games.text import equal
from moderator.language import Language
from moderator.words.suggestions import is_near_miss


@lru_cache(maxsize=32)
def near_misses(card: Card, language: Language) -> tuple[Guess, ...]:
    """Those not yet asked about. A card has no answer before its reveal, and so has none."""
    if not card.answer or not card.clues or card.clues[-1].ruled_out or card.ending == "given_up":
        return ()
    return tuple(
        guess
        for guess in card.clues[-1].guesses
        if guess.text
        and not guess.checked
        and not equal(guess.text, card.answer)
        and is_near_miss(card.answer, guess.text, guess.proposal.offered, language)
    )
