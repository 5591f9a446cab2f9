"""What the forms of the start page, the classroom and the kit say, and a table made from that."""

import asyncio
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any

from moderator.decks.classes import groups
from moderator.decks.classes.class_list import ClassList, read_class_list, read_players
from moderator.decks.dealing.deck import Deck
from moderator.decks.dealing.sets import PrintedSet
from moderator.decks.word_lists.kept import keep_upload
from moderator.decks.word_lists.word_list import read_word_list
from moderator.dialogue.setup.starting import new_duplicates
from moderator.games.cluesome.rules import CLUESOME
from moderator.games.cluesome.state import Setup
from moderator.games.duplicates.state import USUAL_ROUNDS, Options
from moderator.games.seating import Seating
from moderator.language import language_codes, language_named
from moderator.problem import Problem
from moderator.table.table import Table
from moderator.web.live.table_notes import TableNote
from moderator.web.server.visit import Visit
from moderator.web.setup.deck_choice import BUILT_IN, UPLOAD, DeckChoice, kept_value


@dataclass(frozen=True)
class Choices:
    visit: Visit
    game: str
    language: str
    deck: DeckChoice

    @classmethod
    def of(cls, visit: Visit) -> "Choices":
        visit.as_host()
        game = "duplicates" if visit.text("game") == "duplicates" else "cluesome"
        chosen = visit.text("language")
        deck = DeckChoice(
            **{name: visit.text(name) or it for name, it in asdict(DeckChoice()).items()}
        )
        return cls(visit, game, chosen if chosen in language_codes() else visit.language.code, deck)

    @property
    def way(self) -> str:
        return self.visit.text(f"{self.game}_way")

    @property
    def deals(self) -> bool:
        """Whether the targets come from the deck that the form names."""
        return self.game == "duplicates" and self.way != "paper"

    @property
    def helped(self) -> tuple[str, ...]:
        """The names of those who are read to."""
        return read_players(self.visit.text("helped")).names

    @property
    def sizes(self) -> groups.Sizes:
        return groups.CLUESOME if self.game == "cluesome" else groups.DUPLICATES

    async def with_upload_kept(self) -> "Choices":
        """From here on, an uploaded list is chosen by its name."""
        drafts = self.visit.app.drafts
        if not self.deals or self.deck.deck != UPLOAD:
            return self
        if file := await self.visit.upload("word_list"):
            drafts.uploaded_list = (await asyncio.to_thread(keep_upload, *file)).name
        return self._with_last_upload()

    async def own_list(self) -> Deck | None:
        """None where the targets are not from a list of hers. Nothing is kept."""
        if not self.deals:
            return None
        if self.deck.deck == UPLOAD and (file := await self.visit.upload("word_list")):
            return await asyncio.to_thread(read_word_list, *file)
        return self._with_last_upload().deck.own_list()

    def decks(self, own: Deck | None, languages: Iterable[str]) -> dict[str, Deck]:
        """The deck for each language. A list that no group can use is a mistake."""
        if not self.deals:
            return {}
        decks = {code: self.deck.built_in(code) for code in languages}
        if own and own.language not in decks:
            name = language_named(own.language).data("language.name")
            raise Problem("pages.targets.unused", deck=own.name, language=name)
        return decks | ({own.language: own} if own else {})

    def noted(self, note: TableNote, own: Deck | None, shares_targets: bool) -> TableNote:
        """With the choice of targets, as it holds for a table in this language."""
        deck = self.deck
        if own and own.language != self.language:
            deck = replace(deck, deck=BUILT_IN)
        name = deck.list_name if own else ""
        return replace(note, deck=deck, list_name=name, shares_targets=shares_targets)

    async def class_list(self) -> ClassList | None:
        """From a file, or else as it was pasted."""
        visit, pasted = self.visit, self.visit.text("pupils")
        visit.app.drafts.pasted_class = pasted
        if file := await visit.upload("class_list"):
            return await asyncio.to_thread(read_class_list, *file)
        name = visit.language.say("pages.kit.pasted")
        return await asyncio.to_thread(read_class_list, name, pasted) if pasted.strip() else None

    def rounds(self) -> int:
        chosen = self.number("rounds")
        return USUAL_ROUNDS if chosen is None else chosen

    def table(
        self, players: tuple[str, ...], phones: bool, source: Deck | PrintedSet | None, rounds: int
    ) -> Table[Any]:
        visit, store = self.visit, self.visit.app.tables.store
        seats = map(Seating(players).seat_of, self.helped)
        helped = tuple(seat for seat in seats if seat is not None)
        if self.game == "cluesome":
            setup = Setup(
                players,
                self.language,
                cards=self.number("cards"),
                half_succeeds=bool(visit.text("half_succeeds")),
                writing_seconds=self.number("seconds") or 0,
                screens=phones,
                read_back=bool(visit.text("read_back")),
                helped=helped,
            )
            return Table.new(store, CLUESOME, setup)
        options = Options(
            self.language,
            rounds,
            equivalents=bool(visit.text("equivalents")),
            table_strikes=bool(visit.text("table_strikes")),
            helped=helped,
            host_screens=bool(visit.text("host_screens")),
        )
        return new_duplicates(store, players, options, source)

    def number(self, name: str) -> int | None:
        number = self.visit.number(name)
        if number is None and self.visit.text(name).strip():
            field = self.visit.language.say(f"pages.start.{name}")
            raise Problem("pages.problems.not_a_number", field=field)
        return number

    def _with_last_upload(self) -> "Choices":
        name = self.visit.app.drafts.uploaded_list
        if self.deck.deck != UPLOAD or not name:
            return self
        return replace(self, deck=replace(self.deck, deck=kept_value(name)))
