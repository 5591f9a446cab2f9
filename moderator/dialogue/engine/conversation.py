"""One table's conversation: a state machine fed with text, events and time. It makes no sound."""

from moderator.dialogue.engine.obeying import Obeying
from moderator.dialogue.engine.script import View
from moderator.dialogue.engine.step import Line, Outcome, Step
from moderator.dialogue.engine.timer import Timer
from moderator.dialogue.understanding.commands import Command
from moderator.dialogue.understanding.proposals import Words
from moderator.games.refusal import Refusal
from moderator.speech import events
from moderator.words.phrases import talk

# A longer gap between two ticks means that the laptop was asleep.
ASLEEP_SECONDS = 5.0
# In a language without spaces, anything longer is a phrase.
_ONE_WORD_CHARACTERS = 3


class Conversation(Obeying[View]):
    """Turns what is typed, what is heard and the passing of time into commands."""

    def type(self, line: str) -> None:
        """A typed line: a command, with or without its wake word, or else an answer."""
        if self.is_answer(line := line.strip()):
            return self.answer(Words.typed(line))
        with self._turn():
            addressed = self.book.after_wake_word(line)
            return self._reply_to(Words(events.Transcript(addressed or line), "typed"))

    def is_answer(self, line: str) -> bool:
        step = self.listening_step
        if self.paused or not step.on_words or self.book.after_wake_word(line) is not None:
            return False
        command = self.book.typed(line, step.replies)
        return command is None or not self._is_meant(command, line)

    def _is_meant(self, command: Command, line: str) -> bool:
        """Where an answer is awaited, "next" is an answer, but "fix Bo flour" is not."""
        step = self.listening_step
        if step.expects == "nothing" or command.name in step.replies:
            return command.name in (*self._handlers(), *step.replies)
        if self.step is not step and command.name in self.step.commands:
            return True
        is_phrase = " " in line or (not line.isascii() and len(line) > _ONE_WORD_CHARACTERS)
        if command.name == "card" or not is_phrase or self.book.definitions[command.name].filler:
            return False
        is_unnamed = command.text == "" or command.name == "why"
        return bool(command.seats) or (command.name in self._handlers() and not is_unnamed)

    def words_in(self, line: str) -> str | None:
        """The guess or answer in a line that was typed into a field for one.

        "Stop" is a guess there. With the wake word it is a command: it is obeyed, and gives None.
        """
        book = self.book
        addressed = book.after_wake_word(line)
        if addressed is None:
            command = book.typed(line)
            if command and command.name == "fix" and command.seats:
                addressed = line
            elif "guess" not in self.step.commands:
                command = None
        else:
            command = next(iter(book.meanings(events.Transcript(addressed), spoken=False)), None)
        if command and command.name == "guess" and command.text:
            return command.text
        if addressed is None:
            return line
        if command and command.name == "pass":
            return book.wording(command)
        self.type(line)
        return None

    def answer(self, words: Words) -> None:
        with self._turn():
            self.paused = False
            step = self.listening_step
            self._follow(step.on_words(words) if step.on_words else None)

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Addressed(_, transcript):
                with self._turn():
                    self._reply_to(Words(transcript))
            case events.Hearing(_, partial):
                self.listening.reset_silence_timer(partial)
            case events.Answered(ticket, so_far, followed) if self.listening_step.overlaps:
                step = self.listening_step
                is_aside = bool(so_far and step.is_aside and step.is_aside(so_far))
                is_guess = not (self.paused or self.listening.is_called or is_aside)
                self.listening.answered(ticket, step, is_guess)
                self._publish(interrupts=False, aloud=not followed)
            case events.Heard(ticket, transcript):
                asked = self.listening.asked_by(ticket, self.listening_step)
                with self._turn(interrupts=bool(asked and asked.expects == "nothing"), if_any=True):
                    self._overhear(transcript, asked and self._as_it_is_now(asked))
            case events.Notice(problem, aloud):
                with self._turn(interrupts=False):
                    self.captions.add(Line(problem.told_in(self.language), aloud))

    def takes_words_from(self, seat: int) -> bool:
        return self._step_for(seat) is not None

    def hear_from(self, seat: int, event: events.Heard | events.Addressed) -> None:
        """From a seat's own microphone, so the words are that player's, and meant for the game."""
        if isinstance(event, events.Addressed):
            return self.hear(event)
        step, words = self._step_for(seat), Words(event.transcript)
        if step is None:
            raise Refusal("not_now")
        with self._turn(if_any=True):
            meant = self._understanding(step).overheard(words, is_late=False)
            if meant is None and step.on_words and step.expects == "nothing":
                meant = step.on_words(words)
            self._act_on(meant, step)
        return None

    def _step_for(self, seat: int) -> Step | None:
        step = self.listening_step
        if self.paused:
            return None
        if step.seat == seat and (step.on_words or step.replies or step.on_talk):
            return step
        return self.script.step_for(self.table.view(), seat)

    def _as_it_is_now(self, asked: Step) -> Step:
        """A call was made before the guesses that were still on their way had arrived."""
        is_call = asked.overlaps and asked.seat is not None
        return (is_call and self.script.step_for(self.table.view(), asked.seat or 0)) or asked

    def _act_on(self, meant: "Command | Outcome", step: Step) -> None:
        if isinstance(meant, Command):
            self._obey(meant)
        else:
            self._follow(meant, step.overlaps)

    def tick(self, seconds: float, listening: bool = False) -> None:
        """Time has passed. `listening` means that a microphone was open, and the narrator quiet."""
        waiting = None if self.paused or self.timer else self.step
        if seconds > ASLEEP_SECONDS:
            if self.timer and not self.paused:
                with self._turn():
                    self.paused = True
                    self.captions.say("table.slept")
            return
        self._waited_seconds += seconds
        if listening and self.listening.wait(seconds, waiting) and self.step.on_silence:
            with self._turn(interrupts=False):
                self._follow(self.step.on_silence())
        elif self.timer and not self.paused:
            self._count_down(self.timer, seconds)

    def _reply_to(self, words: Words) -> None:
        """Whoever addresses the moderator gets a reply."""
        self.listening.end_call()
        if words.how == "spoken" and not words.transcript.text:
            self.listening.call()
            return self.captions.say("table.called")
        meant = self._understanding(self.step).addressed(words)
        command = Command("") if meant is None else meant
        if not isinstance(command, Command):
            self.paused = self.paused and isinstance(command, Line)
            return self._follow(command)
        if self.paused and words.how == "spoken" and command.name in ("next", "okay"):
            command = Command("resume")
        self._obey(command)
        self._owes_reply = command.name != "stop"
        return None

    def _overhear(self, transcript: events.Transcript, step: Step | None) -> None:
        if transcript.text and self.listening.is_called:
            is_command = self.book.in_any_step(transcript)
            if is_command or self.paused or not (step and step.expects != "nothing"):
                return self._reply_to(Words(transcript))
            self.listening.end_call()
        if step is None or self.paused:
            return None
        pieces = talk.apart(transcript.text, self.language) if step.overlaps else []
        if len(pieces) < 2:
            meant = self._understanding(step).overheard(Words(transcript), self.listening.is_late)
            return self._act_on(meant, step)
        count = len(pieces)
        while pieces:
            # What follows the last guess is one sentence again.
            taken = 1 if step.overlaps else len(pieces)
            text = self.language.data("language.comma").join(pieces[:taken])
            words = Words(events.Transcript(text), is_piece=len(pieces) < count)
            pieces = pieces[taken:]
            self._act_on(self._understanding(step).overheard(words, is_late=False), step)
            step = self.script.step(self.table.view(), self.listening.decoding)
        return None

    def _count_down(self, timer: Timer, seconds: float) -> None:
        if alarm := timer.advance(seconds):
            with self._turn(interrupts=alarm == "over"):
                if alarm == "warning":
                    self.captions.say("table.warning", count=timer.warning_seconds)
                elif self._main.obvious:
                    # A step with a time of its own announces its end.
                    self.captions.add(
                        Line("" if self._main.seconds else self.language.say("table.time_up"))
                    )
                    move = self._main.commands[self._main.obvious](Command("next"))
                    self._follow(move, overlapping=self._opener is not None)
