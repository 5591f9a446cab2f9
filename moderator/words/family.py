"""Words that the moderator must never put in a child's mouth."""

import re
import unicodedata
from functools import cache

from moderator.games.text import written_form
from moderator.language import Language
from moderator.words import word_data
from moderator.words.word_data import space

_WORD = re.compile(r"[^\W_]+(?:\*+[^\W_]*)*")
# Recognisers sometimes censor themselves: f***, s**t.
_MASKED = re.compile(r"(?<!\S)[a-z]+\*\*|(?<!\S)[a-z]\*[a-z][a-z]")


def is_obscene(text: str, language: Language) -> bool:
    """By whole words, so Scunthorpe and a cocktail are safe, and so are the listed phrases."""
    plain = unicodedata.normalize("NFKC", written_form(text))
    words = " ".join(_WORD.findall(plain))
    words = _any_of("family.innocent", language).sub("|", words)
    return bool(_MASKED.search(words) or _any_of("family.obscene", language).search(words))


@cache
def _any_of(key: str, language: Language) -> re.Pattern[str]:
    patterns = []
    for entry in sorted(word_data.get(language, key), key=len, reverse=True):
        if space(language):
            patterns.append(rf"\b{re.escape(entry)}\b")
        elif entry.isascii():
            patterns.append(f"(?<![a-z]){re.escape(entry)}(?![a-z])")
        else:
            # Recognisers put spaces between characters as they please.
            patterns.append(" ?".join(map(re.escape, entry)))
    return re.compile("|".join(patterns) or "(?!)")
