"""Finding the set phrases of words.toml in what was said."""

from collections.abc import Iterator

from moderator.language import Language
from moderator.words import word_data
from moderator.words.phrases.templates import PAUSES, fits


def is_one_of(key: str, text: str, language: Language) -> bool:
    return bool(fits(word_data.get(language, key), text, language))


def framed(key: str, text: str, language: Language) -> Iterator[tuple[str, str]]:
    """For each template that fits, such as "is it {text}": what came before the text, and it."""
    for fit in fits(word_data.get(language, key), text, language):
        yield fit.before, fit.slots["text"].strip(PAUSES)
