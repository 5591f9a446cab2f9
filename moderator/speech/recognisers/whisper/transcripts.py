"""A search in one language's writing: plain texts go in, and plain texts come out."""

import math
import re
from collections.abc import Callable, Iterable
from functools import cache

from moderator.language import Language
from moderator.speech.likeness import spoken_form
from moderator.speech.recognisers.interface import Hypothesis
from moderator.speech.recognisers.whisper.search import Search

# No speaker gets through more. It ends the loops that Whisper can fall into.
_TOKENS_A_SECOND = 9
_PUNCTUATION = " .,!?;:…-–—'\"“”。，！？、；："
_INITIALS = re.compile(r"\b\w\.\w$")


class Transcripts:
    def __init__(self, search: Search, language: Language, seconds: float) -> None:
        self.search, self._language = search, language
        self._most_tokens = 3 + round(_TOKENS_A_SECOND * seconds)

    def weigh(self, texts: Iterable[str]) -> list[float]:
        return self.search.weigh(as_sentence(text, self._language) for text in texts if text)

    def explore(self, beams: int, reach: float) -> None:
        self.search.explore(beams, reach, self._most_tokens)

    def hypotheses(self) -> list[Hypothesis]:
        """Best first. A text may come twice, differently punctuated."""
        script = _converter(self._language.data("whisper.script"))
        found = ((trimmed(text), score) for text, score in self.search.results())
        # The replacement character is what half a character decodes to.
        return [Hypothesis(script(t), score) for t, score in found if t and "\ufffd" not in t]

    def best(self, count: int) -> list[str]:
        texts: dict[str, str] = {}
        for text, _ in self.hypotheses():
            texts.setdefault(spoken_form(text), text)
        return list(texts.values())[:count]

    def best_score(self) -> float:
        return next((each.score for each in self.hypotheses()), -math.inf)


def as_sentence(text: str, language: Language) -> str:
    """As Whisper would write it."""
    space, stop = map(language.data, ("language.space", "whisper.stop"))
    return f"{space}{text[0].upper()}{text[1:]}{stop}"


def trimmed(text: str) -> str:
    text = " ".join(text.split()).strip(_PUNCTUATION)
    return f"{text}." if _INITIALS.search(text) else text


@cache
def _converter(script: str) -> Callable[[str], str]:
    from opencc import OpenCC

    return OpenCC(script).convert if script else str
