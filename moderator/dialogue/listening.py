"""Which question each piece of speech answers, and how long the room has been silent."""

from dataclasses import replace

from moderator.dialogue.commands import Phrasebook
from moderator.dialogue.step import Step
from moderator.speech.events import ListenRequest

MOST_REMINDERS = 2
# A bare "no" later than this is table talk. Names and numbers can take longer to find.
YES_OR_NO_SECONDS = 8.0


class Listening:
    def __init__(self) -> None:
        self.ticket = 0
        self.partial = ""
        self._silent_seconds = 0.0
        self._reminders = 0
        self._decoding: dict[int, Step] = {}

    @property
    def decoding(self) -> frozenset[int]:
        """The seats that have spoken, and whose words are still on their way."""
        return frozenset(step.seat for step in self._decoding.values() if step.seat is not None)

    def attention(self, book: Phrasebook, step: Step, paused: bool) -> ListenRequest:
        if paused:
            return replace(book.attention(), ticket=self.ticket)
        attention = book.attention(self.open_replies(step))
        return replace(attention, ticket=self.ticket, expects=step.expects)

    def open_replies(self, step: Step) -> tuple[str, ...]:
        late = "yes" in step.replies and self._silent_seconds > YES_OR_NO_SECONDS
        return () if late else step.replies

    def ask_anew(self) -> None:
        self.ticket += 1
        self._reminders = 0
        self.stir()

    def stir(self, partial: str = "") -> None:
        """Somebody is speaking: a player, or the moderator."""
        self.partial, self._silent_seconds = partial, 0.0

    def wait(self, seconds: float, step: Step) -> bool:
        """Whether it is time to ask again."""
        self._silent_seconds += seconds
        out_of_patience = self._silent_seconds >= step.patience_seconds
        if not step.on_silence or not out_of_patience or self._reminders >= MOST_REMINDERS:
            return False
        self._reminders += 1
        self.stir()
        return True

    def answered(self, ticket: int, step: Step) -> None:
        self.stir()
        if ticket == self.ticket and step.overlaps:
            self._decoding[ticket] = step

    def asked_by(self, ticket: int, step: Step) -> Step | None:
        """The step that these words answer, unless the game has moved on without them."""
        self.partial = ""
        return self._decoding.pop(ticket, step if ticket == self.ticket else None)

    def forget(self) -> None:
        self._decoding.clear()
