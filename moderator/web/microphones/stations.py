"""Which microphone and speaker serve each table, and what is wrong with them."""

import asyncio
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from moderator.dialogue.engine.conversation import Conversation
from moderator.dialogue.engine.station import Station
from moderator.problem import Problem
from moderator.settings import Settings
from moderator.speech.events import Addressed, Event, Heard, Notice
from moderator.speech.voices.clip import Clip
from moderator.web.live.live_table import LiveTable
from moderator.web.microphones.remote_source import RemoteSource
from moderator.web.microphones.remote_speaker import RemoteSpeaker
from moderator.web.microphones.table_sound import Device
from moderator.web.server import limits
from moderator.web.setup.downloads import Downloads

WATCH_SECONDS = 0.04
# A device that sends nothing for this long has dropped out.
DROP_OUT_SECONDS = 4.0


class Stations:
    """No table ever has more than one microphone listening for it."""

    def __init__(
        self,
        settings: Settings,
        downloads: Downloads,
        changed: Callable[[], None],
        tables: Callable[[], Iterable[LiveTable]],
    ) -> None:
        self._settings, self._downloads = settings, downloads
        self._changed, self._tables = changed, tables
        self.laptop: Station = Station(
            settings, lambda event: self._note(self.laptop.holder, event)
        )
        self.notices: dict[str, Problem] = {}
        self._seconds = limits.Allowance(*limits.SOUND_SECONDS)

    def start(self) -> None:
        self.talk(False)
        self.laptop.sound.start()
        self._downloads.fetch(self._settings.language)

    async def keep_time(self, tables: Callable[[], Iterable[LiveTable]]) -> None:
        """For each of these tables that has no tablet to keep its own."""

        def conversations() -> list[Conversation[Any]]:
            return [live.conversation for live in tables() if not live.sound.own_station]

        async with asyncio.TaskGroup() as clocks:
            clocks.create_task(self.laptop.keep_time(conversations))
            while True:
                await asyncio.sleep(WATCH_SECONDS)
                self._watch()

    def has_laptop(self, live: LiveTable) -> bool:
        return self.laptop.holder is live.conversation

    @property
    def laptop_is_free(self) -> bool:
        """No table has it, though it may be setting a game up."""
        return not isinstance(self.laptop.holder, Conversation)

    def serving(self, live: LiveTable) -> Station | None:
        return self.laptop if self.has_laptop(live) else live.sound.own_station

    def is_voiced(self, live: LiveTable) -> bool:
        """Whether the laptop or a tablet reads this table's captions aloud."""
        station = self.serving(live)
        return bool(station and station.sound.can_speak) and not self._settings.captions_only

    def give_laptop(self, live: LiveTable) -> None:
        if live.sound.own_station:
            return
        if self.laptop.holder:
            self.laptop.holder.captions.heard = False
        self._give(self.laptop, live)
        self._changed()

    def talk(self, is_down: bool) -> None:
        """With push-to-talk, the laptop listens only while the button is down."""
        if is_down:
            self.laptop.sound.hush()
        self.laptop.mute(self._settings.push_to_talk and not is_down)

    def use_new_models(self) -> None:
        self._drop_notices(lambda known: "models" in known or "voice" in known)
        self.laptop.sound.reload()

    def spend(self, spender: str, seconds: float) -> None:
        """Nobody speaks faster than time passes."""
        if not self._seconds.spend(spender, seconds):
            raise Problem("microphone.problems.too_much")

    def take(self, live: LiveTable, name: str, piece: Clip, ended: float) -> Device:
        """Sound from the page of this name, which came by the table's link for a microphone."""
        self._watch()
        if live.sound.device and live.sound.device.name != name:
            raise Problem("microphone.problems.taken")
        self.spend(str(live.number), piece.seconds)
        device = live.sound.device or self._connect(live, name)
        device.heard_at = time.monotonic()
        device.source.push(piece, ended)
        return device

    def give_up(self, live: LiveTable, name: str) -> None:
        if live.sound.device and live.sound.device.name == name:
            self._disconnect(live, "stopped")

    def start_recording(self, live: LiveTable, seat: int, at_laptop: bool) -> None:
        """Until it stops, no microphone of the room hears anything."""
        self._watch()
        live.sound.start_recording(seat, at_laptop)
        self._watch()

    def release(self, live: LiveTable) -> None:
        self._disconnect(live)
        if self.has_laptop(live):
            self.laptop.give(None)

    def close(self) -> None:
        for live in self._tables():
            self.release(live)
        self.laptop.close()

    def _give(self, station: Station, live: LiveTable) -> None:
        live.conversation.captions.heard = True
        station.give(live.conversation)
        self._downloads.fetch(live.language.code)

    def _note(self, holder: object, event: Event) -> None:
        if isinstance(event, Heard | Addressed) and event.transcript.text:
            for live in self._tables():
                if live.conversation is holder:
                    live.sound.heard = event.transcript.text
        elif isinstance(event, Notice):
            key = event.problem.key
            if key.endswith("_back"):
                kind = key.removeprefix("sound.").removesuffix("_back")
                self._drop_notices(lambda known: kind in known or "devices" in f"{known} {kind}")
            else:
                self.notices[key] = event.problem
            self._changed()

    def _drop_notices(self, is_mended: Callable[[str], bool]) -> None:
        self.notices = {key: each for key, each in self.notices.items() if not is_mended(key)}

    def _watch(self) -> None:
        for live in self._tables():
            # A phone goes on listening while the next game is set up by voice.
            station = self.serving(live) or (self.laptop if self.laptop_is_free else None)
            live.sound.note(station.sound.speaker if station else None)
            if live.sound.is_private or live.sound.recorders:
                self._watch_recording(live)
            if not (device := live.sound.device):
                continue
            if device.clock and device.clock.done():
                device.clock.result()
            if device.token != live.links.microphone:
                self._disconnect(live, "stopped")
            elif device.station is not station:
                # The laptop has gone to another table. The device's next sound makes it a speaker.
                self._disconnect(live)
            elif time.monotonic() > device.heard_at + DROP_OUT_SECONDS:
                self._disconnect(live, "lost")
        self._choose_for_laptop()

    def _watch_recording(self, live: LiveTable) -> None:
        """The room sees who is recording. Whoever was asked meanwhile is then asked again."""
        conversation, step, table = live.conversation, live.conversation.step, live.sound
        # So that nobody is reminded to speak while they are speaking.
        conversation.listening.reset_silence_timer()
        is_open = (step.expects != "nothing" or step.replies) and not conversation.paused
        asked = (step.kind, step.seat) if is_open else None
        if not table.has_stopped and step.seat not in table.recording:
            table.unheard = asked
        recorders = [name for seat, name in enumerate(live.names) if seat in table.recording]
        if recorders == table.recorders:
            return
        table.recorders = recorders
        live.changed()
        if not recorders:
            was_missed, table.unheard = asked and asked == table.unheard, None
            if was_missed and self.serving(live):
                missed = live.language.say("seat.missed"), conversation.captions.prompt(step)
                conversation.tell(live.language.paragraph(*missed))

    def _choose_for_laptop(self) -> None:
        self.laptop.sound.microphone.is_deaf = any(
            (live.sound.device is not None or live.sound.is_private)
            if self.has_laptop(live) or self.laptop_is_free
            else (live.sound.is_private and live.sound.records_at_laptop)
            for live in self._tables()
        )

    def _connect(self, live: LiveTable, name: str) -> Device:
        table, conversation, has_laptop = live.sound, live.conversation, self.has_laptop(live)
        station, speaker, clock = self.laptop, None, None
        if live.links.microphone_speaks or not has_laptop:
            if has_laptop:
                self.laptop.give(None)
            speaker, note = RemoteSpeaker(), partial(self._note, conversation)
            station = Station(self._settings, note, speaker, self.laptop.sound.recognisers)
            station.sound.start()
            self._give(station, live)
            clock = asyncio.create_task(station.keep_time(lambda: [conversation]))
        source, token = RemoteSource(table.narration, table.privacy), live.links.microphone or ""
        table.device = device = Device(name, token, source, station, speaker, has_laptop, clock)
        station.sound.add_source(source)
        self._choose_for_laptop()
        prompt = conversation.captions.prompt(conversation.step) if speaker else ""
        began = live.language.say(f"microphone.says.{'tablet' if speaker else 'phone'}")
        conversation.tell(live.language.paragraph(began, prompt))
        self._changed()
        return device

    def _disconnect(self, live: LiveTable, why: str = "") -> None:
        """With a reason, the table is told."""
        device, live.sound.device = live.sound.device, None
        if device is None:
            return
        device.station.sound.remove_source(device.source)
        if device.clock:
            device.clock.cancel()
            device.station.give(None)
            live.conversation.captions.heard = False
            # Closing waits for whatever is being recognised.
            asyncio.get_running_loop().run_in_executor(None, device.station.sound.close)
            if why and device.took_over_from_laptop and self.laptop_is_free:
                self.give_laptop(live)
        self._choose_for_laptop()
        if why:
            hears = self.has_laptop(live) and self.laptop.sound.can_hear
            keys = (why, "laptop" if hears else "no_other")
            said = (live.language.say(f"microphone.says.{key}") for key in keys)
            live.conversation.tell(live.language.paragraph(*said))
        self._changed()
