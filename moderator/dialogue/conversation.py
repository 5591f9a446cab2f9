"""One table's conversation: a state machine fed with text, events and time. It makes no sound."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Generic

from moderator.dialogue.anytime import Anytime, with_seat
from moderator.dialogue.captions import Captions
from moderator.dialogue.commands import Command, Phrasebook, phrasebook
from moderator.dialogue.listening import Listening
from moderator.dialogue.proposals import Words
from moderator.dialogue.script import Script, View
from moderator.dialogue.step import Back, Handler, Line, Outcome, Step
from moderator.dialogue.telling import comings_and_goings, undone
from moderator.dialogue.timer import MORE_SECONDS, Timer
from moderator.games.moves import Move
from moderator.games.refusal import Refusal
from moderator.problem import Problem, explain
from moderator.settings import Settings
from moderator.speech import events
from moderator.table.table import Table

# A longer gap between two ticks means that the laptop was asleep.
ASLEEP_SECONDS = 5.0
_KEEP_A_PAUSE = (
    *("help", "repeat", "scores", "why", "seats", "rules", "full rules"),
    *("stop", "slower", "faster"),
)


@dataclass(frozen=True)
class Update:
    lines: tuple[Line, ...]
    # Whatever is still being said is out of date.
    interrupts: bool


class Conversation(Generic[View]):
    def __init__(self, table: Table[View], script: Script[View], settings: Settings) -> None:
        self.table, self.script, self.language = table, script, script.language
        self.captions = Captions(self.language)
        self.listening = Listening()
        self.paused = False
        self.timer: Timer | None = None
        self._settings = settings
        self._subscribers: list[Callable[[Update], None]] = []
        self._main = script.step(table.view(), frozenset())
        self._aside: Step | None = None
        # What was last asked, and which of the game's steps was last arrived at.
        self._asked: object = None
        self._arrived: object = None

    @property
    def step(self) -> Step:
        return self._aside or self._main

    @property
    def book(self) -> Phrasebook:
        return phrasebook(self.language, self.table.view().seating.names)

    @property
    def attention(self) -> events.ListenRequest:
        return self.listening.attention(self.book, self.step, self.paused)

    @property
    def offered(self) -> tuple[str, ...]:
        """The commands that belong to this moment."""
        extras = {} if self._aside else self.script.extras(self.table.view())
        timed = ["more time"] if self.timer else []
        return tuple(dict.fromkeys([*self.step.commands, *timed, *extras]))

    def subscribe(self, subscriber: Callable[[Update], None]) -> Callable[[], None]:
        """Returns the way to unsubscribe."""
        self._subscribers.append(subscriber)
        return lambda: self._subscribers.remove(subscriber)

    def begin(self) -> None:
        anytime = Anytime(self.script, self.table.view())
        with self._turn():
            self.captions.add(Line(anytime.seats(), aloud=False))
            if self.table.is_new:
                self.captions.add(Line(self.script.say("welcome")), Line(anytime.rules("short")))
            else:
                self.captions.say("table.resumed")

    def command(self, command: Command) -> None:
        with self._turn():
            self._obey(command)

    def type(self, line: str) -> None:
        """A typed line: a command, with or without its wake word, or else an answer."""
        line, step, book = line.strip(), self.step, self.book
        addressed = book.after_wake_word(line)
        command = book.typed(line if addressed is None else addressed, step.replies)
        if addressed is None and step.on_words and not self.paused:
            # Where an answer is awaited, "next" is an answer.
            wanted = self._handlers() if step.expects == "nothing" else step.replies
            if command is None or command.name not in wanted:
                return self.answer(Words.typed(line))
        if command is None and "card" in step.replies:
            command = Command("card", text=addressed or line)
        return self.command(command or Command(""))

    def answer(self, words: Words) -> None:
        with self._turn():
            self.paused = False
            self._follow(self.step.on_words(words) if self.step.on_words else None)

    def submit(self, move: Move) -> None:
        """A move from a seat. A Refusal or Problem goes to that seat alone, and not to the room."""
        self._make(move)
        self._publish(interrupts=not move.private)

    def tell(self, text: str) -> None:
        """A public remark from a front end."""
        with self._turn(interrupts=False):
            self.captions.add(Line(text))

    def retract(self) -> None:
        """After the host hides a clue: drops the captions that held it, and says what is left."""
        with self._turn():
            self.captions.wipe()
            self.captions.say("table.hidden")
            self._asked = self._arrived = None

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Commanded(ticket, phrase, rest):
                replies = self.step.replies if ticket == self.listening.ticket else ()
                command = self.book.spoken(phrase, rest, replies)
                if command and (not self.paused or command.name in ("resume", "help")):
                    self.command(command)
            case events.Hearing(_, partial):
                self.listening.stir(partial)
            case events.Answered(ticket) if not self.paused:
                with self._turn(interrupts=False):
                    self.listening.answered(ticket, self.step)
            case events.Heard(ticket, transcript):
                with self._turn(interrupts=False):
                    step = self.listening.asked_by(ticket, self.step)
                    if step and step.on_words and step.expects != "nothing":
                        self._follow(step.on_words(Words(transcript)), step.overlaps)
            case events.Notice(problem, aloud):
                with self._turn(interrupts=False):
                    self.captions.add(Line(problem.told_in(self.language), aloud))

    def tick(self, seconds: float, listening: bool = False) -> None:
        """Time has passed. `listening` means that a microphone was open, and the narrator quiet."""
        if self.paused:
            return
        if seconds > ASLEEP_SECONDS:
            if self.timer:
                with self._turn():
                    self.paused = True
                    self.captions.say("table.slept")
        elif self.timer:
            self._count_down(self.timer, seconds)
        elif listening and self.listening.wait(seconds, self.step) and self.step.on_silence:
            with self._turn(interrupts=False):
                self._follow(self.step.on_silence())

    def _count_down(self, timer: Timer, seconds: float) -> None:
        if alarm := timer.advance(seconds):
            with self._turn(interrupts=alarm == "over"):
                if alarm == "warning":
                    self.captions.say("table.warning", count=timer.warning_seconds)
                elif self._main.obvious:
                    self._follow(self._main.commands[self._main.obvious](Command("next")))

    def _handlers(self) -> dict[str, Handler]:
        view, step = self.table.view(), self.step
        own: dict[str, Callable[[], None]] = {
            "undo": self._undo,
            "repeat": lambda: self.captions.add(*self.captions.to_repeat),
            "help": self._help,
            "pause": self._pause,
            "resume": self._resume,
            "stop": lambda: None,
            "slower": lambda: self._change_speed(-1),
            "faster": lambda: self._change_speed(+1),
            **({"more time": self._more_time} if self.timer else {}),
        }
        return {
            **{name: _ignoring_command(act) for name, act in own.items()},
            **Anytime(self.script, view).commands(),
            **self.script.extras(view),
            # Moving on is also a way out of a side question.
            **self._main.commands,
            **step.commands,
            **{synonym: step.commands[name] for synonym, name in step.synonyms.items()},
        }

    def _obey(self, command: Command) -> None:
        if command.name and command.name not in _KEEP_A_PAUSE:
            self.paused = False
        handler = self._handlers().get(command.name)
        if handler is None:
            key = "table.not_now" if command.name else "table.not_understood"
            self.captions.offer(key, (*self.step.commands, "help"), self.book)
        else:
            names = self.table.view().seating.names
            self._follow(handler(with_seat(command, names, self.language)))

    def _follow(self, outcome: Outcome, overlapping: bool = False) -> None:
        """An overlapping guess may arrive when a side question is already open."""
        match outcome:
            case Move():
                self._make(outcome)
                if not overlapping:
                    self._aside = None
            case Step():
                self._aside = outcome
            case Back():
                self._aside = None
            case Line():
                self.captions.add(outcome)
                self.captions.to_repeat = (outcome,)

    def _make(self, move: Move) -> None:
        before = self.table.view()
        self.table.submit(move)
        after = self.table.view()
        self.captions.add(*comings_and_goings(move, after, self.language))
        self.captions.add(*self.script.news(move, before, after))
        moved_on = self.script.moment(before) != self.script.moment(after)
        if moved_on:
            self.listening.forget()
        if moved_on or self.captions.any_aloud:
            self._aside, self._asked = None, None

    def _undo(self) -> None:
        if self._aside:
            self._aside = None
            return
        before = self.table.view()
        self.captions.add(undone(self.table.undo(), before, self.language))
        self.listening.forget()
        self.script.forget()
        self._ask_again()

    def _ask_again(self) -> None:
        self._asked = None

    def _resume(self) -> None:
        self._ask_again()
        if not self.captions.prompt(self.step):
            self.captions.say("table.going_on")

    def _help(self) -> None:
        self.captions.offer("table.help", ["resume"] if self.paused else self.offered, self.book)
        self.captions.say("table.help_always")

    def _pause(self) -> None:
        self.paused = True
        self.captions.say("table.paused")

    def _more_time(self) -> None:
        if self.timer:
            self.timer.extend()
            self.captions.say("table.more_time", count=MORE_SECONDS)

    def _change_speed(self, direction: int) -> None:
        self._settings.change_speed(direction)
        self.captions.say("table.faster" if direction > 0 else "table.slower")
        # The new speed holds for this evening even if it cannot be saved.
        with suppress(Problem):
            self._settings.save()

    @contextmanager
    def _turn(self, interrupts: bool = True) -> Iterator[None]:
        """One input, and all that the room is told about it."""
        try:
            yield
        except (Refusal, Problem) as error:
            self.captions.add(Line(explain(error, self.language)))
        self._publish(interrupts)

    def _publish(self, interrupts: bool) -> None:
        view = self.table.view()
        self._main = self.script.step(view, self.listening.decoding)
        arrived = (self._main.key, self.script.moment(view))
        is_new = arrived != self._arrived
        if is_new:
            self._arrived, seconds = arrived, self._main.seconds
            self.timer = Timer(seconds, seconds) if seconds else None
        step = self.step
        asked = (arrived, step.key, step.seat, self.captions.prompt(step), step.options)
        if asked != self._asked:
            self._asked = asked
            self.listening.ask_anew()
            self.captions.ask(step, with_recap=is_new or step is self._aside)
        if self.captions.any_aloud:
            self.listening.stir()
        update = Update(self.captions.flush(), interrupts)
        for subscriber in list(self._subscribers):
            subscriber(update)


def _ignoring_command(act: Callable[[], None]) -> Handler:
    return lambda _: act()
