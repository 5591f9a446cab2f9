"""From a form to a table, for the start page and for the classroom."""

import asyncio
from dataclasses import dataclass
from typing import Any

from moderator.decks import groups
from moderator.decks.deck import Deck
from moderator.decks.sets import PrintedSet
from moderator.decks.word_list import read_word_list
from moderator.dialogue.starting import new_duplicates, split_names
from moderator.games.cluesome.rules import CLUESOME
from moderator.games.cluesome.state import Setup
from moderator.games.duplicates.state import USUAL_ROUNDS, Options
from moderator.games.seating import Seating
from moderator.language import language_codes
from moderator.problem import Problem
from moderator.table.table import Table
from moderator.web.visit import Visit

USUAL = {
    "game": "cluesome",
    "names": "",
    "cluesome_way": "paper",
    "duplicates_way": "laptop",
    "seconds": str(Setup.writing_seconds),
    "cards": "",
    "half_succeeds": "",
    "rounds": str(USUAL_ROUNDS),
    "equivalents": "",
    "table_strikes": "",
    "host_screens": "",
    "helped": "",
    "deck": "built_in",
}


@dataclass(frozen=True)
class Choices:
    visit: Visit
    game: str
    language: str

    @classmethod
    def of(cls, visit: Visit) -> "Choices":
        game = "duplicates" if visit.text("game") == "duplicates" else "cluesome"
        chosen = visit.text("language")
        return cls(visit, game, chosen if chosen in language_codes() else visit.language.code)

    @property
    def helped(self) -> tuple[str, ...]:
        """The names of those who are read to."""
        return split_names(self.visit.text("helped")) if self.game == "duplicates" else ()

    @property
    def sizes(self) -> groups.Sizes:
        return groups.CLUESOME if self.game == "cluesome" else groups.DUPLICATES

    async def own_deck(self) -> Deck | None:
        """A list that was uploaded stays on offer until the program stops."""
        app = self.visit.app
        if self.game != "duplicates" or self.visit.text("deck") != "own":
            return None
        if file := await self.visit.upload("word_list"):
            app.drafts.own_deck = await asyncio.to_thread(read_word_list, *file)
        if app.drafts.own_deck is None:
            raise Problem("pages.problems.no_list")
        return app.drafts.own_deck

    def table(
        self,
        players: tuple[str, ...],
        phones: bool,
        source: Deck | PrintedSet | None = None,
        rounds: int = USUAL_ROUNDS,
    ) -> Table[Any]:
        visit, store = self.visit, self.visit.app.tables.store
        if self.game == "cluesome":
            seconds = self._number("seconds")
            setup = Setup(
                players,
                self.language,
                cards=self._number("cards"),
                half_succeeds=bool(visit.text("half_succeeds")),
                writing_seconds=Setup.writing_seconds if seconds is None else seconds,
                screens=phones,
            )
            return Table.new(store, CLUESOME, setup)
        chosen, seats = self._number("rounds"), map(Seating(players).seat_of, self.helped)
        options = Options(
            self.language,
            rounds if chosen is None else chosen,
            equivalents=bool(visit.text("equivalents")),
            table_strikes=bool(visit.text("table_strikes")),
            helped=tuple(seat for seat in seats if seat is not None),
            host_screens=bool(visit.text("host_screens")),
        )
        return new_duplicates(store, players, options, source)

    def _number(self, name: str) -> int | None:
        number = self.visit.number(name)
        if number is None and self.visit.text(name).strip():
            field = self.visit.language.say(f"pages.start.{name}")
            raise Problem("pages.problems.not_a_number", field=field)
        return number
