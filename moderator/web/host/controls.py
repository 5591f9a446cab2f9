"""The host's buttons and fields for the moment, made from the conversation's own step."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic

from starlette.routing import BaseRoute

from moderator.dialogue.engine.script import View
from moderator.dialogue.understanding.commands import Command
from moderator.games.catalogue import GamePart
from moderator.games.moves import Proposal
from moderator.web.live.live_table import LiveTable

ANYTIME = ("undo", "repeat", "pause", "resume", "stop")
READINGS = ("scores", "rules", "full rules", "slower", "faster")
# At the finish these are large. Neither has the focus, where one Enter too many would end it.
_PLAYING_ON = ("play again", "other game")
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
    """Words that wait for the host, in a field."""

    # It changes with the clue or the round, so that no field inherits another's draft.
    id: str
    seat: int
    label: str
    # None for a guesser who has not called yet.
    proposal: Proposal | None
    text: str = ""
    placeholder: str = ""
    locked: bool = False
    # Whether it is one of several, which are told apart by their seats.
    is_listed: bool = False
    is_right: bool = False


class Controls(GamePart, Generic[View]):
    # The game's own pages and forms for the host.
    routes: ClassVar[Sequence[BaseRoute]] = ()

    def __init__(self, live: LiveTable) -> None:
        self._view: View = live.view()
        self._language, self._conversation = live.language, live.conversation
        self._step, self.offered = live.conversation.step, live.conversation.offered
        is_asking = self._step.kind == "question"
        self._playing_on = [e for e in _PLAYING_ON if e in self.offered and not is_asking]

    @property
    def obvious(self) -> Button | None:
        if self._conversation.paused:
            return self._button("resume")
        return self._button(self._step.obvious) if self._step.obvious else None

    @property
    def replies(self) -> list[Button]:
        """The other answers to the question."""
        step = self._step
        buttons = self._buttons(e for e in (*self._playing_on, *step.commands) if e != step.obvious)
        if "card" in step.commands:
            buttons = [*map(self._player, dict.fromkeys(self._nameable())), *buttons]
        options = enumerate(step.options, 1)
        return [*(Button(f"option:{n}", text, str(n)) for n, text in options), *buttons]

    @property
    def digits_reply(self) -> bool:
        """Whether the number keys answer the question, and so lead to no field."""
        return bool(self._step.options) or "card" in self._step.commands

    @property
    def tools(self) -> list[Button]:
        """The commands of this moment that do not answer its question, and those of any."""
        unneeded = ("pause", "resume") if self._conversation.paused else ("resume",)
        hidden = (*self._playing_on, *self._step.commands)
        names = [name for name in self.offered if name not in hidden]
        return self._buttons([*names, *(name for name in ANYTIME if name not in unneeded)])

    @property
    def readings(self) -> list[Button]:
        return [self._button(name) for name in READINGS]

    @property
    def sayable(self) -> list[str]:
        names = ["resume"] if self._conversation.paused else self._step.to_say(self._to_say())
        slots = self._language.data("host.slots")
        return [self._phrase(name).format(**slots) for name in names]

    @property
    def marks(self) -> bool:
        """Whether each guess has a button to say that it was right, or wasn't."""
        return False

    @property
    def takes_words(self) -> bool:
        return self._step.on_words is not None

    @property
    def guesses(self) -> list[Editable]:
        return []

    @property
    def proposed(self) -> Editable | None:
        """The one guess or answer that waits for the host, while it can be mended."""
        return None

    def mending(self, fix: Command, seat: int | None, mark: str) -> Command:
        """What the form of an `Editable` asks for."""
        return fix

    def _nameable(self) -> Iterable[int]:
        return self._view.seating.present

    def _to_say(self) -> Sequence[str]:
        return self.offered

    def _phrase(self, name: str) -> str:
        return self._conversation.book.definitions[name].phrases[0]

    def _buttons(self, names: Iterable[str]) -> list[Button]:
        return [self._button(name) for name in names if name not in _NOT_BUTTONS]

    def _button(self, name: str) -> Button:
        key = self._conversation.book.definitions[name].key
        return Button(name, self._conversation.label(name), key)

    def _player(self, seat: int) -> Button:
        return Button(f"card:{seat}", self._view.seating.names[seat], str(seat + 1), seat)
