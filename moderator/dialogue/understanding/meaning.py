"""What some words lead to at this moment: a command, a reply, other talk, or nothing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from moderator.dialogue.engine.step import Handler, Line, Outcome, Step
from moderator.dialogue.understanding.commands import Command, Phrasebook
from moderator.dialogue.understanding.proposals import Words
from moderator.language import Language
from moderator.speech.events import Transcript
from moderator.words.phrases import talk
from moderator.words.phrases.set_phrases import is_one_of
from moderator.words.phrases.templates import fits, split, within
from moderator.words.wordings import bare_words, letters

# "Nobody" in English, and two characters in Chinese.
_ONE_WORD_BYTES = 6
# How like a topic's examples the words must be, and how like where they may be a command instead.
_FAIR_SCORE, _SURE_SCORE = 0.2, 0.35


@dataclass(frozen=True)
class Understanding:
    book: Phrasebook
    step: Step
    handlers: Mapping[str, Handler]
    # Each command's button, where it has one.
    labels: Mapping[str, str]
    # The answer to a question, if its topic has at least this score.
    answer: Callable[[str, float], Line | Command | None] = lambda text, score: None

    def addressed(self, words: Words) -> "Command | Outcome":
        """Words to the moderator. A command that is out of place is returned all the same."""
        text = words.transcript.text
        if self._is("permissions", text) and (answer := self.answer(text, _FAIR_SCORE)):
            return answer
        found = self._meanings(words)
        # "Bo had it" is no order to store "it", even where nobody can have had it yet.
        fitting = (each for each in found if not each.text or found[0].text or not found[0].seats)
        command = next((each for each in fitting if self.name_here(each.name)), None)
        if command and not command.has_gap:
            return command
        return self._as_question(words, command, found) or command or self._loosely(words, found)

    def overheard(self, words: Words, is_late: bool) -> "Command | Outcome":
        """Speech without the wake word. Most of it is the table's own, and leads to nothing."""
        step, text, language = self.step, words.transcript.text, self.book.roster.language
        takes_words = step.expects != "nothing"
        reply = self.book.reply(words.transcript, step.replies, takes_words) if text else None
        if reply and is_one_of("spoken.hails", self.book.roster.without_names(text), language):
            # "Thanks, Ed" names no author.
            reply = None if reply.seats else reply
        if takes_words:
            return reply or (step.on_words(words) if step.on_words else None)
        is_stray = is_late and "yes" in step.replies and len(text.encode()) <= _ONE_WORD_BYTES
        if reply:
            return None if is_stray else reply
        if not text or talk.is_other_talk(text, language):
            return None
        if (meant := self._talk(words)) or is_late:
            return meant
        cued = self.book.cued(text, step.replies, is_reply=True)
        return cued or (step.on_unclear(words) if step.on_unclear else None)

    def name_here(self, name: str) -> str | None:
        """The handler's name for a command, if the command is in place."""
        known = self.book.definitions.get(name)
        broader = (each for each in known.broader if each in self.step.commands) if known else ()
        return name if name in self.handlers else next(iter(broader), None)

    @property
    def _language(self) -> Language:
        return self.book.roster.language

    @property
    def _here(self) -> list[str]:
        return [name for name in self.book.definitions if self.name_here(name)]

    def _as_question(
        self, words: Words, command: Command | None, found: list[Command]
    ) -> Line | Command | None:
        """A wording with a gap in it, such as "why …" or "is it …", fits many questions too."""
        text, book, language = words.transcript.text, self.book, self._language
        is_question = self._is("openings", text)
        if not (is_question or self._is("polite", text)):
            return None
        if command and not _is_long(command.whole or command.text or ""):
            is_meant = command.seats or (
                command.text and not book.definitions[command.name].only_reads
            )
            is_about_rules = within(language.data("questions.about_rules"), text, language)
            return self.answer(text, _FAIR_SCORE) if is_about_rules or not is_meant else None
        if is_question and (command or not (found or self._ends_in_a_command(words))):
            readings = [name for name in self._here if book.definitions[name].only_reads]
            unknown = Line(language.say("questions.unknown"))
            return self.answer(text, _FAIR_SCORE) or book.cued(text, readings) or unknown
        # A polite request is obeyed, or offered, and not explained.
        cued, likely = book.cued(text, self._here), book.likely(text, self._here)
        if (cued and not book.definitions[cued.name].only_reads) or (likely and likely.seats):
            return None
        return self.answer(text, _SURE_SCORE if cued or not _is_long(text) else _FAIR_SCORE)

    def _loosely(self, words: Words, found: list[Command]) -> "Command | Outcome":
        """No wording that is in place fits the whole sentence."""
        book, replies = self.book, self.step.replies
        text, spoken = words.transcript.text, words.how == "spoken"
        meant = (
            (book.reply(words.transcript, replies, exact=True) if spoken else None)
            or self._talk(replace(words, addressed=True))
            or next((each for each in found if each.name != "pause"), None)
            or self._moved_point(text)
            or self._by_clauses(words)
            or self._by_cue(text)
        )
        is_out_of_place = isinstance(meant, Command) and not self.name_here(meant.name)
        if (meant is None or is_out_of_place) and not self._is("openings", text):
            offers = (book.likely(each, self._here) for each in words.texts)
            meant = next(filter(None, offers), meant)
        if meant is None and _is_long(text):
            meant = self.answer(text, _FAIR_SCORE)
        # Only a name is awaited, so it was one that nobody has.
        return meant or (Command("card") if "card" in replies and not spoken else None)

    def _by_cue(self, text: str) -> Command | Line | None:
        """One word is too little to move the game, in a sentence that sounds like a question."""
        book = self.book
        cued = book.cued(text, self._here) or book.cued(text, self.step.replies, is_reply=True)
        if cued is None or book.definitions[cued.name].only_reads or not _is_long(text):
            return cued
        if (answer := self.answer(text, _SURE_SCORE)) is None:
            return cued
        return replace(cued, is_unsure=True) if book.definitions[cued.name].ask else answer

    def _is(self, kind: str, text: str) -> bool:
        """By the whole of it, or by any clause."""
        templates, parts = self._language.data(f"questions.{kind}"), self.book.clauses(text)
        return any(fits(templates, each, self._language) for each in (text, *parts))

    def _ends_in_a_command(self, words: Words) -> bool:
        """As in "what? No!"."""
        last = self.book.clauses(words.transcript.text)[-1:]
        return any(self._meanings(replace(words, transcript=Transcript(each))) for each in last)

    def _meanings(self, words: Words) -> list[Command]:
        text, spoken = words.transcript.text, words.how == "spoken"
        usual = None if spoken else self.book.typed(text, self.step.replies)
        found = [*filter(None, [usual]), *self.book.meanings(words.transcript, spoken)]
        if all(each.is_plain for each in found):
            # "That's right" answers the question that is open, whatever else it may mean.
            found.sort(key=lambda each: not self._answers(each))
        wanted = letters(bare_words(text))
        labelled = [
            Command(name)
            for name, label in self.labels.items()
            if label and letters(bare_words(label)) == wanted
            # Spoken, the label of "resume" may as well mean "go on", which ends a pause too.
            if not (spoken and name == "resume")
        ]
        return [*labelled, *found]

    def _answers(self, command: Command) -> bool:
        return self.name_here(command.name) in (*self.step.commands, *self.step.synonyms)

    def _moved_point(self, text: str) -> Command | None:
        """One player is named with a "not", and another without."""
        roster, language = self.book.roster, self._language
        gains: list[int] = []
        losses: list[int] = []
        for clause in self.book.clauses(text) or [text]:
            kept, *denied = split(language.data("commands.instead_of"), clause, language)
            is_denial = within(language.data("commands.denials"), kept, language)
            (losses if is_denial else gains).extend(roster.seats_in(kept))
            losses += roster.seats_in(" ".join(denied))
        if len(gains) == 1 and losses and self.name_here("move point"):
            return Command("move point", gains[0], also=tuple(losses), is_unsure=True)
        return None

    def _by_clauses(self, words: Words) -> Command | Line | None:
        """A command among other talk, or two in one breath, which are both obeyed or neither."""
        book, rest = self.book, []
        commands: dict[str, Command] = {}
        for clause in book.clauses(words.transcript.text):
            found = self._meanings(replace(words, transcript=Transcript(clause)))
            # A guess may run on into the next clause, and a name alone only calls somebody.
            found = [each for each in found if each.name not in ("guess", "card")]
            found.sort(key=lambda each: not self.name_here(each.name))
            if not found:
                rest.append(clause)
            elif (earlier := commands.get(found[0].name)) and earlier.seats:
                commands[earlier.name] = replace(earlier, also=earlier.also + found[0].seats)
            else:
                commands.setdefault(found[0].name, found[0])
        known = book.definitions
        meant = [each for each in commands.values() if not known[each.name].filler]
        meant = meant or [each for each in commands.values() if self._answers(each)][-1:]
        changing = [each for each in meant if not known[each.name].only_reads]
        if len(meant) > 1 and not (
            len({self.name_here(each.name) for each in changing}) < 2
            and all(self.name_here(each.name) for each in meant)
        ):
            return Line(book.roster.language.say("table.one_at_a_time"))
        if not meant:
            return None
        first = (changing or meant)[0]
        if changing and first.name not in ("no", "nobody") and book.is_doubtful(" ".join(rest)):
            return replace(first, is_unsure=True) if known[first.name].ask else None
        return replace(first, then=tuple(e for e in meant if e is not first and e not in changing))

    def _talk(self, words: Words) -> Outcome:
        return self.step.on_talk(words) if self.step.on_talk else None


def _is_long(text: str) -> bool:
    """Over about four words of either language, which is seldom a guess or a name."""
    return len(text.encode()) > 20
