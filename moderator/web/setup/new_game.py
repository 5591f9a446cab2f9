"""What the forms of the start page, the classroom and the kit say, and a table made from that."""

import asyncio
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any

from moderator.decks.classes.class_list import ClassList, names_in, read_players
from moderator.decks.dealing.deck import Deck, for_children
from moderator.decks.dealing.sets import PrintedSet
from moderator.decks.word_lists.kept import keep_upload
from moderator.decks.word_lists.word_list import read_word_list
from moderator.dialogue.setup.starting import NewGame, players_called, start_game, starter
from moderator.games.catalogue import GAMES, game_named
from moderator.games.game import Sizes
from moderator.games.seating import Seating
from moderator.language import language_codes, language_named
from moderator.problem import Problem
from moderator.table.table import Table
from moderator.web.live.table_notes import TableNote
from moderator.web.server.visit import Submission
from moderator.web.setup.deck_choice import BUILT_IN, UPLOAD, DeckChoice, kept_value


@dataclass(frozen=True)
class Choices:
    visit: Submission
    game: str
    language: str
    deck: DeckChoice
    # The whole class, when these players are one table of it.
    register: tuple[str, ...] = ()

    @classmethod
    def of(cls, visit: Submission) -> "Choices":
        if (game := visit.text("game")) not in GAMES:
            raise Problem("pages.problems.bad_form")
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
        return starter(self.game).has_targets and self.way != "paper"

    @property
    def is_printed(self) -> bool:
        """Whether the targets are those of a printed set."""
        return starter(self.game).has_targets and not self.deals

    @property
    def helped(self) -> tuple[str, ...]:
        """The names of those who are read to."""
        return (*names_in(self.visit.text("helped")), *self.children(()))

    def children(self, players: tuple[str, ...]) -> tuple[str, ...]:
        """The names of those who get a child's seat."""
        named = names_in(self.visit.text("child_seats"))
        return players if self.visit.text("all_children") else named

    @property
    def sizes(self) -> Sizes:
        return game_named(self.game).sizes

    @property
    def players(self) -> ClassList:
        return read_players(self.visit.text("names"), changed=self.changed("class"))

    def changed(self, kind: str) -> set[str]:
        """The questions about that kind of list to which she gave the less likely answer."""
        return set(self.visit.fields(kind).values())

    async def with_upload_kept(self) -> "Choices":
        """From here on, an uploaded list is chosen by its name."""
        if self._uploads and (file := await self.visit.upload("word_list")):
            kept = await asyncio.to_thread(keep_upload, *file, changed=self.changed("words"))
            self.visit.app.drafts.uploaded_list = kept.name
        return self._with_last_upload()

    async def own_list(self) -> Deck | None:
        """None where the targets are not from a list of hers. Nothing is kept."""
        if self._uploads and (file := await self.visit.upload("word_list")):
            return await asyncio.to_thread(read_word_list, *file, changed=self.changed("words"))
        return self.kept_list()

    def kept_list(self) -> Deck | None:
        return self._with_last_upload().deck.own_list() if self.deals else None

    def decks(self, own: Deck | None, languages: Iterable[str]) -> dict[str, Deck]:
        """The deck for each language. A list that no group can use is a mistake."""
        if not self.deals:
            return {}
        decks = {code: self.deck.built_in(code) for code in languages}
        if own and own.language not in decks:
            name = language_named(own.language).data("language.name")
            raise Problem("pages.targets.unused", deck=own.name, language=name)
        decks |= {own.language: own} if own else {}
        if self.visit.text("all_children") or self.children(()):
            # For a whole class, since its tables may share their targets.
            return {code: for_children(deck, self.rounds()) for code, deck in decks.items()}
        return decks

    def noted(self, note: TableNote, own: Deck | None, shares_targets: bool) -> TableNote:
        """With the choice of targets, as it holds for a table in this language."""
        deck = self.deck
        if own and own.language != self.language:
            deck = replace(deck, deck=BUILT_IN)
        name = deck.list_name if own else ""
        return replace(note, deck=deck, list_name=name, shares_targets=shares_targets)

    def rounds(self) -> int:
        return self._rules().get("rounds") or 0

    def table(
        self, players: tuple[str, ...], phones: bool, source: Deck | PrintedSet | None, rounds: int
    ) -> Table[Any]:
        def seats(names: tuple[str, ...]) -> tuple[int, ...]:
            meant = (e for name in names for e in players_called(name, self.register or players))
            return tuple(seat for seat in map(Seating(players).seat_of, meant) if seat is not None)

        helped, children = seats(self.helped), seats(self.children(players))
        rules = self._rules() | {"rounds": rounds}
        wanted = NewGame(self.game, players, self.language, helped, phones, rules, source, children)
        return start_game(self.visit.app.tables.store, wanted)

    def number(self, name: str, label: str = "") -> int | None:
        number = self.visit.number(name)
        if number is None and self.visit.text(name).strip():
            field = self.visit.language.say(label or f"pages.start.{name}")
            raise Problem("pages.problems.not_a_number", field=field)
        return number

    def _rules(self) -> dict[str, int | None]:
        rules: dict[str, int | None] = {}
        for rule in starter(self.game).house_rules:
            if not rule.limits:
                rules[rule.name] = bool(self.visit.text(rule.name))
            # A printed set has its own number of rounds, so the field is hidden.
            elif not (self.is_printed and rule.name == "rounds"):
                number = self.number(rule.name, f"{self.game}-setup.house_rules.{rule.name}")
                rules[rule.name] = rule.usual if number is None else number
        return rules

    @property
    def _uploads(self) -> bool:
        return self.deals and self.deck.deck == UPLOAD

    def _with_last_upload(self) -> "Choices":
        name = self.visit.app.drafts.uploaded_list
        if not (self._uploads and name):
            return self
        return replace(self, deck=replace(self.deck, deck=kept_value(name)))
