"""Keeps one game going: makes its moves, announces them, and asks the next question."""

from abc import abstractmethod
from collections.abc import Callable
from contextlib import suppress
from math import ceil
from typing import Generic

from moderator.dialogue.engine.anytime import Anytime
from moderator.dialogue.engine.captions import Captions
from moderator.dialogue.engine.dialogue import Dialogue
from moderator.dialogue.engine.finish import Finish
from moderator.dialogue.engine.listening import Listening
from moderator.dialogue.engine.script import Script, View
from moderator.dialogue.engine.step import Afterwards, Back, Handler, Line, Outcome, Step, Work
from moderator.dialogue.engine.telling import comings_and_goings
from moderator.dialogue.engine.timer import Timer
from moderator.dialogue.understanding.commands import Command, Phrasebook
from moderator.games.moves import Join, Leave, Move
from moderator.games.refusal import Refusal
from moderator.settings import Settings
from moderator.speech import events
from moderator.table.memory import Memory
from moderator.table.table import Table
from moderator.words.family import masked

# The step that offers the likeliest command.
LIKELY = "table.steps.likely"


class Hosting(Dialogue, Generic[View]):
    def __init__(self, table: Table[View], script: Script[View], settings: Settings) -> None:
        super().__init__(script.language, Captions(script.language, self._masked))
        self.table, self.script = table, script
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
        script.seconds_left = lambda: ceil(self.timer.left_seconds) if self.timer else 0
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
        return self._main if self.step.key == LIKELY else self.step

    @property
    def book(self) -> Phrasebook:
        return self.script.book(self.table.view())

    @property
    def request(self) -> events.ListenRequest:
        return self.listening.request(self.book, self.listening_step, self.paused)

    def _masked(self, text: str) -> str:
        spared = self.script.never_masked(self.table.view())
        return masked(text, self.language, spared) if self._settings.family else text

    def begin(self) -> None:
        anytime = Anytime(self.script, self.table.view())
        with self._turn():
            self.captions.add(Line(anytime.seats(), aloud=False))
            if self.table.is_new:
                self.captions.add(Line(self.script.say("welcome")), Line(anytime.rules("short")))
            else:
                self.captions.say("table.resumed")

    def submit(self, move: Move) -> None:
        """A move from a seat. A Refusal or Problem goes to that seat alone, and not to the room."""
        self._make(move)
        self._publish(interrupts=not move.private)

    def retract(self) -> None:
        """After the host hides a clue: drops the captions that held it, and says what is left."""
        with self._turn():
            self.captions.wipe()
            self.captions.say("table.hidden")
            self._asked = self._arrived = None

    @abstractmethod
    def _handlers(self) -> dict[str, Handler]:
        """Each command that is in place just now."""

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
        if self.step.key == LIKELY:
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

    def _after_work(self, afterwards: Afterwards) -> None:
        self._working_for = None
        with self._turn(interrupts=False):
            self._follow(afterwards(), overlapping=True)

    def _title(self) -> Line:
        return Line(self.language.say("table.title", title=self.captions.title(self.step)))

    def _ask(self, aloud: bool) -> None:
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


def _is_same(one: Step | None, other: Step | None) -> bool:
    return bool(one and other and (one.key, one.values) == (other.key, other.values))
