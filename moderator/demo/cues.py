"""Reads the moderator's captions back into what they ask, by the sentences in prompts/."""

import re
import string
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from moderator.language import Language

_CLUESOME_STEPS = (
    "cards passing choosing odd_author clueing clueing_again give_up writing call call_again"
    " call_otherwise confirm verdict answer confirm_answer suggestion noted_suggestion slip"
    " checking no_match"
    " over over_for_good"
)
_TABLE_STEPS = "whose fix fix_otherwise spell join leave"
_QUESTIONS = {
    **{name: f"cluesome.steps.{name}.say" for name in _CLUESOME_STEPS.split()},
    **{name: f"table.steps.{name}.say" for name in _TABLE_STEPS.split()},
    "no_answer": "cluesome.no_answer",
    **{name: f"table.{name}" for name in ("option", "no_options", "no_letters", "paused")},
}
_NEWS = {name: f"cluesome.{name}" for name in ("guess", "sit_out", "nobody_right")}


@dataclass(frozen=True)
class Cue:
    name: str
    values: dict[str, str] = field(default_factory=dict)

    @property
    def is_question(self) -> bool:
        return self.name in _QUESTIONS


class Cues:
    def __init__(self, language: Language, players: Sequence[str]) -> None:
        self._language = language
        self._names = "|".join(map(re.escape, players))
        self._sentences = [
            (name, pattern)
            for name, key in (_QUESTIONS | _NEWS).items()
            for pattern in self._patterns(key)
        ]

    def cue(self, caption: str) -> Cue | None:
        """By how the caption starts, since a hint may follow."""
        found = ((name, pattern.match(caption)) for name, pattern in self._sentences)
        return next((Cue(name, match.groupdict()) for name, match in found if match), None)

    def guesses(self, caption: str) -> dict[str, str]:
        """One guess, or the whole read-back, by name."""
        (guess,) = self._patterns("cluesome.guess", rf"(?=\s*(?:{self._names})\W|$)")
        return {match["name"]: match["text"] for match in guess.finditer(caption)}

    def options(self, caption: str) -> list[str]:
        (option,) = self._patterns("table.option")
        return [self.unspelled(match["text"]) for match in option.finditer(caption)]

    def unspelled(self, text: str) -> str:
        (spelled,) = self._patterns("table.spelled")
        return match["text"] if (match := spelled.match(text)) else text

    def _patterns(self, key: str, ending: str = "") -> Iterator[re.Pattern[str]]:
        forms = self._language.data(key)
        for form in forms.values() if isinstance(forms, dict) else [forms]:
            parts = string.Formatter().parse(form)
            yield re.compile("".join(re.escape(t) + self._slot(s) for t, s, *_ in parts) + ending)

    def _slot(self, slot: str | None) -> str:
        if slot is None:
            return ""
        return f"(?P<{slot}>{self._names if slot in ('name', 'author', 'cluer') else '.+?'})"
