"""What a conversation needs to know about one game. A script sees only the room's view."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from moderator.dialogue.engine.step import Handler, Kind, Line, Step, does
from moderator.dialogue.understanding.commands import Phrasebook, phrasebook
from moderator.dialogue.understanding.roster import Roster
from moderator.games.catalogue import GamePart
from moderator.games.game import AnyView
from moderator.games.moves import Move
from moderator.language import Language

View = TypeVar("View", bound=AnyView)


class Script(GamePart, ABC, Generic[View]):
    # The game's name, which is also its file in prompts/.
    game: str

    def __init__(self, language: Language, say_as: Mapping[str, str] | None = None) -> None:
        self.language = language
        self.say_as = {} if say_as is None else say_as

    @abstractmethod
    def step(self, view: View, decoding: frozenset[int]) -> Step:
        """What the game waits for. The seats in `decoding` have just spoken."""

    @abstractmethod
    def news(self, move: Move, before: View, after: View) -> list[Line]:
        """What to announce once a move is saved."""

    @abstractmethod
    def moment(self, view: View) -> str:
        """Changes whenever a page's form would mean something else."""

    @abstractmethod
    def house_rules(self, view: View) -> str: ...

    @abstractmethod
    def scores(self, view: View) -> str: ...

    @abstractmethod
    def totals(self, view: View) -> dict[str, int]: ...

    @abstractmethod
    def answers(self, view: View) -> Mapping[str, Handler]:
        """To the questions that the room may ask at any time."""

    @abstractmethod
    def why(self, view: View, seat: int | None) -> list[str] | None:
        """The points line by line, or None if that needs a seat."""

    def extras(self, view: View) -> Mapping[str, Handler]:
        """Commands that work besides the step's own."""
        return {}

    def step_for(self, view: View, seat: int) -> Step | None:
        """What this player may answer out of turn, through a microphone of their own."""
        return None

    def commands_without_buttons(self, view: View) -> Mapping[str, Handler]:
        """Commands that work too, but are too rare or too plain for a button."""
        return {}

    def forget(self) -> None:
        """Drops whatever was heard but not yet saved, once the game has moved on or back."""

    def roster(self, view: View) -> Roster:
        return Roster.of(self.language, view.seating.names, self.say_as)

    def book(self, view: View) -> Phrasebook:
        return phrasebook(self.language, view.seating.names, self.say_as)

    def say(self, key: str, /, **values: object) -> str:
        return self.language.say(f"{self.game}.{key}", **values)

    def then_next(self, key: str, move: Move, kind: Kind = "ready", /, **values: object) -> Step:
        """A step that waits for "next"."""
        return Step(kind, f"{self.game}.steps.{key}", values, {"next": does(move)}, obvious="next")

    def names(self, view: View, seats: Iterable[int]) -> str:
        return self.language.join(view.seating.names[seat] for seat in seats)

    def or_pass(self, text: str | None) -> str:
        return text or self.language.say("table.a_pass")
