"""What a table's own pages say of it, besides its game."""

from dataclasses import dataclass

from markupsafe import Markup, escape

from moderator.decks.word_lists.kept import kept_deck
from moderator.language import Language
from moderator.problem import Problem
from moderator.web.live.live_table import LiveTable
from moderator.web.live.open_tables import OpenTables, seats_any
from moderator.web.live.table_notes import TableNote
from moderator.words.sounds.pinyin import pinyin


@dataclass(frozen=True)
class AboutTable:
    note: TableNote
    # Empty for a table that plays alone.
    title: str

    @classmethod
    def of(cls, tables: OpenTables, live: LiveTable) -> "AboutTable":
        note = tables.notes[live.number]
        # A family that leaves one game open and starts another is still at the one table.
        has_title = (
            note.in_class
            or note.name
            or any(not seats_any(other, live.view().seating.names) for other in tables.values())
        )
        return cls(note, note.title(live.language) if has_title else "")

    def pinyin(self, text: str) -> str:
        """Empty unless the host asked for it, and the text is Chinese."""
        return pinyin(text) if self.note.deck and self.note.deck.pinyin else ""

    def with_pinyin(self, text: str) -> Markup:
        if reading := self.pinyin(text):
            return Markup('{} <small class="pinyin" lang="zh-Latn">{}</small>').format(
                text, reading
            )
        return escape(text)

    def warnings(self, language: Language) -> list[str]:
        shared = [language.say("pages.targets.shared_here")] if self.note.shares_targets else []
        return shared + list_warnings(self.note, language)


def list_warnings(note: TableNote, language: Language) -> list[str]:
    """They name lines, and quote no word."""
    if not note.list_name:
        return []
    try:
        return [warning.told_in(language) for warning in kept_deck(note.list_name).warnings]
    except Problem:
        # The game has its own copy of the cards.
        return []
