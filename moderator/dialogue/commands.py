"""The command phrases of one language at one table, and what each of them means."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from moderator.games.text import written_form
from moderator.language import Language
from moderator.speech.events import ListenRequest, Transcript

_PUNCTUATION = re.compile(r"[\s,.!?:，。！？：、]+")


@dataclass(frozen=True)
class Command:
    """`name` is the English name, a key of commands.toml, whatever the language."""

    name: str
    seat: int | None = None
    number: int | None = None
    text: str | None = None
    # Set when the text was spoken, not typed.
    transcript: Transcript | None = None
    # Text from a page's field is taken to the letter: "pass" there is not a pass.
    literal: bool = False


class Phrasebook:
    def __init__(self, language: Language, players: Sequence[str]) -> None:
        self._language = language
        self._players = players
        self._numbers: list[str] = language.data("commands.numbers")
        self._wake_words: tuple[str, ...] = tuple(language.data("commands.wake_words"))
        self._phrases = self._expand_all("phrases", digits=False)
        self._replies = self._expand_all("replies", digits=False)
        self._openers = {
            template.removesuffix("{text}").strip(): name
            for name, templates in language.data("commands.phrases").items()
            for template in templates
            if template.endswith("{text}")
        }
        self._typed_phrases = self._typed("phrases") + self._typed("shorthand")
        self._typed_replies = self._typed("replies")

    def attention(self, replies: Iterable[str] = ()) -> ListenRequest:
        """Every command, and the replies of the named commands."""
        phrases = tuple({phrase: None for phrase, _ in self._phrases})
        return ListenRequest(
            self._language.code,
            wake_words=self._wake_words,
            phrases=phrases,
            openers=tuple(self._openers),
            replies=tuple(self._replies_to(self._replies, replies)),
            # A host who knows what comes next doesn't wait for the end of the sentence.
            interruptions=phrases,
        )

    def spoken(
        self, phrase: str, rest: Transcript | None, replies: Iterable[str] = ()
    ) -> Command | None:
        """The command for a phrase that the listener reported. None for a reply out of turn."""
        opened = Command(self._openers[phrase]) if phrase in self._openers else None
        if opened and rest and rest.text:
            return replace(opened, text=rest.text, transcript=rest)
        meanings = dict(reversed(self._phrases)) | self._replies_to(self._replies, replies)
        return meanings.get(phrase, opened)

    def typed(self, line: str, replies: Iterable[str] = ()) -> Command | None:
        """The command that a typed line spells, without its wake word."""
        key = self._key(line)
        meanings = dict(reversed(self._typed_phrases))
        found = (meanings | self._replies_to(self._typed_replies, replies)).get(key)
        if found:
            return found
        for opener in sorted(self._openers, key=len, reverse=True):
            if (rest := self._after(opener, line)) is not None:
                return Command(self._openers[opener], text=rest or None)
        return None

    def after_wake_word(self, line: str) -> str | None:
        """The rest of a line that starts with a wake word, or with a slash in its place."""
        if line.startswith("/"):
            return line[1:].strip()
        rests = (self._after(wake_word, line) for wake_word in self._wake_words)
        return next((rest for rest in rests if rest), None)

    def wording(self, command: Command) -> str:
        """How to say a command, for help and hints."""
        slots = self._language.data("table.slots")
        if command.seat is not None:
            slots = slots | {"player": self._players[command.seat]}
        if command.number is not None:
            slots = slots | {"number": command.number}
        return str(self._language.data("commands.phrases")[command.name][0]).format(**slots)

    def _after(self, start: str, line: str) -> str | None:
        gap = r"(?:[\s,:]+|$)" if self._language.data("language.space") else r"[\s,:，：、]*"
        found = re.match(re.escape(start) + gap + "(.*)", line.strip(), re.IGNORECASE | re.DOTALL)
        return found[1] if found else None

    def _key(self, text: str) -> str:
        return _PUNCTUATION.sub(self._language.data("language.space"), written_form(text)).strip()

    def _typed(self, table: str) -> list[tuple[str, Command]]:
        expanded = self._expand_all(table, digits=True)
        return [(self._key(phrase), command) for phrase, command in expanded]

    @staticmethod
    def _replies_to(replies: list[tuple[str, Command]], names: Iterable[str]) -> dict[str, Command]:
        wanted = set(names)
        return {phrase: command for phrase, command in reversed(replies) if command.name in wanted}

    def _expand_all(self, table: str, digits: bool) -> list[tuple[str, Command]]:
        templates = [
            (template, Command(name))
            for name, each in self._language.data(f"commands.{table}").items()
            for template in each
        ]
        # Fixed phrases come first, so that a player called Next cannot take one over.
        templates.sort(key=lambda each: "{" in each[0])
        return [pair for each in templates for pair in self._expand(*each, digits)]

    def _expand(
        self, template: str, command: Command, digits: bool
    ) -> Iterator[tuple[str, Command]]:
        if "{player}" in template:
            for seat, name in enumerate(self._players):
                yield template.format(player=written_form(name)), replace(command, seat=seat)
            for seat in range(min(len(self._players), len(self._numbers) - 1)):
                for form in self._language.data("commands.seats"):
                    for said in self._number(seat + 1, digits):
                        player = form.format(number=said)
                        yield template.format(player=player), replace(command, seat=seat)
        elif "{number}" in template:
            for number in range(len(self._numbers)):
                for said in self._number(number, digits):
                    yield template.format(number=said), replace(command, number=number)
        elif "{text}" not in template:
            yield template, command

    def _number(self, number: int, digits: bool) -> list[str]:
        counting = self._language.data("commands.counting_words")
        words = [self._numbers[number], *(word for word, means in counting if means == number)]
        return [*words, str(number)] if digits else words


@lru_cache(maxsize=32)
def phrasebook(language: Language, players: tuple[str, ...]) -> Phrasebook:
    return Phrasebook(language, players)
