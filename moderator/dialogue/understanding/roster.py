"""The players' names at one table: as they are written, and as they are said."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from moderator.games.text import tidy, written_form
from moderator.language import Language
from moderator.words.names import EVERYDAY, fitting_names, mentions, numbered_seat
from moderator.words.phrases.templates import PAUSES, split
from moderator.words.sounds.pinyin import simplified
from moderator.words.word_data import common_words

# Latin letters and digits run on into a longer word. Chinese has no such edges.
_START, _END = r"(?<![^\W\u3400-\u9fff])", r"(?![^\W\u3400-\u9fff])"


@dataclass(frozen=True)
class Roster:
    language: Language
    names: tuple[str, ...]
    # The same as the name, unless the player has a "say it as".
    said: tuple[str, ...]

    @classmethod
    def of(cls, language: Language, names: Sequence[str], say_as: Mapping[str, str]) -> "Roster":
        known = {written_form(name): tidy(said) for name, said in say_as.items()}
        return cls(language, tuple(names), tuple(known.get(written_form(n)) or n for n in names))

    def spoken(self, text: str) -> str:
        """A line for the voice."""
        if self.said == self.names:
            return text
        said = dict(zip(self.names, self.said, strict=True))
        names = "|".join(map(re.escape, sorted(said, key=len, reverse=True)))
        return re.sub(f"{_START}(?:{names}){_END}", lambda name: said[name[0]], text)

    # The same few words are tried as a name many times over. A roster is small, and may stay.
    @lru_cache(maxsize=512)  # noqa: B019
    def fitting(self, text: str, spoken: bool) -> tuple[int, ...]:
        """The seats that a name or a seat number may stand for."""
        typed = written_form(text)
        exact = [seat for seat, name in enumerate(self.names) if written_form(name) == typed]
        if exact and not spoken:
            return tuple(exact)
        is_number = typed.isdecimal() and len(typed) < 3
        seat = int(typed) - 1 if is_number else numbered_seat(text, self.names, self.language)
        if seat is not None:
            return (seat,) if seat in range(len(self.names)) else ()
        if not spoken:
            return self._starting(simplified(typed).strip(PAUSES))
        fitting = fitting_names([text], (*self.said, *self.names), self.language)
        return tuple(sorted({place % len(self.names) for place in fitting}))

    def each_fitting(self, text: str, spoken: bool) -> list[tuple[int, ...]]:
        """For "Bo and Ed". Empty unless every part names somebody."""
        between = self.language.data("commands.between_players")
        for parts in (split(between, text, self.language), text.split()):
            found = [self.fitting(part, spoken) for part in parts if part.strip(PAUSES)]
            if found and all(found):
                return found
        return []

    def seats_in(self, text: str) -> tuple[int, ...]:
        """Those whose names stand in a text to the letter, in its order."""
        name, rest = self.split_name(text)
        if not name:
            return ()
        ways = (*self.names, *self.said)
        alike = [
            n for n, way in enumerate(ways) if simplified(way.lower()) == simplified(name.lower())
        ]
        place = min(alike, key=lambda n: ways[n] != name, default=0)
        return tuple(dict.fromkeys((place % len(self.names), *self.seats_in(rest))))

    def without_names(self, text: str) -> str:
        name, rest = self.split_name(text)
        return self.without_names(rest) if name else " ".join(rest.split()).strip(PAUSES)

    def split_name(self, text: str) -> tuple[str, str]:
        """The first name in a text, if any, and the text without it."""
        names = "|".join(map(re.escape, sorted({*self.names, *self.said}, key=len, reverse=True)))
        pattern, everyday = (
            f"{_START}({simplified(names)})(?:['’]s)?{_END}",
            common_words(self.language),
        )
        for found in re.finditer(pattern, simplified(text), re.IGNORECASE):
            # Where names have their capitals, "may" and "will" are only words.
            if (
                text.islower()
                or everyday.get(found[1], EVERYDAY) >= EVERYDAY
                or found[1] in self.names
            ):
                return text[slice(*found.span(1))], text[: found.start()] + text[found.end() :]
        return "", text

    def _starting(self, start: str) -> tuple[int, ...]:
        """What is typed was not misheard, but may be cut short or wrapped: "e", "from Ed"."""
        forms = [simplified(written_form(name)) for name in self.names]
        for wanted in mentions(start, self.language):
            found = [seat for seat, form in enumerate(forms) if form == wanted]
            if found := found or [s for s, form in enumerate(forms) if form.startswith(wanted)]:
                return tuple(found)
        return ()
