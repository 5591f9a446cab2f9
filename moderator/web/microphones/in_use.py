"""Which microphone listens for each table. It is never more than one."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

from moderator.dialogue.engine.conversation import Conversation
from moderator.dialogue.engine.station import Station
from moderator.problem import Problem
from moderator.settings import Settings
from moderator.speech.events import Addressed, Event, Heard
from moderator.speech.voices.clip import Clip
from moderator.web.live.live_table import LiveTable
from moderator.web.microphones.remote_source import RemoteSource
from moderator.web.microphones.remote_speaker import RemoteSpeaker
from moderator.web.microphones.table_sound import Device, TableSound
from moderator.web.server import limits
from moderator.web.setup.downloads import Downloads

WATCH_SECONDS = 0.04
# A device that sends nothing for this long has dropped out.
DROP_OUT_SECONDS = 4.0


class Microphones:
    def __init__(
        self, settings: Settings, downloads: Downloads, changed: Callable[[], None]
    ) -> None:
        self._settings, self._downloads, self._changed = settings, downloads, changed
        self.laptop: Station = Station(settings, lambda event: self.note(self.laptop.holder, event))
        self._tables: dict[LiveTable, TableSound] = {}
        self._clocks: dict[Station, asyncio.Task[None]] = {}
        self._seconds = limits.Allowance(
            limits.SOUND_SECONDS_AT_ONCE, limits.SOUND_SECONDS_A_SECOND
        )

    def at(self, live: LiveTable) -> TableSound:
        if live not in self._tables:
            self._tables[live] = TableSound()
        return self._tables[live]

    def own_station(self, live: LiveTable) -> Station | None:
        """Where a tablet both listens and speaks for the table."""
        device = self._tables[live].device if live in self._tables else None
        return device.station if device and device.speaker else None

    def has_laptop(self, live: LiveTable) -> bool:
        return self.laptop.holder is live.conversation

    @property
    def laptop_is_free(self) -> bool:
        """No table has it, though it may be setting a game up."""
        return not isinstance(self.laptop.holder, Conversation)

    def serving(self, live: LiveTable) -> Station | None:
        return self.laptop if self.has_laptop(live) else self.own_station(live)

    def give_laptop(self, live: LiveTable) -> None:
        if self.own_station(live):
            return
        if self.laptop.holder:
            self.laptop.holder.captions.heard = False
        live.conversation.captions.heard = True
        self.laptop.give(live.conversation)
        self._downloads.fetch(live.language.code)
        self._changed()

    def spend(self, spender: str, seconds: float) -> None:
        """Nobody speaks faster than time passes."""
        if not self._seconds.spend(spender, seconds):
            raise Problem("microphone.problems.too_much")

    def take(self, live: LiveTable, name: str, piece: Clip, ended: float) -> Device:
        """Sound from the page of this name, which came by the table's link for a microphone."""
        table = self.at(live)
        self._watch(live)
        if table.device and table.device.name != name:
            raise Problem("microphone.problems.taken")
        self.spend(str(live.number), piece.seconds)
        device = table.device or self._connect(live, name)
        device.heard_at = time.monotonic()
        device.source.push(piece, ended)
        return device

    def give_up(self, live: LiveTable, name: str) -> None:
        if (device := self.at(live).device) and device.name == name:
            self._disconnect(live, "stopped")

    def start_recording(self, live: LiveTable, seat: int, at_laptop: bool) -> None:
        """Until it stops, no microphone of the room hears anything."""
        self._watch(live)
        self.at(live).start_recording(seat, at_laptop)
        self._watch(live)

    def note(self, holder: object, event: Event) -> None:
        if isinstance(event, Heard | Addressed) and event.transcript.text:
            for live, table in self._tables.items():
                if live.conversation is holder:
                    table.heard = event.transcript.text

    async def keep_watch(self) -> None:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            for live in list(self._tables):
                self._watch(live)
            for clock in self._clocks.values():
                if clock.done():
                    clock.result()

    def release(self, live: LiveTable) -> None:
        self._disconnect(live, None)
        del self._tables[live]
        self._choose_for_laptop()
        if self.has_laptop(live):
            self.laptop.give(None)

    def close(self) -> None:
        for live in list(self._tables):
            self.release(live)
        self.laptop.close()

    def _watch(self, live: LiveTable) -> None:
        table = self.at(live)
        # A phone goes on listening while the next game is set up by voice.
        station = self.serving(live) or (self.laptop if self.laptop_is_free else None)
        table.note(station.sound.speaker if station else None)
        if table.is_private:
            # So that nobody is reminded to speak while they are speaking.
            live.conversation.listening.reset_silence_timer()
        self._watch_recording(live, table)
        if device := table.device:
            if device.token != live.links.microphone:
                self._disconnect(live, "stopped")
            elif device.station is not station:
                # The laptop has gone to another table. The device's next sound makes it a speaker.
                self._disconnect(live, None)
            elif time.monotonic() > device.heard_at + DROP_OUT_SECONDS:
                self._disconnect(live, "lost")
        self._choose_for_laptop()

    def _watch_recording(self, live: LiveTable, table: TableSound) -> None:
        """The room sees who is recording. Whoever was asked meanwhile is then asked again."""
        conversation, step = live.conversation, live.conversation.step
        is_open = (step.expects != "nothing" or step.replies) and not conversation.paused
        asked = (step.kind, step.seat) if is_open else None
        if not table.has_stopped and step.seat not in table.recording:
            table.unheard = asked
        if table.recording == live.recording:
            return
        live.recording = table.recording
        live.changed()
        if not live.recording:
            was_missed, table.unheard = asked and asked == table.unheard, None
            if was_missed and self.serving(live):
                missed = live.language.say("seat.missed"), conversation.captions.prompt(step)
                conversation.tell(live.language.paragraph(*missed))

    def _choose_for_laptop(self) -> None:
        self.laptop.sound.microphone.is_deaf = any(
            (table.device is not None or table.is_private)
            if self.has_laptop(live) or self.laptop_is_free
            else (table.is_private and table.records_at_laptop)
            for live, table in self._tables.items()
        )

    def _connect(self, live: LiveTable, name: str) -> Device:
        table, conversation = self.at(live), live.conversation
        station, has_laptop = self.laptop, self.has_laptop(live)
        speaker = RemoteSpeaker() if live.links.microphone_speaks or not has_laptop else None
        if speaker:
            if has_laptop:
                station.give(None)
            station = self._new_station(conversation, speaker)
        source = RemoteSource(table.narration, table.privacy)
        token = live.links.microphone or ""
        table.device = device = Device(name, token, source, station, speaker, has_laptop)
        station.sound.add_source(source)
        self._choose_for_laptop()
        say = live.language.say
        prompt = conversation.captions.prompt(conversation.step) if speaker else ""
        began = say("microphone.says.tablet" if speaker else "microphone.says.phone")
        conversation.tell(live.language.paragraph(began, prompt))
        self._changed()
        return device

    def _new_station(self, conversation: Conversation[Any], speaker: RemoteSpeaker) -> Station:
        def note(event: Event) -> None:
            self.note(conversation, event)

        station = Station(self._settings, note, speaker, self.laptop.sound.recognisers)
        station.sound.start()
        station.give(conversation)
        conversation.captions.heard = True
        self._clocks[station] = asyncio.create_task(station.keep_time(lambda: [conversation]))
        self._downloads.fetch(conversation.language.code)
        return station

    def _disconnect(self, live: LiveTable, why: str | None) -> None:
        table = self.at(live)
        device, table.device = table.device, None
        if device is None:
            return
        device.station.sound.remove_source(device.source)
        if device.speaker:
            self._clocks.pop(device.station).cancel()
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
