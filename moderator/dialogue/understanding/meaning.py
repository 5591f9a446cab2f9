"""What some words lead to at this moment: a command, a reply, other talk, or nothing."""

from collections.abc import Mapping
from dataclasses import dataclass

from moderator.dialogue.engine.step import Handler, Outcome, Step
from moderator.dialogue.understanding.commands import BROADER, Command, Phrasebook
from moderator.dialogue.understanding.proposals import Words
from moderator.words.phrases import talk
from moderator.words.wordings import bare_words, letters

# "Nobody" in English, and two characters in Chinese.
_ONE_WORD_BYTES = 6


@dataclass(frozen=True)
class Understanding:
    book: Phrasebook
    step: Step
    handlers: Mapping[str, Handler]
    # Each command's button, where it has one.
    labels: Mapping[str, str]

    def addressed(self, words: Words) -> "Command | Outcome":
        """Words to the moderator. A command that is out of place is returned all the same."""
        text, spoken = words.transcript.text, words.how == "spoken"
        usual = None if spoken else self.book.typed(text, self.step.replies)
        found = [*filter(None, [usual]), *self.book.meanings(words.transcript, spoken)]
        wanted = letters(bare_words(text))
        labelled = [
            Command(name)
            for name, label in self.labels.items()
            if label and letters(bare_words(label)) == wanted
            # Spoken, the label of "resume" may as well mean "go on", which ends a pause too.
            if not (spoken and name == "resume")
        ]
        if all(each.is_plain for each in found):
            # "That's right" answers the question that is open, whatever else it may mean.
            found.sort(key=lambda each: each.name not in (*self.step.commands, *self.step.synonyms))
        for command in (*labelled, *found):
            if self.name_here(command.name):
                return command
        reply = self.book.reply(words.transcript, self.step.replies, exact=True) if spoken else None
        return (
            reply
            or self._talk(words)
            or (found[0] if found else None)
            or self.book.cued(
                text, [name for name in (*self.handlers, *BROADER) if self.name_here(name)]
            )
            or self.book.cued(text, self.step.replies, is_reply=True)
            # Only a name is awaited, so it was one that nobody has.
            or (Command("card") if "card" in self.step.replies and not spoken else None)
        )

    def overheard(self, words: Words, is_late: bool) -> "Command | Outcome":
        """Speech without the wake word. Most of it is the table's own, and leads to nothing."""
        step, text, language = self.step, words.transcript.text, self.book.roster.language
        takes_words = step.expects != "nothing"
        reply = self.book.reply(words.transcript, step.replies, takes_words) if text else None
        if takes_words:
            return reply or (step.on_words(words) if step.on_words else None)
        is_stray = is_late and "yes" in step.replies and len(text.encode()) <= _ONE_WORD_BYTES
        if reply:
            return None if is_stray else reply
        if not text or talk.is_other_talk(text, language):
            return None
        outcome = self._talk(words)
        return outcome or (None if is_late else self.book.cued(text, step.replies, is_reply=True))

    def name_here(self, name: str) -> str | None:
        """The handler's name for a command, if the command is in place."""
        own = (each for each in BROADER.get(name, ()) if each in self.step.commands)
        return name if name in self.handlers else next(own, None)

    def _talk(self, words: Words) -> Outcome:
        return self.step.on_talk(words) if self.step.on_talk else None
