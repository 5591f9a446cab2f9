"""What the host and the players mean by their words. The wordings are in commands.toml."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import chain

from moderator.dialogue.understanding.definitions import definitions
from moderator.dialogue.understanding.hints import Hints
from moderator.dialogue.understanding.roster import Roster
from moderator.games.text import LONGEST_TEXT, tidy, written_form
from moderator.language import Language
from moderator.speech.events import ListenRequest, Transcript
from moderator.words.phrases.small_talk import has_only_talk_words
from moderator.words.phrases.templates import PAUSES, Fit, fits, split, within
from moderator.words.sounds.pinyin import simplified

_MOST_NAME_WORDS = 6
_MOST_COURTESIES = 3
_MOST_CLAUSES = 5
# Fewer sound like too much else for their sound alone to make a command.
_FEWEST_SYLLABLES = 3
# Words with no wake word before them may be any talk, so only an accent's worth may differ.
_SAME_SYLLABLES_SHARE = 0.07
# A longer sentence is table talk, whatever words it holds.
_LONGEST_CUED_LETTERS = 80


@dataclass(frozen=True)
class Command:
    """`name` is the English name, a key of commands.toml, whatever the language."""

    name: str
    seat: int | None = None
    number: int | None = None
    text: str | None = None
    # Set when the command was spoken, not typed. It holds the text, if there is one.
    transcript: Transcript | None = None
    # A tapped alternative is taken to the letter: "pass" there is not a pass.
    literal: bool = False
    # Where several players are named, the others.
    also: tuple[int, ...] = ()
    # The seats that fit a name equally well, of which one is meant.
    fitting: tuple[int, ...] = ()
    # An earlier card, by its answer.
    card: str | None = None
    # The free text before a name was looked for in it. "Bo peep" may be all guess.
    whole: str | None = field(default=None, compare=False)
    # Its wording let any words through, so it may have been another sentence altogether.
    has_gap: bool = field(default=False, compare=False)
    # How long the game had been waiting.
    waited_seconds: float = 0.0
    # It is only the likeliest meaning, so it is offered as a question.
    is_unsure: bool = False
    # Commands from the same breath that only read something out.
    then: tuple["Command", ...] = ()

    @property
    def is_plain(self) -> bool:
        """Whether it names nobody and nothing."""
        return replace(self, transcript=None) == Command(self.name)

    def with_text(self, text: str) -> "Command":
        """Still spoken or typed, as it was."""
        heard = self.transcript and replace(self.transcript, text=text)
        return replace(self, text=text, transcript=heard)

    @property
    def seats(self) -> tuple[int, ...]:
        return self.also if self.seat is None else (self.seat, *self.also)


class Phrasebook:
    def __init__(self, roster: Roster) -> None:
        self.roster, self._language = roster, roster.language
        self.definitions = definitions(self._language)
        self._wake_words: tuple[str, ...] = tuple(self._language.data("commands.wake_words"))

    def request(self, replies: Iterable[str] = ()) -> ListenRequest:
        """What the recognisers are told: every command's usual phrase, and these replies."""
        wanted = chain.from_iterable(self._only("replies", set(replies)).values())
        return replace(self._hints.request, replies=self._hints.filled(wanted))

    def typed(self, line: str, replies: Container[str] = ()) -> Command | None:
        """The command that a line spells in its usual phrase, without a wake word."""
        tables = self._only("replies", replies), self._table("phrases"), self._table("typed")
        found = [each for table in tables for each in self._fitting(table, line, spoken=False)]
        if any(command.has_gap for _, command in found):
            # "Fix round two" and "fix Bo to flour" have more command in them than "fix".
            found += self._fitting(self._table("wordings"), line, spoken=False)
        return max(found, key=lambda each: each[0], default=(0, None))[1]

    def meanings(self, said: Transcript, spoken: bool) -> list[Command]:
        """All that the words may mean, likeliest first. Those of an alternative, failing any."""
        for text in (said.text, *said.alternatives):
            if found := self._meanings(text, spoken):
                return [self._with_alternatives(each, said) if spoken else each for each in found]
        # A recogniser may have written a wording's syllables in other characters: 我们歇好了.
        if spoken and len(said.text) >= _FEWEST_SYLLABLES:
            share, wording = self._hints.wordings.nearest(said.text, _SAME_SYLLABLES_SHARE)
            if share <= _SAME_SYLLABLES_SHARE and wording != said.text:
                return self.meanings(Transcript(wording), spoken)
        return []

    def means(self, text: str, wanted: Container[str]) -> Command | None:
        """One of these commands, if the spoken words are no more than a wording of it."""
        tables = (self._only(table, wanted) for table in ("phrases", "wordings"))
        found = (each for table in tables for each in self._fitting(table, text, spoken=True))
        return max(found, key=lambda each: each[0], default=(0, None))[1]

    def reply(self, said: Transcript, wanted: Sequence[str], exact: bool) -> Command | None:
        """A direct reply. `exact` takes only the usual ones, where a guess may come instead."""
        usual = self._fitting(self._only("replies", wanted), said.text, spoken=True)
        found = [] if exact else self.meanings(said, spoken=True)
        if exact or not found or found[0].name not in wanted:
            found = [*(command for _, command in usual), *found]
        return next((each for each in found if each.name in wanted), None)

    def cued(self, text: str, wanted: Container[str], is_reply: bool = False) -> Command | None:
        """The command that some words in a sentence point to, where no wording fits it all."""
        language, found = self._language, []
        if len(text) > _LONGEST_CUED_LETTERS:
            return None
        if is_reply and "card" in wanted and (author := self._named_in_passing(text)):
            return author
        for name, cues in self._only("reply_cues" if is_reply else "cues", wanted).items():
            if cue := within(cues, text, language):
                rest = f"{text[: cue.start]} {text[cue.stop :]}"
                if is_reply or self.definitions[name].only_reads:
                    doubts = language.data(f"commands.doubts.{'reply' if is_reply else 'reading'}")
                    is_named = is_reply and self.roster.seats_in(rest)
                    found += (
                        [] if is_named or within(doubts, rest, language) else [(len(cue), name)]
                    )
                elif not self.is_doubtful(rest):
                    found.append((len(cue), name))
        return Command(max(found, key=lambda each: each[0])[1]) if found else None

    def likely(self, text: str, wanted: Container[str]) -> Command | None:
        """What to offer as a question, for a sentence that was not understood."""
        language, seats, found = self._language, self.roster.seats_in(text), []
        if within(language.data("commands.doubts.reading"), text, language):
            return None
        for name, each in self.definitions.items():
            names = "{player" in each.ask
            if (
                name in wanted
                and (seats or not names)
                and (cue := within(each.maybe, text, language))
            ):
                named = [(seat,) for seat in seats]
                command = Command(name, is_unsure=True)
                found.append((names, len(cue), _naming(command, named) if names else command))
        return max(found, key=lambda each: each[:2])[2] if found else None

    def is_doubtful(self, rest: str) -> bool:
        """Whether the rest of a sentence may change what a command in it means."""
        doubts = self._language.data("commands.doubts.changing")
        return bool(self.roster.seats_in(rest) or within(doubts, rest, self._language))

    def clauses(self, text: str) -> list[str]:
        """Empty unless there are several."""
        parts = split(self._language.data("commands.between_clauses"), text, self._language)
        clauses = [part.strip(PAUSES) for part in parts if part.strip(PAUSES)]
        return clauses if 1 < len(clauses) <= _MOST_CLAUSES else []

    def _named_in_passing(self, text: str) -> Command | None:
        """One player's name among words that say nothing else: "I'll go for Bo's"."""
        name, rest = self.roster.split_name(text)
        doubts = self._language.data("commands.doubts.card")
        if not has_only_talk_words(rest, self._language) or within(doubts, rest, self._language):
            return None
        return _naming(Command("card"), [self.roster.fitting(name, spoken=True)]) if name else None

    def in_any_step(self, said: Transcript) -> Command | None:
        """What these words to the moderator mean where they are in place, by its plainest name."""
        found = self.meanings(said, spoken=True)
        command = found[0] if found else self.cued(said.text, self._table("phrases"))
        broader = self.definitions[command.name].broader if command else ()
        return replace(command, name=broader[0]) if command and broader else command

    def after_wake_word(self, line: str) -> str | None:
        """The rest of a typed line that starts with a wake word, or with a slash in its place."""
        if line.startswith("/"):
            return line[1:].strip()
        found = fits((f"{word} {{text}}" for word in self._wake_words), line, self._language)
        return found[0].slots["text"] if found else None

    def wording(self, command: Command, template: str = "") -> str:
        """How to say a command, for help and hints, or another of its sentences."""
        slots = self._language.data("table.slots")
        if command.seat is not None:
            names = [self.roster.names[seat] for seat in command.seats]
            slots = slots | {"player": names[0], "players": self._language.join(names)}
        if command.number is not None:
            slots = slots | {"number": command.number}
        return (template or self.definitions[command.name].phrases[0]).format(**slots)

    def number(self, text: str) -> int | None:
        word = simplified(written_form(text)).strip(PAUSES)
        return int(word) if word.isdecimal() and len(word) < 4 else self._numbers.get(word)

    def cores(self, text: str) -> list[str]:
        return [core for core, _ in self._without_courtesies(text)]

    def _meanings(self, text: str, spoken: bool) -> list[Command]:
        found: list[tuple[int, Command]] = []
        for core, is_cut in self._without_courtesies(tidy(text[: 4 * LONGEST_TEXT])):
            dropped = sum(map(str.isalnum, text)) - sum(map(str.isalnum, core))
            for table in ("phrases", "wordings", "typed"):
                for letters, command in self._fitting(self._table(table), core, spoken):
                    # What looks like a courtesy may be the end of a guess.
                    if not (is_cut and command.text):
                        found.append((letters + dropped, command))
        ranked = [command for _, command in sorted(found, key=lambda each: -each[0])]
        # "Confirm" is never somebody's name, even where there is nothing to confirm.
        return [each for each in ranked if each.is_plain or not ranked[0].is_plain]

    def _without_courtesies(self, text: str) -> Iterator[tuple[str, bool]]:
        """The text, and its cores: "okay, undo that please". And whether its end was cut."""
        cores = {text: False}
        for key in ("before", "after"):
            templates = self._language.data(f"commands.courtesies.{key}")
            for core in list(cores):
                for _ in range(_MOST_COURTESIES):
                    if not (found := fits(templates, core, self._language)):
                        break
                    core = found[0].slots["text"]
                    cores.setdefault(core, key == "after")
        return iter(cores.items())

    def _fitting(
        self, table: Mapping[str, Sequence[str]], text: str, spoken: bool
    ) -> Iterator[tuple[int, Command]]:
        for name, templates in table.items():
            for fit in fits(templates, text[: 4 * LONGEST_TEXT], self._language):
                if command := self._filled(Command(name), fit, spoken):
                    # "Gus got it" must not be read as "Gu's got it", which has one more own letter.
                    is_exact = command.seats and {*command.seats} <= {*self.roster.seats_in(text)}
                    yield fit.own_letters + 2 * bool(is_exact), command

    def _filled(self, command: Command, fit: Fit, spoken: bool) -> Command | None:
        """None if a slot holds what it can't: a name that is nobody's, say."""
        slots = fit.slots
        command = replace(command, has_gap=not slots.keys().isdisjoint(("text", "card", "rest")))
        for slot, factor in (("number", 1), ("minutes", 60)):
            if slot in slots:
                if (number := self.number(slots[slot])) is None:
                    return None
                command = replace(command, number=number * factor)
        if "card" in slots:
            command = replace(command, card=slots["card"].strip(PAUSES))
        if newcomer := slots.get("newcomer", "").strip(PAUSES):
            is_new = newcomer.istitle() and not self.roster.seats_in(newcomer)
            return replace(command, text=newcomer) if is_new else None
        if "text" in slots:
            is_talk = " " in slots["text"] and has_only_talk_words(slots["text"], self._language)
            if spoken and is_talk and "player" in slots:
                # "Cy had it on the first clue" quotes no guess.
                return None
            command = replace(command, text=slots["text"].strip(PAUSES if spoken else " "))
        other = [self.roster.fitting(slots["other"], spoken)] if "other" in slots else []
        if "player" in slots:
            return _naming(command, [self.roster.fitting(slots["player"], spoken), *other])
        if "players" in slots:
            named = self.roster.each_fitting(slots["players"], spoken)
            return _naming(command, named and [*named, *other])
        may_name = self.definitions[command.name].may_name
        return self._leading_name(command, spoken) if may_name else command

    def _leading_name(self, command: Command, spoken: bool) -> Command:
        command = replace(command, whole=command.text)
        words = (command.text or "").split()
        for length in range(min(len(words), _MOST_NAME_WORDS), 0, -1):
            fitting = self.roster.fitting(" ".join(words[:length]), spoken)
            rest = replace(command, text=" ".join(words[length:]) or None)
            if named := _naming(rest, [fitting]):
                return named
        # The name is nobody's. That is for the step to say.
        return replace(command, text="") if words else command

    def _with_alternatives(self, command: Command, said: Transcript) -> Command:
        if not command.text:
            return replace(command, transcript=Transcript(""))
        others = (self._meanings(text, spoken=True) for text in said.alternatives)
        texts = [each.text for found in others for each in found[:1] if each.name == command.name]
        heard = Transcript(command.text, tuple(filter(None, texts)), said.others)
        return replace(command, transcript=heard)

    def _table(self, field: str) -> dict[str, Sequence[str]]:
        return {name: getattr(each, field) for name, each in self.definitions.items()}

    def _only(self, table: str, names: Container[str]) -> dict[str, Sequence[str]]:
        return {name: each for name, each in self._table(table).items() if name in names}

    @cached_property
    def _numbers(self) -> dict[str, int]:
        words = enumerate(self._language.data("commands.numbers"))
        others = dict(self._language.data("commands.counting_words"))
        return {word: number for number, word in words} | others

    @cached_property
    def _hints(self) -> Hints:
        return Hints(self.roster)


def _naming(command: Command, named: Sequence[tuple[int, ...]]) -> Command | None:
    if not named or not all(named):
        return None
    sure = [each[0] for each in named if len(each) == 1]
    unsure = next((each for each in named if len(each) > 1), ())
    seat = None if unsure else sure.pop(0)
    return replace(command, seat=seat, also=tuple(sure), fitting=unsure)


def phrasebook(
    language: Language, players: Sequence[str], say_as: Mapping[str, str] | None = None
) -> Phrasebook:
    return _book(Roster.of(language, players, say_as or {}))


_book = lru_cache(maxsize=32)(Phrasebook)
