"""The targets that a child can play. Each has a picture and a short meaning."""

from dataclasses import dataclass
from functools import cache

from moderator.games.text import written_form
from moderator.language import language_named


@dataclass(frozen=True)
class PictureCard:
    """Of a target in play, both are as secret as the word."""

    picture: str = ""
    meaning: str = ""


def picture_card(word: str, language: str) -> PictureCard:
    """An empty one for any other word."""
    return _cards(language).get(written_form(word), PictureCard())


@cache
def _cards(language: str) -> dict[str, PictureCard]:
    rows = language_named(language).data("pictures.cards")
    return {written_form(word): PictureCard(picture, meaning) for word, picture, meaning in rows}
