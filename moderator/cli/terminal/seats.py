"""Passing the laptop: what a turn on the screen and a turn by ear share."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from moderator.cli.terminal.keyboard import TAB, Keyboard
from moderator.cli.terminal.screen import Screen
from moderator.dialogue.engine.conversation import Conversation
from moderator.dialogue.engine.station import Station
from moderator.dialogue.private import handing_in
from moderator.dialogue.private.dictation import dictating
from moderator.dialogue.private.handing_in import PrivateQuestion, TextKind, Topic
from moderator.dialogue.private.helper import Item, reading
from moderator.dialogue.private.laptop_turns import View, cards_for
from moderator.dialogue.understanding.commands import Command
from moderator.games.cluesome import moves as cluesome
from moderator.games.cluesome.view import View as CluesomeView
from moderator.games.duplicates import moves as duplicates
from moderator.games.duplicates.view import View as DuplicatesView
from moderator.games.moves import Move
from moderator.games.refusal import Refusal
from moderator.problem import Problem, explain
from moderator.speech.events import Transcript

_SPELLING_HELP = ("?", "？")


@dataclass
class Laptop:
    """What every turn uses."""

    conversation: Conversation[Any]
    station: Station
    keyboard: Keyboard
    screen: Screen
    # The seats that have asked for it.
    spelling_help: set[int] = field(default_factory=set)


class Seat(ABC):
    def __init__(self, laptop: Laptop, seat: int) -> None:
        self.conversation, self.language = laptop.conversation, laptop.conversation.language
        self.seat, self.keyboard, self.screen = seat, laptop.keyboard, laptop.screen
        self.name = self.view.seating.names[seat]
        self._station, self._spelling_help = laptop.station, laptop.spelling_help

    @abstractmethod
    def prompt(self, *sentences: str) -> None:
        """Asks for a text, in private."""

    @abstractmethod
    def tell(self, sentence: str) -> None:
        """In private."""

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
        """None if the player goes back, and TAB if they want to dictate."""
        self.prompt(*prompt)
        while (text := await self.keyboard.unseen_line()) in _SPELLING_HELP:
            self._spelling_help ^= {self.seat}
            is_on = self.seat in self._spelling_help
            self.prompt(self.say("spelling_on" if is_on else "spelling_off"), *prompt)
        return text

    async def settled(self, kind: TextKind, typed: str) -> str | None:
        """The text to hand in, after any questions. None to try again."""
        if typed != TAB:
            return await self._asked_about(kind, typed, None)
        text = await self._dictated(kind)
        return None if text is None else await self._asked_about(kind, text, "wording")

    async def _asked_about(self, kind: TextKind, text: str, answered: Topic | None) -> str | None:
        wants_help = self.seat in self._spelling_help
        while question := handing_in.before_handing_in(
            kind, text, self.view, self.language, wants_help, answered
        ):
            if (chosen := await self._choice(question)) is None:
                return None
            text, answered = chosen, question.topic
        return text

    async def _dictated(self, kind: TextKind) -> str | None:
        # Until the choice is made, since a player may well say the word again.
        with dictating(self._station, self.conversation) as dictation:
            self.tell(self.say("speak" if self._station.sound.can_hear else "cannot_hear"))
            while transcript := await self._unless_a_key(dictation.heard):
                if question := handing_in.about_dictated(kind, transcript, self.language):
                    return await self._choice(question)
        return None

    async def _unless_a_key(self, heard: asyncio.Queue[Transcript]) -> Transcript | None:
        words, key = asyncio.create_task(heard.get()), asyncio.create_task(self.keyboard.key())
        try:
            await asyncio.wait([words, key], return_when=asyncio.FIRST_COMPLETED)
            return words.result() if words.done() else None
        finally:
            words.cancel()
            key.cancel()
            # The keyboard has one reader at a time.
            await asyncio.gather(words, key, return_exceptions=True)

    async def _choice(self, question: PrivateQuestion) -> str | None:
        self.put(question)
        choices = {str(number): each.text for number, each in enumerate(question.choices, 1)}
        key = (await self.keyboard.key()).lower()
        return choices.get("1" if key == "y" else key)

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
