"""The read-aloud helper: one seat's view, as items to hear one at a time."""

from dataclasses import dataclass

from moderator.games.cluesome.view import View as CluesomeView
from moderator.games.duplicates.target import Fault
from moderator.games.duplicates.view import Own, Playing
from moderator.games.duplicates.view import View as DuplicatesView
from moderator.language import Language
from moderator.words.spelling.aloud import spell_out


@dataclass(frozen=True)
class Item:
    sentence: str
    # What "spell" spells.
    word: str = ""
    # Whose slip or card it is.
    seat: int | None = None


@dataclass(frozen=True)
class Reading:
    items: tuple[Item, ...]
    # For earphones only.
    private: bool


def reading(view: CluesomeView | DuplicatesView, language: Language) -> Reading:
    """All that the helper may say to the seat whose view this is."""
    if isinstance(view, CluesomeView):
        items = _card_items(view, language)
    elif view.own and view.phase in ("writing", "cancelling", "comparing"):
        items = _writer_items(view.own, view.seating.names, language)
    elif view.playing and view.phase == "guessing":
        return Reading(clue_items(view.playing, language), private=False)
    else:
        items = ()
    return Reading(items, private=bool(items))


def clue_items(playing: Playing, language: Language) -> tuple[Item, ...]:
    count = len(playing.survivors)
    clues = [
        Item(language.say("helper.clue", number=number, total=count, text=text), text)
        for number, text in enumerate(playing.survivors, 1)
    ]
    if not clues:
        clues = [Item(language.say("helper.on_paper" if playing.by_hand else "helper.no_clues"))]
    return (*clues, Item(language.say("duplicates.removed", count=playing.removed)))


def warning(fault: Fault | None, language: Language) -> str:
    """Tells a writer, and only them, that their clue is invalid. Never that it is a duplicate."""
    if fault is None:
        return ""
    return language.say("helper.invalid", reason=language.say(f"duplicates.reasons.{fault}"))


def _writer_items(own: Own, names: tuple[str, ...], language: Language) -> tuple[Item, ...]:
    items = [Item(language.say("helper.target", text=own.target), own.target)]
    items += [
        Item(language.say("helper.handed_in.equivalent", text=each), each)
        for each in own.equivalents
    ]
    for slip in own.comparison:
        reason = slip.removed and language.say(f"duplicates.reasons.{slip.removed}", count=0)
        sentence = language.say(
            "helper.slip_removed" if reason else "helper.slip_stays",
            name=names[slip.writer or 0],
            text=slip.text or language.say("duplicates.a_blank"),
            reason=reason,
        )
        items.append(Item(sentence, slip.text, slip.writer))
    if own.clue is not None and not own.comparison:
        clue = language.say(
            "helper.handed_in.clue", text=own.clue or language.say("duplicates.a_blank")
        )
        items.append(Item(language.paragraph(clue, warning(own.fault, language)), own.clue))
    return tuple(items)


def _card_items(view: CluesomeView, language: Language) -> tuple[Item, ...]:
    own, names = view.own, view.seating.names
    if own is None:
        return ()
    if own.secret:
        return (Item(language.say("helper.card", text=own.secret), own.secret),)
    if own.locked and own.locked.text:
        return (
            Item(language.say("helper.handed_in.guess", text=own.locked.text), own.locked.text),
        )
    if view.phase == "cards":
        return tuple(
            Item(language.say("helper.handed_in.card", text=text), text) for text in own.written
        )
    return tuple(
        Item(
            language.say(
                "helper.held",
                number=number,
                name=names[card.author],
                text=card.text or language.say("helper.paper_card"),
            ),
            card.text or "",
            card.author,
        )
        for number, card in enumerate(own.hand if any(card.text for card in own.hand) else (), 1)
    )


class Helper:
    """A place among the items. Each method returns what to say, and keeps nothing that it said."""

    def __init__(self, language: Language, items: tuple[Item, ...] = (), place: int = -1) -> None:
        self._language, self._items = language, items
        # Before the first item, "repeat" and "spell" mean all of them.
        self._place = place if 0 <= place < len(items) else -1

    def load(self, items: tuple[Item, ...]) -> None:
        """Keeps its place when an item changes, and starts again when it is another list."""
        if len(items) != len(self._items) or items[:1] != self._items[:1]:
            self._place = -1
        self._items = items

    @property
    def place(self) -> int:
        return self._place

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

    def _chosen(self) -> tuple[Item, ...]:
        return (self.current,) if self.current else self._items
