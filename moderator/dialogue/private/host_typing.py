"""A guess or an answer that is typed at the host's keyboard. It draws the same questions."""

from typing import Any

from moderator.dialogue.engine.conversation import Conversation
from moderator.dialogue.private.questions import Question, Questions
from moderator.dialogue.private.settings import SeatSettings
from moderator.dialogue.understanding.commands import Command
from moderator.dialogue.understanding.proposals import Words

# The steps at which typed words are scored, and the commands that carry such words.
_STEPS, _COMMANDS = ("guess", "answer", "fix"), ("guess", "fix", "fix answer")


class HostTyping:
    def __init__(self, conversation: Conversation[Any], settings: SeatSettings) -> None:
        self._conversation, self._settings = conversation, settings
        # Not the player's own, or what they had chosen in secret would show in what is asked.
        self.questions = Questions(conversation.language)
        # What stood around the text in the line that was asked about, and the step that it was for.
        self._around = "", ""
        self._asked_at: object = None

    @property
    def is_asking(self) -> bool:
        """A question lapses when the game goes on, or its answer would be the next player's."""
        return self.questions.open is not None and self._asked_at == self._now()

    def about_field(self, line: str, seat: int | None = None) -> Question | None:
        """About what is in one of the host's fields: this seat's, or else the step's own."""
        step = self._conversation.listening_step
        is_command = self._conversation.book.after_wake_word(line) is not None
        is_scored = (seat is not None or step.kind in _STEPS) and not is_command
        if self._in_command(line):
            # A choice replaces the whole field, and a command's own words are not to be respelled.
            return self._about(line, None)
        return self._about(line if is_scored else "", step.seat if seat is None else seat)

    def type(self, line: str) -> Question | None:
        """A line of the terminal. After a question, a number, Y or N answers it."""
        conversation, step = self._conversation, self._conversation.listening_step
        if self.is_asking and (asked := self.questions.open):
            yes_or_no = {"y": 1, "yes": 1, "n": len(asked.choices), "no": len(asked.choices)}
            reply = str(yes_or_no.get(line.lower(), line))
            if reply.isdecimal() and len(reply) == 1:
                if int(reply) > len(asked.choices):
                    return asked
                if (chosen := self.questions.choose(int(reply))) is None:
                    # The moderator asks for it again.
                    conversation.command(Command("resume"))
                    return None
                line = chosen.join(self._around)
        text, seat = self._in_command(line) or (line, step.seat)
        is_scored = text != line or (step.kind in _STEPS and conversation.is_answer(line))
        if is_scored and text in line and (question := self._about(text, seat)):
            self._around, self._asked_at = line.rpartition(text)[::2], self._now()
            return question
        self.questions.forget()
        conversation.type(line)
        return None

    def _now(self) -> object:
        conversation, step = self._conversation, self._conversation.step
        return conversation.script.moment(conversation.table.view()), step.key, step.seat

    def _about(self, text: str, seat: int | None) -> Question | None:
        """Quotation marks say that words are meant to the letter."""
        spelling_help = seat is not None and self._settings.wants_spelling_help(seat)
        is_literal = Words.typed(text).how == "literal"
        question = self.questions.about_typed("" if is_literal else text, spelling_help)
        if question is None:
            self.questions.forget()
        return question

    def _in_command(self, line: str) -> tuple[str, int | None] | None:
        """The words that a command such as "fix Bo flour" would store, and whose they are."""
        book, step = self._conversation.book, self._conversation.listening_step
        command = book.typed(book.after_wake_word(line) or line, step.replies)
        if not (command and command.name in _COMMANDS and command.text):
            return None
        return command.text, step.seat if command.seat is None else command.seat
