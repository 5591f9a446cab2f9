"""Which question each piece of speech answers, and how long the room has been silent."""

from dataclasses import replace

from moderator.dialogue.engine.step import Step
from moderator.dialogue.understanding.commands import Phrasebook
from moderator.speech.events import ListenRequest

# A bare "no" later than this is table talk. Names and numbers can take longer to find.
YES_OR_NO_SECONDS = 8.0
# After the wake word alone, what is said within this time is meant for the moderator too.
CALLED_SECONDS = 6.0


class Listening:
    def __init__(self) -> None:
        self.ticket = 0
        self.partial = ""
        self._silent_seconds = self._called_seconds = 0.0
        self._reminders = 0
        # The first ticket of the round of calls that is under way.
        self._round_from: int | None = None
        # Words on their way, oldest first: the ticket, and the call that they answer. None where
        # they seem to be no guess, so that the same player is still awaited.
        self._decoding: list[tuple[int, Step | None]] = []

    @property
    def decoding(self) -> frozenset[int]:
        """The seats that have spoken, and whose words are still on their way."""
        seats = (step.seat for _, step in self._decoding if step)
        return frozenset(seat for seat in seats if seat is not None)

    @property
    def is_late(self) -> bool:
        return self._silent_seconds > YES_OR_NO_SECONDS

    def request(self, book: Phrasebook, step: Step, paused: bool) -> ListenRequest:
        request = replace(book.request(() if paused else step.replies), ticket=self.ticket)
        if step.expects != "nothing" and not paused:
            return replace(request, expects=step.expects, goes_round=step.overlaps)
        is_open = (step.replies or step.on_talk) and not paused
        return replace(request, expects="reply" if is_open or self._called_seconds else "nothing")

    def ask_anew(self, step: Step) -> None:
        self.ticket += 1
        self._reminders = 0
        if not step.overlaps:
            self._round_from = None
        elif self._round_from is None:
            self._round_from = self.ticket
        self.reset_silence_timer()

    def reset_silence_timer(self, partial: str = "") -> None:
        """Somebody is speaking: a player, or the moderator."""
        self.partial, self._silent_seconds = partial, 0.0

    def call(self) -> None:
        self._called_seconds = CALLED_SECONDS

    def end_call(self) -> bool:
        """Whether the wake word had just been said alone."""
        was_called, self._called_seconds = bool(self._called_seconds), 0.0
        return was_called

    @property
    def is_called(self) -> bool:
        return bool(self._called_seconds)

    def wait(self, seconds: float, step: Step | None) -> bool:
        """Whether it is time to ask this step's question again."""
        self._silent_seconds += seconds
        self._called_seconds = max(0.0, self._called_seconds - seconds)
        if not (step and step.on_silence) or self._reminders >= step.reminders:
            return False
        if self._silent_seconds < step.patience_seconds:
            return False
        self._reminders += 1
        self.reset_silence_timer()
        return True

    def answered(self, ticket: int, step: Step, is_guess: bool) -> None:
        if step.overlaps and self._round_from is not None and ticket >= self._round_from:
            self.reset_silence_timer()
            is_settled = is_guess and all(earlier for _, earlier in self._decoding)
            self._decoding.append((ticket, step if is_settled else None))

    def asked_by(self, ticket: int, step: Step) -> Step | None:
        """The step that these words answer, unless the game has moved on without them."""
        self.partial = ""
        for place, (asked, call) in enumerate(self._decoding):
            if asked == ticket:
                del self._decoding[place]
                return call or step
        return step if ticket == self.ticket else None

    def forget(self) -> None:
        self._decoding.clear()
        self._round_from = None
