"""Load ahead of time what the first guess would otherwise wait for."""

from moderator.language import Language
from moderator.words.homophones import by_sound
from moderator.words.numerals import said_as
from moderator.words.spelling import spell_out
from moderator.words.spoken import understand
from moderator.words.suggestions import is_near_miss


def warm_up(language: Language) -> None:
    """For a background thread. Everything works without it, only slower the first time."""
    name = language.data("language.name")
    is_near_miss(name, "21", (), language)
    understand([name, *said_as("21", language)], language)
    spell_out(name, language)
    by_sound(language)
