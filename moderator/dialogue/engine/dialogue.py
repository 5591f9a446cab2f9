"""Whatever holds a station's microphone: a game, the setting up of one, or a dictation."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from moderator.dialogue.engine.captions import Captions
from moderator.dialogue.engine.step import Line, Step, Update
from moderator.dialogue.understanding.commands import Phrasebook
from moderator.language import Language
from moderator.problem import Problem
from moderator.speech.events import Event, ListenRequest


class Dialogue(ABC):
    def __init__(self, language: Language, captions: Captions) -> None:
        self.language, self.captions = language, captions
        self._subscribers: list[Callable[[Update], None]] = []

    @property
    @abstractmethod
    def step(self) -> Step: ...

    @property
    @abstractmethod
    def book(self) -> Phrasebook: ...

    @property
    @abstractmethod
    def request(self) -> ListenRequest: ...

    @abstractmethod
    def hear(self, event: Event) -> None: ...

    @abstractmethod
    def _ask(self, aloud: bool) -> None:
        """After each input. Adds the step's question to the captions, if it is new."""

    def spoken(self, text: str) -> str:
        """A line as the voice is to say it."""
        return self.book.roster.spoken(text)

    def subscribe(self, subscriber: Callable[[Update], None]) -> Callable[[], None]:
        """Returns the way to unsubscribe."""
        self._subscribers.append(subscriber)
        return lambda: self._subscribers.remove(subscriber)

    def tell(self, text: str) -> None:
        """A public remark from a front end."""
        with self._turn(interrupts=False):
            self.captions.add(Line(text))

    @contextmanager
    def _turn(self, interrupts: bool = True, if_any: bool = False) -> Iterator[None]:
        """One input, and all that the room is told. `if_any` lets table talk cut nothing short."""
        try:
            yield
        except Problem as error:
            self.captions.add(Line(error.told_in(self.language)))
        self._publish(interrupts, if_any=if_any)

    def _publish(self, interrupts: bool, aloud: bool = True, if_any: bool = False) -> None:
        self._ask(aloud)
        interrupts = interrupts and (self.captions.any_aloud or not if_any)
        cue = self.captions.cue
        update = Update(self.captions.flush(), interrupts, cue)
        for subscriber in list(self._subscribers):
            subscriber(update)
