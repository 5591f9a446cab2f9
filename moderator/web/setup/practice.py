"""One turn of the demo's game, for a newcomer who reads all the parts. It is never saved."""

from collections.abc import Callable
from contextlib import ExitStack

from moderator.demo.players import Players, Remark
from moderator.demo.plot import demo_plot
from moderator.demo.situation import Situation, scratch_table
from moderator.dialogue.engine.step import Update
from moderator.dialogue.setup.starting import converse
from moderator.dialogue.understanding.commands import Command
from moderator.language import language_named
from moderator.settings import Settings
from moderator.web.live.links import Links
from moderator.web.live.live_table import LiveTable
from moderator.web.live.table_notes import TableNote
from moderator.web.microphones.stations import Stations


class Practice:
    def __init__(self, settings: Settings, stations: Stations, changed: Callable[[], None]) -> None:
        self._settings, self._stations, self._changed = settings, stations, changed
        self._opened = ExitStack()
        # It outlasts the turn, since its phone goes on listening until a real game begins.
        self.live: LiveTable | None = None
        # What the moderator said of the finished turn, and what it has yet to say aloud.
        self.result = self.unsaid = ""

    def begin(self) -> LiveTable:
        language, opened = language_named(self._settings.language), ExitStack()
        table = opened.enter_context(scratch_table(demo_plot(language).players, language.code))
        conversation = converse(table, self._settings)
        # The cards are written and passed.
        for _ in range(2):
            conversation.command(Command("next"))
        # Before the laptop's voice subscribes, so that it never calls the next cluer.
        conversation.subscribe(self._end_after_turn)
        note = TableNote(lesson=0, place=0)
        live = LiveTable(conversation, Links(table.store, table.number), note, self._changed)
        self.hand_on(live)
        self.live, self._opened, self.result = live, opened, ""
        self._stations.give_laptop(live)
        question = conversation.captions.prompt(conversation.step)
        conversation.tell(language.paragraph(language.say("welcome.practice.opening"), question))
        return live

    @property
    def is_on(self) -> bool:
        return self.live is not None and self._stations.has_laptop(self.live)

    @property
    def cues(self) -> list[Remark]:
        """What the demo's players would say now. They also mend what was misheard."""
        if not (self.live and self.is_on):
            return []
        language, situation = self.live.language, Situation.of(self.live.conversation)
        return Players(demo_plot(language), language, True).reply(situation)

    def leave(self) -> None:
        if self.is_on:
            self._stations.laptop.give(None)
            self._changed()

    def tidy_up(self) -> None:
        """Once it is over, a device that came late would carry the practice game on by itself."""
        if not self.live or self.is_on:
            return
        if not self._stations.laptop_is_free:
            self.close()
        elif self.live.links.microphone and not self.live.sound.device:
            self.live.links.set_microphone("")
            self._changed()

    def hand_on(self, next_game: LiveTable) -> None:
        """The phone that listened needs no second scan."""
        if self.live:
            self.live.links.hand_on(next_game.links, {}, phones=False)
        self.close()

    def close(self) -> None:
        if live := self.live:
            self.live = None
            self._stations.release(live)
        self._opened.close()

    def _end_after_turn(self, update: Update) -> None:
        if self.live and self.is_on and self.live.conversation.table.view().cluer:
            language = self.live.language
            self.result = language.paragraph(*(e.text for e in update.lines[:-1] if e.aloud))
            self.unsaid = language.paragraph(self.result, language.say("welcome.practice.closing"))
            self.leave()
