"""Lends the room's microphone to one player for a secret. The conversation hears none of it."""

import asyncio
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from moderator.dialogue.engine.conversation import Conversation
from moderator.dialogue.engine.dialogue import Dialogue
from moderator.dialogue.engine.station import Station
from moderator.dialogue.engine.step import Step
from moderator.dialogue.understanding.commands import Phrasebook
from moderator.speech.events import Event, Heard, ListenRequest, Notice, Transcript

# A conversation's tickets count upwards, so it drops words that are made out too late.
_TICKETS = count(-1, -1)


class Dictation(Dialogue):
    """It says nothing. The recognisers are told the language, and nothing else."""

    def __init__(self, conversation: Conversation[Any]) -> None:
        super().__init__(conversation.language, conversation.captions)
        self._conversation, self._ticket = conversation, next(_TICKETS)
        self._heard: asyncio.Queue[Transcript] = asyncio.Queue()

    @property
    def step(self) -> Step:
        return self._conversation.step

    @property
    def book(self) -> Phrasebook:
        return self._conversation.book

    @property
    def request(self) -> ListenRequest:
        return ListenRequest(self.language.code, self._ticket, expects="answer")

    def hear(self, event: Event) -> None:
        if isinstance(event, Notice):
            self._conversation.hear(event)
        elif isinstance(event, Heard) and event.ticket == self._ticket:
            self._heard.put_nowait(event.transcript)

    async def words_before(self, interruption: Coroutine[Any, Any, object]) -> Transcript | None:
        """The next words, or None if the interruption comes first."""
        words, other = asyncio.create_task(self._heard.get()), asyncio.create_task(interruption)
        try:
            await asyncio.wait([words, other], return_when=asyncio.FIRST_COMPLETED)
            return words.result() if words.done() else None
        finally:
            words.cancel()
            other.cancel()
            # A keyboard has one reader at a time.
            await asyncio.gather(words, other, return_exceptions=True)

    def _ask(self, aloud: bool) -> None:
        """The private turn does the asking."""


@contextmanager
def dictating(station: Station, conversation: Conversation[Any]) -> Iterator[Dictation]:
    # Or late words would be taken for the rest of a command.
    conversation.listening.end_call()
    station.give(dictation := Dictation(conversation))
    try:
        yield dictation
    finally:
        station.give(conversation)
