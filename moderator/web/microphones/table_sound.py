"""One table's microphones: the device in its middle, and the seats that are recording."""

import asyncio
import time
from dataclasses import dataclass, field

from moderator.dialogue.engine.station import Station
from moderator.speech.audio.intake import TAIL_SECONDS
from moderator.speech.audio.sources import Speaker
from moderator.web.live.links import new_token
from moderator.web.microphones.remote_source import RemoteSource
from moderator.web.microphones.remote_speaker import RemoteSpeaker
from moderator.web.microphones.spans import Spans
from moderator.web.server import limits

# A phone hands its sound over later than a sound card does.
_TAIL_SECONDS = TAIL_SECONDS + 0.1
# For the cue to speak, and for the clip's way to the laptop.
_SPARE_SECONDS = 3.0
# A player may let go before the last word has died away.
_AFTER_RECORDING_SECONDS = 0.3


@dataclass
class Device:
    """The phone or tablet that is a table's microphone."""

    # What its page calls itself, and the link that it came by.
    name: str
    token: str
    source: RemoteSource
    station: Station
    # None where the laptop speaks.
    speaker: RemoteSpeaker | None
    took_over_from_laptop: bool
    # Keeps the table's time, where the device has a station of its own.
    clock: asyncio.Task[None] | None
    # Tells the page when the clips' numbers start again.
    session: str = field(default_factory=lambda: new_token()[:8])
    heard_at: float = field(default_factory=time.monotonic)


class TableSound:
    def __init__(self) -> None:
        self.device: Device | None = None
        # When the moderator could be heard, and when the room was not to be.
        self.narration, self.privacy = Spans(), Spans()
        # The last words that a room's microphone made out.
        self.heard = ""
        # Whether the latest recording was made at the laptop, which may listen for another table.
        self.records_at_laptop = False
        # The kind of answer, and whose, that the room's microphone was last too deaf to hear.
        self.unheard: tuple[str, int | None] | None = None
        # Whom the pages show as recording.
        self.recorders: list[str] = []
        self._recording_until: dict[int, float] = {}
        self._noted_at = time.monotonic()

    @property
    def own_station(self) -> Station | None:
        """Where a tablet both listens and speaks for the table."""
        return self.device.station if self.device and self.device.speaker else None

    @property
    def recording(self) -> tuple[int, ...]:
        now = time.monotonic()
        return tuple(seat for seat, until in self._recording_until.items() if now < until)

    @property
    def is_private(self) -> bool:
        return bool(self.recording)

    @property
    def has_stopped(self) -> bool:
        """Nobody is recording, though a last word may still be dying away."""
        soon = time.monotonic() + _AFTER_RECORDING_SECONDS
        return all(until <= soon for until in self._recording_until.values())

    def start_recording(self, seat: int, at_laptop: bool) -> None:
        self.records_at_laptop = at_laptop or (self.is_private and self.records_at_laptop)
        self._recording_until[seat] = time.monotonic() + limits.CLIP_SECONDS + _SPARE_SECONDS

    def stop_recording(self, seat: int) -> None:
        soon = time.monotonic() + _AFTER_RECORDING_SECONDS
        self._recording_until[seat] = min(soon, self._recording_until.get(seat, 0.0))

    def note(self, speaker: Speaker | None) -> None:
        """Brings the spans up to now. What goes on now may have begun just after the last call."""
        before, now = self._noted_at, time.monotonic()
        self._noted_at = now
        if speaker:
            ends_at = (now if speaker.is_playing else speaker.silent_from) + _TAIL_SECONDS
            if ends_at > before:
                self.narration.add(before, ends_at)
        private_until = max(self._recording_until.values(), default=0.0)
        if private_until > before:
            self.privacy.add(before, min(private_until, now + _AFTER_RECORDING_SECONDS))
