"""What a game asks of its players in private. The defaults suit a game that asks nothing."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar

from moderator.dialogue.engine.step import Step
from moderator.dialogue.private.helper import Item
from moderator.dialogue.understanding.commands import Command
from moderator.dialogue.understanding.proposals import Words
from moderator.games.catalogue import GamePart
from moderator.games.game import AnyView
from moderator.games.moves import Move
from moderator.language import Language

View = TypeVar("View", bound=AnyView)
TextKind = Literal["clue", "equivalent", "card", "guess", "answer"]
Act: TypeAlias = Move | Command | Words
# One for each field of a form: empty for a blank or a pass, and None where nothing was typed.
Texts: TypeAlias = Sequence[str | None]


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    value: str = ""
    # How a blank or a pass is offered, where one is allowed.
    blank: str = ""
    # A neighbour's paper slip is copied as it is, and draws no question.
    is_own: bool = True


@dataclass(frozen=True)
class Form:
    """Something that a seat may hand in now."""

    name: str
    kind: TextKind
    # The card, clue or round that it is for, so that one which arrives late is refused.
    at: str
    fields: Sequence[Field]
    button: str
    acts: Callable[[Texts], Sequence[Act]]
    # It replaces what the player has handed in already.
    is_change: bool = False
    # The moderator says it to the room, so it is no secret and needs no reading back.
    is_public: bool = False
    # It is offered besides the main form, and handing it in does not end a turn.
    is_extra: bool = False
    # The heading that it is folded away under, if it is seldom wanted.
    heading: str = ""
    # False where the player has something to look at first, which a keyboard would cover.
    takes_focus: bool = True
    # Says why a text would not count, if it wouldn't.
    warning: Callable[[str], str] = lambda _: ""


@dataclass(frozen=True)
class Holders:
    """Who gets a laptop that is passed round."""

    # Those whom the game waits for, in order.
    due: Sequence[int] = ()
    # Those who may have it too: to look again, say, or to change what they handed in.
    others: Sequence[int] = ()
    # Names the terminal's invitation, in GAME-seat.toml.
    purpose: str = ""
    # Those who are due look at one screen together, and not in turn.
    together: bool = False


@dataclass(frozen=True)
class Seats(GamePart, Generic[View]):
    """One moment of a game. The view is that of the seat that is asked about, or the room's."""

    # The roles that no caption tells of, so that a player who cannot see the page must be told.
    uncaptioned_roles: ClassVar[Sequence[str]] = ()
    game: str
    view: View
    step: Step
    language: Language
    read_to: Collection[int]
    phones: Collection[int]

    def role(self, seat: int) -> str:
        """What this player has to do now, as a role in GAME-seat.toml. No secret may affect it."""
        return ""

    def title(self, role: str) -> str:
        """In place of the room's, where that would tell this player to write."""
        return self.about(role, "title") if self.view.phase == "writing" or role == "late" else ""

    def forms(self, seat: int) -> Sequence[Form]:
        """The main one comes first."""
        return ()

    def presses(self, seat: int) -> Mapping[str, Act]:
        """What this player's own buttons do, by their names. Confirming is never among them."""
        return {}

    def items(self) -> Sequence[Item]:
        """All that the helper may read to this seat."""
        return ()

    def secret(self) -> Sequence[str]:
        """The word that this seat holds a button to see, and any others that count as it."""
        return ()

    def recap(self, script: Any, seat: int) -> Sequence[str]:
        """What the pages show of the game so far, from the room's view and its script."""
        return [self.step.recap or script.scores(self.view), *(script.why(self.view, seat) or ())]

    def holders(self) -> Holders:
        return Holders()

    def held(self) -> Mapping[str, Sequence[Move]]:
        """Texts that may be rude, for the host alone, with the moves that let each through."""
        return {}

    def say(self, key: str, /, **values: object) -> str:
        return self.language.say(f"{self.game}-seat.{key}", **values)

    def about(self, role: str, sentence: str) -> str:
        """One of a role's sentences, such as its "task". Empty if it has no such sentence."""
        file = "seat" if role in ("", "late", "gone") else f"{self.game}-seat"
        key = f"{file}.roles.{role}.{sentence}"
        return self.language.say(key) if self.language.has(key) else ""

    def or_blank(self, text: str) -> str:
        return text or self.language.say("helper.a_blank")

    def handed_in(self, kind: TextKind, text: str) -> Item:
        """Reads a text back to the player who wrote it."""
        nothing = self.language.say("table.a_pass") if kind == "guess" else self.or_blank("")
        return Item(self.language.say(f"helper.handed_in.{kind}", text=text or nothing), text)

    def guess_field(self, earlier: str | None) -> Field:
        say = self.language.say
        return Field("text", say("seat.guess"), earlier or "", say("commands.pass.button"))

    def name(self, seat: int) -> str:
        return self.view.seating.names[seat]
