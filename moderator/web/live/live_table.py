"""A table as the pages see it: its conversation, and who is at which screen."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from moderator.dialogue.engine.conversation import Conversation
from moderator.dialogue.engine.step import Kind, Line, Update
from moderator.dialogue.private.turn import PrivateTurns
from moderator.games.refusal import require
from moderator.web.live.links import Links, new_token
from moderator.web.live.stage import Stage
from moderator.web.live.table_notes import TableNote
from moderator.web.microphones.table_sound import TableSound
from moderator.web.server.changes import Changes


@dataclass(frozen=True)
class SeatRequest:
    """A phone that asks the host for a seat. Both see the number."""

    token: str = field(default_factory=new_token)
    number: int = field(default_factory=lambda: 10 + secrets.randbelow(90))


@dataclass(frozen=True)
class LaptopTurn:
    """The laptop, in one player's hands."""

    seat: int
    moment: str
    token: str = field(default_factory=new_token)


class LiveTable:
    def __init__(
        self,
        conversation: Conversation[Any],
        links: Links,
        note: TableNote,
        moved: Callable[[], None],
    ) -> None:
        self.conversation, self.links, self.note = conversation, links, note
        self.number, self.language = conversation.table.number, conversation.language
        self.game = conversation.table.game.name
        self.changes = Changes()
        # Caption numbers start again with each opening.
        self.opening = new_token()[:8]
        self.latest: tuple[Line, ...] = ()
        self.before_latest = 0
        # Captions before this number are out of date.
        self.current_from = 0
        self.seat_requests: dict[int, SeatRequest] = {}
        self.online: Counter[int] = Counter()
        self.laptop_turn: LaptopTurn | None = None
        # The seat that was last called to the laptop, and at which moment.
        self.invited: tuple[int, str] | None = None
        self.turns = PrivateTurns(conversation, links, lambda: links.phones)
        self.sound = TableSound()
        # The form that each seat last handed in, and the moment that followed.
        self.last_sent: dict[int, tuple[object, ...]] = {}
        self._moved = moved
        conversation.subscribe(self._follow)

    def view(self, seat: int | None = None) -> Any:
        return self.conversation.table.view(seat)

    @property
    def stage(self) -> Stage[Any]:
        return Stage.of(self.game)(self.view(), self.links)

    @property
    def moment(self) -> str:
        """What a form that edits this clue or round must still be about."""
        return f"{self.number}.{self.conversation.script.moment(self.view())}"

    @property
    def question(self) -> str:
        """What a button must still be answering. It changes with any word of the read-back."""
        step = self.conversation.step
        asked = (self.moment, step.key, step.seat, dict(step.values), step.recap, step.options)
        return hashlib.sha256(repr(asked).encode()).hexdigest()[:12]

    @property
    def awaits(self) -> Kind:
        return self.conversation.step.kind

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.view().seating.names)

    @property
    def title(self) -> str:
        return self.conversation.captions.title(self.conversation.step)

    @property
    def waits_for_laptop(self) -> bool:
        """Rude clues are looked at on the laptop only."""
        return self.awaits == "screening"

    def changed(self) -> None:
        self.changes.announce()
        self._moved()

    def count_online(self, seat: int, pages: int) -> None:
        self.online[seat] += pages
        self.changed()

    def is_free(self, seat: int) -> bool:
        """Whether a phone may take the seat unasked: it has no other, and no secret yet."""
        return self.stage.has_no_secret(seat) and seat not in self.links.phones

    def ask_for(self, seat: int) -> str:
        """A token that opens the seat, at once or when the host agrees."""
        require(seat in self.view().seating.present, "not_here")
        request = SeatRequest()
        if self.is_free(seat):
            self.links.set_phone(seat, request.token)
        else:
            self.seat_requests[seat] = request
        return request.token

    def answer_request(self, seat: int, number: int | None, let_in: bool) -> None:
        request = self.seat_requests.get(seat)
        require(request and request.number == number, "too_late")
        if request and let_in:
            self.links.set_phone(seat, request.token)
        del self.seat_requests[seat]

    def start_laptop_turn(self, seat: int) -> LaptopTurn:
        require(seat in self.view().seating.present and seat not in self.links.phones, "not_now")
        self.laptop_turn = LaptopTurn(seat, self.moment)
        return self.laptop_turn

    def _follow(self, update: Update) -> None:
        if update.interrupts:
            self.current_from = self.conversation.captions.count + 1 - len(update.lines)
        if aloud := tuple(line for line in update.lines if line.aloud):
            self.latest = aloud
            self.before_latest = self.conversation.captions.count - len(update.lines)
        if self.laptop_turn and self._is_over(self.laptop_turn):
            self.laptop_turn = None
        self._forget_empty_seats()
        self.changed()

    def _is_over(self, turn: LaptopTurn) -> bool:
        """A screen that may be unattended must not go on to show the next secret."""
        # One that shows none stays, since its player could not tell that the page had changed.
        return turn.moment != self.moment and not self.turns.settings.is_by_ear(turn.seat)

    def _forget_empty_seats(self) -> None:
        """A latecomer who was undone leaves a seat number that the next one will get."""
        seating = self.view().seating
        self.seat_requests = {
            seat: each for seat, each in self.seat_requests.items() if seat in seating.present
        }
        if self.laptop_turn and self.laptop_turn.seat not in seating.present:
            self.laptop_turn = None
        self.links.keep_seats(len(seating.names))
