"""Passing the laptop: what a turn on the screen and a turn by ear share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from moderator.cli.keyboard import ENTER, ESCAPE, Keyboard
from moderator.cli.screen import Screen
from moderator.dialogue import handing_in
from moderator.dialogue.commands import Command
from moderator.dialogue.conversation import Conversation
from moderator.dialogue.handing_in import PrivateQuestion, TextKind, Topic
from moderator.dialogue.helper import Item, reading
from moderator.dialogue.laptop_turns import View, cards_for
from moderator.games.cluesome import moves as cluesome
from moderator.games.cluesome.view import View as CluesomeView
from moderator.games.duplicates import moves as duplicates
from moderator.games.duplicates.view import View as DuplicatesView
from moderator.games.moves import Move
from moderator.games.refusal import Refusal
from moderator.problem import Problem, explain

_SPELLING_HELP = ("?", "？")


@dataclass
class Laptop:
    """What every turn uses."""

    conversation: Conversation[Any]
    keyboard: Keyboard
    screen: Screen
    # The seats that have asked for it.
    spelling_help: set[int] = field(default_factory=set)


class Seat(ABC):
    def __init__(self, laptop: Laptop, seat: int) -> None:
        self.conversation, self.language = laptop.conversation, laptop.conversation.language
        self.seat, self.keyboard, self.screen = seat, laptop.keyboard, laptop.screen
        self.name = self.view.seating.names[seat]
        self._spelling_help = laptop.spelling_help

    @abstractmethod
    def prompt(self, *sentences: str) -> None:
        """Asks for a text, in private."""

    @abstractmethod
    def put(self, question: PrivateQuestion) -> None:
        """Asks about a text, in private."""

    @property
    def view(self) -> View:
        view: View = self.conversation.table.view(self.seat)
        return view

    @property
    def items(self) -> tuple[Item, ...]:
        return reading(self.view, self.language).items

    def say(self, key: str, /, **values: object) -> str:
        return self.language.say(f"terminal.seats.{key}", **values)

    def send(self, move: Move) -> str:
        """Why it was refused, for this seat alone. Empty if it was saved."""
        try:
            self.conversation.submit(move)
        except (Refusal, Problem) as error:
            return explain(error, self.language)
        return ""

    async def line(self, *prompt: str) -> str | None:
        """None if the player goes back."""
        self.prompt(*prompt)
        while (text := await self.keyboard.unseen_line()) in _SPELLING_HELP:
            self._spelling_help ^= {self.seat}
            is_on = self.seat in self._spelling_help
            self.prompt(self.say("spelling_on" if is_on else "spelling_off"), *prompt)
        return text

    async def settled(self, kind: TextKind, text: str) -> str | None:
        """The text to hand in, after any questions. None to try again."""
        answered: Topic | None = None
        wants_help = self.seat in self._spelling_help
        while question := handing_in.before_handing_in(
            kind, text, self.view, self.language, wants_help, answered
        ):
            self.put(question)
            choices = {str(n): each.text for n, each in enumerate(question.choices, 1)}
            key = (await self.keyboard.key()).lower()
            if (chosen := choices.get("1" if key == "y" else key)) is None:
                return None
            text, answered = chosen, question.topic
        return text

    async def text(self, kind: TextKind, *prompt: str) -> str | None:
        """None if the player goes back."""
        while (typed := await self.line(*prompt)) is not None:
            if (typed or kind != "card") and (text := await self.settled(kind, typed)) is not None:
                return text
        return None

    async def hand_in(self, kind: TextKind, *prompt: str) -> Sequence[str]:
        """A clue, an equivalent or a guess. Gives what went in."""
        refused = ""
        while (text := await self.text(kind, refused, *prompt)) is not None:
            if not (refused := self.send(self.move(kind, text))):
                return [text]
        return []

    async def hand_in_cards(self) -> Sequence[str]:
        """One card for each player who is read to, or else a whole hand. Gives what went in."""
        view = self.view
        if not isinstance(view, CluesomeView):
            return []
        holders = () if self.seat in view.setup.helped else cards_for(view, self.seat)
        prompts = [self.say("type_card_for", name=view.seating.names[each]) for each in holders]
        prompts = prompts or [
            self.say("type_card", number=n + 1) for n in range(view.setup.hand_size)
        ]
        refused = ""
        while True:
            texts = []
            for prompt in prompts:
                if (text := await self.text("card", refused, prompt)) is None:
                    return []
                texts.append(text)
                refused = ""
            made = handing_in.card_moves(self.seat, texts, holders)
            if not (refused := next(filter(None, map(self.send, made)), "")):
                return texts

    def move(self, kind: TextKind, text: str) -> Move:
        view = self.view
        if isinstance(view, CluesomeView):
            return cluesome.LockGuess(*view.at, self.seat, text or None)
        make = duplicates.WriteClue if kind == "clue" else duplicates.NoteEquivalent
        return make(view.dealt, self.seat, text)

    def pick(self, key: str) -> bool:
        """Whether the key was the number of a card that this cluer may pick now."""
        authors = {str(number): item.seat for number, item in enumerate(self.items, 1)}
        if self.view.phase != "choosing" or key not in authors:
            return False
        self.conversation.command(Command("card", authors[key]))
        return True

    def strike(self, writer: int | None) -> str:
        view = self.view
        if isinstance(view, DuplicatesView) and view.own and writer is not None:
            for slip in view.own.comparison:
                if slip.writer == writer:
                    struck = slip.removed != "struck"
                    return self.send(duplicates.StrikeClue(view.dealt, self.seat, writer, struck))
        return ""


class SeatOnScreen(Seat):
    def prompt(self, *sentences: str) -> None:
        self.screen.show(*self._secrets(), *sentences, self.say("spelling_how"))

    def put(self, question: PrivateQuestion) -> None:
        choices = [
            self.language.say("helper.asking.choice", number=number, choice=choice.label)
            for number, choice in enumerate(question.choices, 1)
        ]
        self.screen.show(question.sentence, *choices, self.language.say("helper.asking.again"))

    async def write(self) -> None:
        if not await self._uncover(self.say("cover", name=self.name)):
            return
        remark = ""
        while isinstance(view := self.view, DuplicatesView) and view.own:
            may_note = view.own.may_note
            note = self.say("note_first") if may_note else ""
            if (typed := await self.line(remark, self.say("type_clue"), note)) is None:
                return
            is_note = may_note and typed.startswith("+")
            kind: TextKind = "equivalent" if is_note else "clue"
            if (text := await self.settled(kind, typed[is_note:])) is not None:
                remark = self.send(self.move(kind, text))
                if not (remark or is_note):
                    return

    async def write_cards(self) -> None:
        if await self._uncover(self.say("cover", name=self.name)):
            await self.hand_in_cards()

    async def look_at_cards(self) -> None:
        if not await self._uncover(self.say("cover", name=self.name)):
            return
        how = self.say("pick") if self.view.phase == "choosing" else ""
        self.screen.show(*self._secrets(), how, self.say("close"))
        while (key := await self.keyboard.key()) not in (ENTER, ESCAPE) and not self.pick(key):
            pass

    async def type_slips(self, dealt: int, writers: list[int]) -> None:
        """One writer copies the paper slips as they are, valid or not."""
        if not await self._uncover(self.say("cover_writers")):
            return
        for writer in writers:
            refused = ""
            while True:
                self.screen.show(
                    refused, self.say("type_slip", name=self.view.seating.names[writer])
                )
                slip = await self.keyboard.unseen_line()
                if slip is None or not (
                    refused := self.send(duplicates.WriteClue(dealt, writer, slip))
                ):
                    break

    async def compare(self, strikes: bool) -> None:
        if not await self._uncover(self.say("cover_writers")):
            return
        refused = ""
        while True:
            how = self.say("strike") if strikes else ""
            self.screen.show(*self._secrets(numbered=strikes), refused, how, self.say("close"))
            key = await self.keyboard.key()
            if key in (ENTER, ESCAPE):
                return
            writers = (item.seat for item in self.items if item.seat is not None)
            slips = {str(number): seat for number, seat in enumerate(writers, 1)}
            refused = self.strike(slips.get(key)) if strikes else ""

    def _secrets(self, numbered: bool = False) -> list[str]:
        items = self.items
        slips = [item.sentence for item in items if item.seat is not None]
        if numbered:
            slips = [f"{number}. {slip}" for number, slip in enumerate(slips, 1)]
        return [*(item.sentence for item in items if item.seat is None), *slips]

    async def _uncover(self, cover: str) -> bool:
        self.screen.show(cover)
        while (key := await self.keyboard.key()) not in (ENTER, ESCAPE):
            pass
        return key == ENTER
