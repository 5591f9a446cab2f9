"""The host's buttons and fields for the moment, made from the conversation's own step."""

from collections.abc import Sequence
from dataclasses import dataclass

from moderator.games.cluesome.view import View as CluesomeView
from moderator.games.duplicates.view import View as DuplicatesView
from moderator.games.moves import Proposal
from moderator.web.live.live_table import LiveTable

KEYS = {
    "next": "n",
    "confirm": "c",
    "yes": "y",
    "no": "o",
    "nobody": "o",
    "pass": "a",
    "cancel": "b",
    "fix": "k",
    "options": "i",
    "spell": "l",
    "more time": "m",
    # These cost points, so no stray letter may press them.
    "rule out": "alt+x",
    "give up": "g",
    "void": "alt+v",
    "another lap": "l",
    "new target": "g",
    "clues": "i",
    "next clue": "m",
    "slips": "i",
    "undo": "u",
    "repeat": "r",
    "pause": "p",
    "resume": "p",
    "stop": "Escape",
    "slower": "-",
    "faster": "+",
    "scores": "s",
    "rules": "h",
    "full rules": "j",
}
ANYTIME = ("undo", "repeat", "pause", "resume", "stop")
READINGS = ("scores", "rules", "full rules", "slower", "faster")
# These have a field or a list of their own.
_NOT_BUTTONS = ("card", "option", "removed", "none removed", "guess", "absent", "fix answer")


@dataclass(frozen=True)
class Button:
    # A command's name, and after a colon its seat or number.
    does: str
    label: str
    key: str = ""
    seat: int | None = None


@dataclass(frozen=True)
class Editable:
    """Words that wait for the host. None for a guesser who has not called yet."""

    seat: int
    proposal: Proposal | None
    text: str = ""
    locked: bool = False


class Controls:
    def __init__(self, live: LiveTable) -> None:
        self._live, self._view = live, live.view()
        self._conversation, self._step = live.conversation, live.conversation.step

    @property
    def obvious(self) -> Button | None:
        if self._conversation.paused:
            return self._button("resume")
        return self._button(self._step.obvious) if self._step.obvious else None

    @property
    def replies(self) -> list[Button]:
        """The other answers to the question."""
        step, view = self._step, self._view
        buttons = self._buttons([name for name in step.commands if name != step.obvious])
        if "card" in step.commands:
            seats = view.seating.present
            if isinstance(view, CluesomeView) and step.kind != "player":
                seats = view.authors if step.kind == "author" else view.clue.guessers
            buttons = [*map(self._player, dict.fromkeys(seats)), *buttons]
        if "removed" in step.commands and isinstance(view, DuplicatesView) and view.playing:
            counts = range(len(view.playing.awaited) + 1)
            buttons = [Button(f"removed:{n}", str(n), str(n)) for n in counts]
        options = enumerate(step.options, 1)
        return [*(Button(f"option:{n}", text, str(n)) for n, text in options), *buttons]

    @property
    def digits_reply(self) -> bool:
        """Whether the number keys answer the question, and so lead to no field."""
        return bool(self._step.options) or "card" in self._step.commands

    @property
    def other_authors(self) -> list[Button]:
        """Paper cards get passed wrongly."""
        view = self._view
        if not (isinstance(view, CluesomeView) and view.holds_paper):
            return []
        others = set(view.seating.present) - {view.cluer, *view.authors}
        return (
            [self._player(seat) for seat in sorted(others)] if self._step.kind == "author" else []
        )

    @property
    def extras(self) -> list[Button]:
        offered = self._conversation.offered
        return self._buttons([name for name in offered if name not in self._step.commands])

    @property
    def anytime(self) -> list[Button]:
        unneeded = ("pause", "resume") if self._conversation.paused else ("resume",)
        return [self._button(name) for name in ANYTIME if name not in unneeded]

    @property
    def readings(self) -> list[Button]:
        return [self._button(name) for name in READINGS]

    @property
    def sayable(self) -> list[str]:
        offered: Sequence[str] = (
            ["resume"] if self._conversation.paused else self._conversation.offered
        )
        language = self._live.language
        phrases, slots = language.data("commands.phrases"), language.data("host.slots")
        # Only Cluesome has more than one guess to fix.
        unnamed = isinstance(self._view, DuplicatesView)
        if self._step.kind == "confirm" and self.marks:
            offered = (*offered, "had it", "not")
        if self._step.kind == "ready" and isinstance(self._view, CluesomeView):
            is_last = self._view.takes_locks and not self._view.setup.writing_seconds
            offered = ["pens down" if is_last and name == "next" else name for name in offered]
        return [phrases[name][unnamed and name == "fix"].format(**slots) for name in offered]

    @property
    def marks(self) -> bool:
        """Whether each guess has a button to say that it was right, or wasn't."""
        return self._view.phase == "checking"

    @property
    def takes_words(self) -> bool:
        """Cluesome's guesses have their own fields."""
        in_list = self._step.kind == "guess" and isinstance(self._view, CluesomeView)
        return self._step.on_words is not None and not in_list

    @property
    def guesses(self) -> list[Editable]:
        view = self._view
        if not isinstance(view, CluesomeView):
            return []
        if view.phase not in ("calling", "verdict", "revealing", "checking"):
            return []
        called = ((seat, view.clue.guess_of(seat)) for seat in view.clue.guessers)
        return [
            Editable(seat, guess.proposal, guess.text or "", guess.locked)
            if guess
            else Editable(seat, None, locked=seat in view.have_locked)
            for seat, guess in called
        ]

    @property
    def proposed(self) -> Editable | None:
        """Cluesome's answer, or the other game's guess, while it can be mended."""
        view, commands = self._view, self._step.commands
        if isinstance(view, CluesomeView):
            if "fix answer" not in commands:
                return None
            answer = view.proposed or Proposal(view.card.answer)
            return Editable(view.cluer, answer, answer.text or "")
        if view.playing and view.playing.guess and "confirm" in commands:
            return Editable(view.playing.guesser, view.playing.guess, view.playing.guess.text or "")
        return None

    def _buttons(self, names: list[str]) -> list[Button]:
        # The words that are proposed have "Hear again" beside them.
        has_own = self.proposed and not isinstance(self._view, CluesomeView)
        left_out = (*_NOT_BUTTONS, "fix") if has_own else _NOT_BUTTONS
        return [self._button(name) for name in names if name not in left_out]

    def _button(self, name: str) -> Button:
        return Button(name, self._conversation.label(name), KEYS.get(name, ""))

    def _player(self, seat: int) -> Button:
        return Button(f"card:{seat}", self._view.seating.names[seat], str(seat + 1), seat)
