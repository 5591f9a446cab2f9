"""Keeps one game going: obeys commands, makes their moves, and asks the next question."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Generic

from moderator.dialogue.engine.anytime import Anytime
from moderator.dialogue.engine.captions import Captions
from moderator.dialogue.engine.finish import Finish
from moderator.dialogue.engine.listening import Listening
from moderator.dialogue.engine.script import Script, View
from moderator.dialogue.engine.side_questions import question, which
from moderator.dialogue.engine.step import (
    Afterwards,
    Back,
    Handler,
    Line,
    Outcome,
    Step,
    Update,
    Work,
)
from moderator.dialogue.engine.telling import comings_and_goings, undone
from moderator.dialogue.engine.timer import LONGEST_SECONDS, MORE_SECONDS, Timer
from moderator.dialogue.understanding.commands import Command, Phrasebook, phrasebook
from moderator.dialogue.understanding.meaning import Understanding
from moderator.games.moves import Join, Leave, Move
from moderator.games.refusal import Refusal, require
from moderator.problem import Problem, explain
from moderator.settings import Settings
from moderator.speech import events
from moderator.table.memory import Memory
from moderator.table.table import Table
from moderator.words.family import masked

# So many commands are offered to somebody who was not understood.
_OFFERED = 3
_LIKELY = "table.steps.likely"
_NEXT_GAMES = ("play again", "other game")


class Hosting(Generic[View]):
    def __init__(self, table: Table[View], script: Script[View], settings: Settings) -> None:
        self.table, self.script, self.language = table, script, script.language
        self.captions = Captions(self.language, self._masked)
        self.listening = Listening()
        self.paused = False
        self.timer: Timer | None = None
        # Set by a front end that can start another game. It gets the command that asks for it.
        self.on_leaving: Callable[[str], None] | None = None
        # Does a step's slow work. A front end that must not wait for it gives its own way.
        self.runs_work: Callable[[Work, Callable[[Afterwards], None]], None] | None = None
        self._working_for: object = None
        self._settings = settings
        script.recall = lambda _: Memory.of(table)
        script.is_lively = lambda: settings.lively
        self._subscribers: list[Callable[[Update], None]] = []
        self._main = script.step(table.view(), frozenset())
        self._aside: Step | None = None
        # The command that opened the side question.
        self._opener: Command | None = None
        self._waited_seconds = 0.0
        self._owes_reply = False
        # A step that was arrived at behind a side question has not been introduced yet.
        self._owes_recap = False
        # What was last asked, and which of the game's steps was last arrived at.
        self._asked: object = None
        self._arrived: object = None

    @property
    def step(self) -> Step:
        return self._aside or self._main

    @property
    def listening_step(self) -> Step:
        """The table plays on under an offer of a likely command, which may well be wrong."""
        return self._main if self.step.key == _LIKELY else self.step

    @property
    def book(self) -> Phrasebook:
        return phrasebook(self.language, self.table.view().seating.names, self.script.say_as)

    @property
    def request(self) -> events.ListenRequest:
        return self.listening.request(self.book, self.listening_step, self.paused)

    @property
    def offered(self) -> tuple[str, ...]:
        """The commands that belong to this moment."""
        extras = {} if self._aside else self.script.extras(self.table.view())
        timed = ["more time"] if self.timer else []
        is_over = self.table.view().phase == "over"
        ending = (_NEXT_GAMES if self.on_leaving else ()) if is_over else ["end game"]
        return tuple(dict.fromkeys([*self.step.commands, *timed, *extras, *ending]))

    def label(self, name: str) -> str:
        return self.captions.label(name, self.step, self.script.game)

    def spoken(self, text: str) -> str:
        """A line as the voice is to say it."""
        return self.book.roster.spoken(text)

    def _masked(self, text: str) -> str:
        spared = self.script.never_masked(self.table.view())
        return masked(text, self.language, spared) if self._settings.family else text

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

    def _understanding(self, step: Step) -> Understanding:
        handlers = self._handlers()
        labels = {name: self.label(name) for name in handlers}
        answer = Anytime(self.script, self.table.view()).questions.answer
        return Understanding(self.book, step, handlers, labels, answer)

    def _handlers(self) -> dict[str, Handler]:
        view, step = self.table.view(), self.step
        own: dict[str, Callable[[], None]] = {
            "undo": self._undo,
            "repeat": lambda: self.captions.add(*self.captions.to_repeat),
            "turn": lambda: self.captions.add(self._title()),
            "help": self._help,
            "pause": self._pause,
            "resume": self._resume,
            "stop": lambda: None,
            "slower": lambda: self._change_speed(-1),
            "faster": lambda: self._change_speed(+1),
            "lively": lambda: self._set_lively(True),
            "plain": lambda: self._set_lively(False),
            **({"more time": self._more_time} if self.timer else {}),
        }
        return {
            **{name: _ignoring_command(act) for name, act in own.items()},
            **dict.fromkeys(("new game", *_NEXT_GAMES) if self.on_leaving else (), self._leave),
            **({"timer": self._start_timer} if self._main.may_be_timed else {}),
            **Anytime(self.script, view).commands(),
            **self._finish().commands(),
            **self.script.commands_without_buttons(view),
            **self.script.extras(view),
            # Moving on is also a way out of a side question, unless it could be a yes.
            **({} if self.listening_step.is_yes_or_no else self._main.commands),
            **step.commands,
            **{synonym: step.commands[name] for synonym, name in step.synonyms.items()},
        }

    def _obey(self, command: Command) -> None:
        name = self._understanding(self.step).name_here(command.name)
        if name is None and self.listening_step.is_yes_or_no and not self.paused:
            self.captions.say("table.yes_or_no")
            return self._ask_again()
        if name is None:
            key = "table.not_now" if command.name else "table.not_understood"
            offered = ["resume"] if self.paused else [*list(self.step.commands)[:_OFFERED], "help"]
            if command.name == "card" and not self.paused:
                # Most likely the wrong author was taken.
                offered.insert(0, "undo")
            return self.captions.offer(key, self.step.to_say(offered), self.book)
        definition = self.book.definitions[command.name]
        self.paused = self.paused and definition.only_reads
        if command.is_unsure:
            return self._follow(self._offer(command, definition.ask))
        if self.step.key == _LIKELY and name not in self.step.commands:
            self._aside = None
        view = self.table.view()
        handler, names = self._handlers()[name], view.seating.names
        if command.card:
            # It is about an earlier card, and so not the step's business.
            handler = self.script.commands_without_buttons(view).get(name, handler)
        command = replace(command, waited_seconds=self._waited_seconds)
        if command.seat is not None and command.seat not in range(len(names)):
            command = replace(command, seat=None, text=None)
        if command.fitting and self.step.kind != "player":
            sure = replace(command, fitting=())
            return self._follow(
                which(
                    command.fitting, names, self.language, lambda s: handler(replace(sure, seat=s))
                )
            )
        opens = self._aside is None
        self._follow(handler(command))
        self._opener = replace(command, name=name) if opens and self._aside else None
        for reading in command.then:
            self._obey(reading)
        return None

    def _offer(self, command: Command, template: str) -> Step:
        def obey(_: Command) -> None:
            self._aside = None
            self._obey(replace(command, is_unsure=False, transcript=None))

        asked = question(_LIKELY, None, question=self.book.wording(command, template))
        return replace(asked, commands={**asked.commands, "yes": obey})

    def _follow(self, outcome: Outcome, overlapping: bool = False) -> None:
        """An overlapping guess may arrive when a side question is already open."""
        match outcome:
            case Move() | tuple():
                if not overlapping:
                    self._opener = None
                for move in outcome if isinstance(outcome, tuple) else [outcome]:
                    self._make(move)
                if not overlapping:
                    self._aside = None
            case Step():
                self._aside, self._opener = outcome, None
            case Back():
                self._aside = None
            case Line():
                self.captions.add(outcome)
                self.captions.to_repeat = (outcome,)

    def _make(self, move: Move) -> None:
        before = self.table.view()
        move = self.script.marked_if_rude(move) if self._settings.family else move
        self.table.submit(move)
        after = self.table.view()
        self.captions.add(*comings_and_goings(move, after, self.language))
        self.captions.add(*self.script.news(move, before, after))
        self.captions.chime(self._finish().cue(before) if self._settings.lively else None)
        moved_on = self.script.moment(before) != self.script.moment(after)
        if moved_on:
            self.listening.forget()
            self.script.forget()
        if self.step.key == _LIKELY:
            self._aside = None
        aside, opener = self._aside, self._opener
        if aside and opener:
            self._ask_afresh(opener)
        if moved_on or self.captions.any_aloud:
            self._asked = None
            # The host may be about to answer, so only a question that has changed is dropped.
            if isinstance(move, Join | Leave) or not (opener and _is_same(aside, self._aside)):
                self._aside = None

    def _ask_afresh(self, opener: Command) -> None:
        """A move from a seat may have changed what the side question is about, or settled it."""
        self._aside = None
        self._main = self.script.step(self.table.view(), self.listening.decoding)
        handler = self._handlers().get(opener.name)
        with suppress(Refusal):
            outcome = handler(opener) if handler else None
            self._aside = outcome if isinstance(outcome, Step) else None

    def _finish(self) -> Finish[View]:
        return Finish.of(self.script.game)(self.script, self.table.view())

    def _leave(self, command: Command) -> Outcome:
        def leave(_: Command) -> Outcome:
            if self.on_leaving:
                self.on_leaving(command.name)
            return Back()

        if self.table.view().phase == "over":
            return leave(command)
        asked = question("table.steps.switch", None)
        return replace(asked, commands={**asked.commands, "yes": leave})

    def _undo(self) -> None:
        if self._aside:
            self._aside = None
            return
        before = self.table.view()
        try:
            self.captions.add(undone(self.table.undo(), before, self.script))
        except Refusal as refusal:
            self._aside = self.script.instead_of_undo(before, refusal.reason)
            raise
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
        names = ["resume"] if self.paused else self.step.to_say(self.offered)
        self.captions.offer("table.help", names, self.book)
        self.captions.say("table.help_always")

    def _pause(self) -> None:
        self.paused = True
        self.captions.say("table.paused")

    def _start_timer(self, command: Command) -> Outcome:
        seconds = command.number or 0
        require(0 < seconds <= LONGEST_SECONDS, "writing_seconds", most=LONGEST_SECONDS)
        self.timer = Timer(seconds, seconds)
        return Line(self.language.say("table.warning", count=seconds))

    def _more_time(self) -> None:
        if self.timer:
            self.timer.extend()
            self.captions.say("table.more_time", count=MORE_SECONDS)

    def _change_speed(self, direction: int) -> None:
        self._settings.change_speed(direction)
        self.captions.say("table.faster" if direction > 0 else "table.slower")
        self._save_settings()

    def _set_lively(self, is_lively: bool) -> None:
        self._settings.lively = is_lively
        self.captions.say("table.lively" if is_lively else "table.plain")
        self._save_settings()

    def _save_settings(self) -> None:
        # A change holds until the program ends, even if it cannot be saved.
        with suppress(Problem):
            self._settings.save()

    def _after_work(self, afterwards: Afterwards) -> None:
        self._working_for = None
        with self._turn(interrupts=False):
            self._follow(afterwards(), overlapping=True)

    def _title(self) -> Line:
        return Line(self.language.say("table.title", title=self.captions.title(self.step)))

    @contextmanager
    def _turn(self, interrupts: bool = True, if_any: bool = False) -> Iterator[None]:
        """One input, and all that the room is told. `if_any` lets table talk cut nothing short."""
        try:
            yield
        except (Refusal, Problem) as error:
            self.captions.add(Line(explain(error, self.language)))
        self._publish(interrupts, if_any=if_any)

    def _publish(self, interrupts: bool, aloud: bool = True, if_any: bool = False) -> None:
        self._main = self.script.step(self.table.view(), self.listening.decoding)
        while self._main.work and not self.runs_work:
            self._follow(self._main.work()(), overlapping=True)
            self._main = self.script.step(self.table.view(), self.listening.decoding)
        view = self.table.view()
        if self._main.work and self.runs_work and self._working_for is not view:
            self._working_for = view
            self.runs_work(self._main.work, self._after_work)
        arrived = (self._main.key, self.script.moment(view))
        if arrived != self._arrived:
            self._owes_recap = True
            self._arrived, seconds = arrived, self._main.seconds
            self.timer = Timer(seconds, seconds) if seconds else None
            self._waited_seconds = 0.0
        step = self.step
        asked = (arrived, step.key, step.seat, self.captions.prompt(step), step.options)
        if asked != self._asked:
            self._asked = asked
            self.listening.ask_anew(self.listening_step)
            self.captions.ask(step, self._owes_recap or step is self._aside, aloud)
            self._owes_recap = self._owes_recap and step is self._aside
        if self._owes_reply and not self.captions.any_aloud:
            self.captions.add(self._title())
        self._owes_reply = False
        if self.captions.any_aloud:
            self.listening.reset_silence_timer()
        interrupts = interrupts and (self.captions.any_aloud or not if_any)
        cue = self.captions.cue
        update = Update(self.captions.flush(), interrupts, cue)
        for subscriber in list(self._subscribers):
            subscriber(update)


def _is_same(one: Step | None, other: Step | None) -> bool:
    return bool(one and other and (one.key, one.values) == (other.key, other.values))


def _ignoring_command(act: Callable[[], None]) -> Handler:
    return lambda _: act()
