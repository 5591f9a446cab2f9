"""The read-aloud helper: one seat's view, as items to hear one at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

from moderator.language import Language
from moderator.words.spelling.aloud import spell_out


@dataclass(frozen=True)
class Item:
    sentence: str
    # What "spell" spells.
    word: str = ""
    # The name of the button that picks or strikes it, if one does.
    press: str = ""
    # For earphones only.
    is_secret: bool = True


class Helper:
    """A place among the items. Each method returns what to say, and keeps nothing that it said."""

    def __init__(self, language: Language, items: Sequence[Item] = ()) -> None:
        self._language, self._items = language, items
        # Before the first item, "repeat" and "spell" mean all of them.
        self._place = -1

    def load(self, items: Sequence[Item]) -> None:
        """Keeps its place when an item changes, and starts again when it is another list."""
        if len(items) != len(self._items) or items[:1] != self._items[:1]:
            self._place = -1
        self._items = items

    @property
    def current(self) -> Item | None:
        return self._items[self._place] if self._place >= 0 else None

    def all(self) -> str:
        self._place = -1
        return self.repeat()

    def next(self) -> str:
        return self._go(self._place + 1)

    def previous(self) -> str:
        return self._go(max(self._place, 0) - 1)

    def repeat(self) -> str:
        sentences = (item.sentence for item in self._chosen())
        return self._language.paragraph(*sentences) or self._language.say("helper.nothing")

    def spell(self) -> str:
        # No example words: they would be further clues.
        language = self._language
        spelled = [
            language.say(
                "helper.spelled",
                text=item.word,
                letters=spell_out(item.word, language, examples=False),
            )
            for item in self._chosen()
            if item.word
        ]
        return language.paragraph(*spelled) or self.repeat()

    def _go(self, place: int) -> str:
        self._place = place % len(self._items) if self._items else -1
        return self.repeat()

    def _chosen(self) -> Sequence[Item]:
        return (self.current,) if self.current else self._items
