"""What the moderator has said in the room, and how it words a step."""

import re
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace

from moderator.dialogue.engine.step import Line, Step
from moderator.dialogue.understanding.commands import Command, Phrasebook
from moderator.language import Language
from moderator.speech.cues import Cue

KEPT_LINES = 40
_SENTENCE = re.compile(r"[^.?!。？！]+[.?!。？！]*\s*")


class Captions:
    def __init__(self, language: Language, mask: Callable[[str], str] = str) -> None:
        """Every line passes through `mask`, which is the family setting's."""
        self._language, self.mask = language, mask
        self._wake_word: str = language.data("commands.wake_words")[0]
        self._explained: set[str] = set()
        self._pending: list[Line] = []
        # Each with its number, counted from the conversation's start.
        self.recent: deque[tuple[int, Line]] = deque(maxlen=KEPT_LINES)
        self.count = 0
        # False at a table that has no microphone, and so has no use for spoken commands.
        self.heard = True
        self.to_repeat: tuple[Line, ...] = ()
        self.cue: tuple[Cue, int] | None = None

    def add(self, *lines: Line) -> None:
        self._pending += (replace(line, text=self.mask(line.text)) for line in lines if line.text)

    def say(self, key: str, /, **values: object) -> None:
        self.add(Line(self._language.say(key, **values)))

    def chime(self, cue: Cue | None) -> None:
        """After what has been added so far, so that it never runs ahead of a verdict."""
        self.cue = (cue, len(self._pending)) if cue else self.cue

    @property
    def any_aloud(self) -> bool:
        return any(line.aloud for line in self._pending)

    def prompt(self, step: Step) -> str:
        text = self._worded(f"{step.key}.say", step)
        # It may begin with a guess, whose capitals don't count.
        return text[0].upper() + text[1:] if text.partition(" ")[0].islower() else text

    def hint(self, step: Step) -> str:
        key = f"{step.key}.hint"
        return self._worded(key, step) if self._language.has(key) else ""

    def title(self, step: Step) -> str:
        return self.mask(self._language.say(f"{step.key}.title", **step.values))

    def label(self, name: str, step: Step, game: str) -> str:
        """A command's button: in the step's words, the game's or the usual ones. Empty for none."""
        own = [f"{step.key}.{name}"] if name in step.commands else []
        keys = (*own, f"{game}.buttons.{name}", f"commands.{name}.button")
        key = next(filter(self._language.has, keys), None)
        return self._language.say(key, **step.values) if key else ""

    def _worded(self, key: str, step: Step) -> str:
        text, wake_word = self.mask(self._language.say(key, **step.values)), self._wake_word
        if self.heard or wake_word not in str(self._language.data(key)):
            return text
        return "".join(each for each in _SENTENCE.findall(text) if wake_word not in each).strip()

    def ask(self, step: Step, with_recap: bool, aloud: bool = True) -> None:
        """A hint comes only the first time, so that a table that knows the game isn't lectured."""
        hint = "" if step.key in self._explained else self.hint(step)
        self._explained.add(step.key)
        prompt = Line(self._language.paragraph(self.prompt(step), hint), aloud)
        self.add(Line(step.recap if with_recap else ""), prompt)
        self.to_repeat = tuple(line for line in self._pending if line.aloud) or (Line(prompt.text),)
        if not with_recap and step.recap:
            self.to_repeat = (Line(step.recap), prompt)

    def offer(self, key: str, names: Iterable[str], book: Phrasebook) -> None:
        comma = self._language.data("table.between_commands")
        self.say(key, commands=comma.join(book.wording(Command(name)) for name in names))

    def wipe(self) -> None:
        self.recent.clear()
        self.to_repeat = ()

    def flush(self) -> tuple[Line, ...]:
        lines, self._pending, self.cue = tuple(self._pending), [], None
        self.recent.extend(enumerate(lines, self.count + 1))
        self.count += len(lines)
        return lines
