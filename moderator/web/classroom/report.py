"""One game's part of a lesson's results. It comes from the room's view, so it holds no secret."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from moderator.decks.dealing.deck import Target
from moderator.games.catalogue import GamePart
from moderator.games.game import AnyView
from moderator.language import Language
from moderator.web.live.table_notes import TableNote

View = TypeVar("View", bound=AnyView)
Row = tuple[str | int, ...]


@dataclass(frozen=True)
class Attempt:
    """One word at one table."""

    target: Target
    missed: bool
    guesses: Sequence[str]


class Report(GamePart, Generic[View]):
    def __init__(self, game: str, view: View, note: TableNote, language: Language) -> None:
        self.game, self.view, self.note, self.language = game, view, note, language
        self.names, self.comma = view.seating.names, language.data("language.comma")

    def attempts(self) -> Iterable[Attempt]:
        return ()

    def missed(self) -> list[Target]:
        return [each.target for each in self.attempts() if each.missed]

    def columns(self) -> Sequence[str]:
        return ()

    def rows(self) -> Iterable[Row]:
        return ()

    def seats_played(self) -> set[int]:
        return set()

    def points(self, seat: int) -> int | None:
        """None where players have no points of their own."""
        return None

    def players(self) -> str:
        """Less anybody who was removed without having played."""
        seats = sorted({*self.view.seating.present, *self.seats_played()})
        if self.points(seats[0]) is None:
            return self.language.join(self.names[seat] for seat in seats)
        return str(self.comma.join(f"{self.names[seat]} {self.points(seat)}" for seat in seats))

    def word(self, text: str) -> str:
        return f"{text} ({pinyin})" if (pinyin := self.note.pinyin(text)) else text


AnyReport = Report[Any]
