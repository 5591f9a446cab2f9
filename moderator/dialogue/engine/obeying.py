"""Which commands are in place, and what becomes of one. Also the moderator's own: undo, pause."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from moderator.dialogue.engine.anytime import Anytime
from moderator.dialogue.engine.hosting import LIKELY, Hosting
from moderator.dialogue.engine.script import View
from moderator.dialogue.engine.side_questions import question, which
from moderator.dialogue.engine.step import Back, Handler, Line, Outcome, Step
from moderator.dialogue.engine.telling import undone
from moderator.dialogue.engine.timer import LONGEST_SECONDS, MORE_SECONDS, Timer
from moderator.dialogue.understanding.commands import Command
from moderator.dialogue.understanding.meaning import Understanding
from moderator.games.refusal import Refusal, require
from moderator.problem import Problem

# So many commands are offered to somebody who was not understood.
_OFFERED = 3
_NEXT_GAMES = ("play again", "other game")


class Obeying(Hosting[View]):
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

    def command(self, command: Command) -> None:
        with self._turn():
            self._obey(command)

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
        }
        return {
            **{name: _ignoring_command(act) for name, act in own.items()},
            **dict.fromkeys(("new game", *_NEXT_GAMES) if self.on_leaving else (), self._leave),
            **({"timer": self._start_timer} if self._main.may_be_timed else {}),
            **({"more time": self._more_time, "no timer": self._drop_timer} if self.timer else {}),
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
            usual = self.offered if self.step.kind == "over" else tuple(self.step.commands)
            offered = ["resume"] if self.paused else [*usual[:_OFFERED], "help"]
            replies = self.book.definitions[command.name].replies if command.name else ()
            if any("{" in each for each in replies) and not self.paused:
                # Most likely it corrects the name or the number that was just taken.
                offered.insert(0, "undo")
            return self.captions.offer(key, self.step.to_say(offered), self.book)
        definition = self.book.definitions[command.name]
        self.paused = self.paused and definition.only_reads
        if command.is_unsure:
            return self._follow(self._offer(command, definition.ask))
        # "Cancel" may have no meaning besides turning an offer down.
        under_offer = self._handlers()[name]
        if self.step.key == LIKELY and name not in (*self.step.commands, *self.step.synonyms):
            self._aside = None
        view = self.table.view()
        handler, names = self._handlers().get(name, under_offer), view.seating.names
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
        wording = self.book.wording(command, template)

        def obey(_: Command) -> None:
            self._aside = None
            self._obey(replace(command, is_unsure=False, transcript=None))
            # A command that asks the very same question has had its answer.
            if self._aside and self.captions.prompt(self.step) == wording:
                self._obey(Command("yes"))

        asked = question(LIKELY, None, question=wording)
        return replace(asked, commands={**asked.commands, "yes": obey})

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

    def _more_time(self, command: Command) -> None:
        seconds = min(command.number or MORE_SECONDS, LONGEST_SECONDS)
        if self.timer:
            self.timer.extend(seconds)
            self.captions.say("table.more_time", count=seconds)

    def _drop_timer(self, _: Command) -> None:
        self.timer = None
        self.captions.say("table.no_timer")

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


def _ignoring_command(act: Callable[[], None]) -> Handler:
    return lambda _: act()
