"""A guess or an answer that is typed at the host's keyboard. It draws the same questions."""

from typing import Any

from moderator.dialogue.engine.conversation import Conversation
from moderator.dialogue.private.questions import Question, Questions
from moderator.dialogue.private.settings import SeatSettings
from moderator.dialogue.understanding.proposals import Words

# The steps at which typed words are scored, and the commands that carry such words.
_STEPS, _COMMANDS = ("guess", "answer", "fix"), ("guess", "fix", "fix answer")


class HostTyping:
    def __init__(self, conversation: Conversation[Any], settings: SeatSettings) -> None:
        self._conversation, self._settings = conversation, settings
        # Not the player's own, or what they had chosen in secret would show in what is asked.
        self.questions = Questions(conversation.language)
        self._around = "", ""

    def about(self, text: str, seat: int | None) -> Question | None:
        """About this player's words. Quotation marks say that they are meant to the letter."""
        spelling_help = seat is not None and self._settings.wants_spelling_help(seat)
        is_literal = Words.typed(text).how == "literal"
        question = self.questions.about_typed("" if is_literal else text, spelling_help)
        if question is None:
            self.questions.forget()
        return question

    def about_reply(self, text: str) -> Question | None:
        step = self._conversation.step
        return self.about(text if step.kind in _STEPS else "", step.seat)

    def type(self, line: str) -> Question | None:
        """A line of the terminal. After a question, a number, Y or N answers it."""
        if asked := self.questions.open:
            number = {"y": "1", "yes": "1", "n": len(asked.choices), "no": len(asked.choices)}
            if (reply := str(number.get(line.lower(), line))).isdecimal() and len(reply) == 1:
                if (chosen := self.questions.choose(int(reply))) is None:
                    return None
                line = chosen.join(self._around)
        text, seat = self._words_in(line)
        if text and text in line and (question := self.about(text, seat)):
            self._around = line.rpartition(text)[::2]
            return question
        self.questions.forget()
        self._conversation.type(line)
        return None

    def _words_in(self, line: str) -> tuple[str, int | None]:
        book, step = self._conversation.book, self._conversation.step
        addressed = book.after_wake_word(line)
        command = book.typed(addressed or line, step.replies)
        if command and command.name in _COMMANDS and command.text:
            return command.text, step.seat if command.seat is None else command.seat
        is_command = addressed is not None or (command and step.expects == "nothing")
        return line if step.on_words and step.kind in _STEPS and not is_command else "", step.seat
