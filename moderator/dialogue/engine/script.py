"""What a conversation needs to know about one game. A script sees only the room's view."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

from moderator.dialogue.engine.step import Handler, Kind, Line, Step, does
from moderator.dialogue.understanding.commands import Phrasebook, phrasebook
from moderator.dialogue.understanding.roster import Roster
from moderator.games.catalogue import GamePart
from moderator.games.game import AnyView
from moderator.games.moves import Move
from moderator.language import Language
from moderator.table.memory import Memory

View = TypeVar("View", bound=AnyView)


class Script(GamePart, ABC, Generic[View]):
    # The game's name, which is also its file in prompts/.
    game: str
    # At a class's table, anybody's voice may be a pupil's.
    in_class = False

    def __init__(self, language: Language, say_as: Mapping[str, str] | None = None) -> None:
        self.language = language
        self.say_as = {} if say_as is None else say_as
        # A conversation gives these their real sources: the saved games, settings and timer.
        self.recall: Callable[[View], Memory] = lambda view: Memory(view.progress, ())
        self.is_lively: Callable[[], bool] = lambda: False
        self.seconds_left: Callable[[], int] = lambda: 0
        self._times_said: Counter[str] = Counter()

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

    def marked_if_rude(self, move: Move) -> Move:
        """Under the family setting, each move passes here before it is saved."""
        return move

    def never_masked(self, view: View) -> tuple[str, ...]:
        return view.seating.names

    def instead_of_undo(self, view: View, reason: str) -> Step | None:
        """What to ask when an undo was refused for this reason."""
        return None

    def forget(self) -> None:
        """Drops whatever was heard but not yet saved, once the game has moved on or back."""

    def roster(self, view: View) -> Roster:
        return Roster.of(self.language, view.seating.names, self.say_as)

    def book(self, view: View) -> Phrasebook:
        return phrasebook(self.language, view.seating.names, self.say_as)

    def say(self, key: str, /, **values: object) -> str:
        key = f"{self.game}.{key}"
        if self.is_lively() and self.language.has(f"variety.{key}"):
            turn = self._times_said[key] % (len(self.language.data(f"variety.{key}")) + 1)
            self._times_said[key] += 1
            key = f"variety.{key}.{turn}" if turn else key
        return self.language.say(key, **values)

    def then_next(self, key: str, move: Move, kind: Kind = "ready", /, **values: object) -> Step:
        """A step that waits for "next"."""
        return Step(kind, f"{self.game}.steps.{key}", values, {"next": does(move)}, obvious="next")

    def names(self, view: View, seats: Iterable[int]) -> str:
        return self.language.join(view.seating.names[seat] for seat in seats)

    def points(self, total: int) -> str:
        # Voices read a hyphen as a pause.
        return self.language.say("table.minus", number=-total) if total < 0 else str(total)

    def or_pass(self, text: str | None) -> str:
        return text or self.language.say("table.a_pass")
