"""Plays a plot with no sound device: each remark is rendered, and fed to the real listener."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory

from moderator.demo.players import Players, Remark
from moderator.demo.plot import Plot
from moderator.dialogue.conversation import Conversation, Update
from moderator.dialogue.starting import converse
from moderator.games.cluesome.rules import CLUESOME
from moderator.games.cluesome.state import Setup
from moderator.games.cluesome.view import View
from moderator.language import Language
from moderator.problem import Problem
from moderator.settings import Settings
from moderator.speech import voices
from moderator.speech.audio.sampling import RATE
from moderator.speech.events import Event
from moderator.speech.listening.listener import Listener
from moderator.speech.recognisers.loading import load_recognisers
from moderator.speech.voices.clip import Clip, silence
from moderator.speech.voices.synthesiser import synthesiser
from moderator.table.store import Store
from moderator.table.table import Table

# One voice makes a table of players by being played a little high or low.
_PITCHES = (1.06, 0.9, 1.12, 0.95, 1.02)
# A player who was misheard slows down.
_SPEEDS = (0.95, 0.85, 0.75)
_SPOKEN_TAKES = 3
_BREATH_SECONDS = 0.35


class Stage:
    """`show` gets each line of the transcript. `sound`, if given, gets all that the room hears."""

    def __init__(
        self,
        plot: Plot,
        language: Language,
        show: Callable[[str], None],
        sound: Callable[[Clip], None] | None = None,
    ) -> None:
        self._players, self._language = Players(plot, language), language
        self._show, self._sound = show, sound
        self._events: SimpleQueue[Event] = SimpleQueue()
        self._listener: Listener | None = None
        self._has_voice = True
        self._spoken = self._typed = 0

    def play(self) -> View:
        """The game is kept apart from the saved ones, and is gone afterwards."""
        setup = Setup(self._players.plot.players, self._language.code, cards=1, writing_seconds=0)
        with TemporaryDirectory() as folder, closing(Store(Path(folder) / "demo.db")) as store:
            self._load()
            with closing(Table.new(store, CLUESOME, setup)) as table:
                try:
                    self._converse(converse(table, Settings(self._language.code)))
                finally:
                    if self._listener:
                        self._listener.close()
                return table.view()

    def tally(self) -> str:
        fixed = len(+self._players.fixes)
        key = "demo.tally" if self._spoken else "demo.tally_typed"
        return self._language.say(key, spoken=self._spoken, typed=self._typed, fixed=fixed)

    def _load(self) -> None:
        language = self._language
        recognisers = load_recognisers(language.code)
        for problem in recognisers.problems:
            self._show(problem.told_in(language))
        if not recognisers:
            self._show(language.say("demo.no_models"))
        if voiceless := synthesiser.problem(language.code):
            self._lose_voice(voiceless)
        elif recognisers:
            self._listener = Listener(recognisers, self._events.put)
            self._show(language.say("demo.listening", names=language.join(recognisers.names)))

    def _converse(self, conversation: Conversation[View]) -> None:
        conversation.subscribe(self._narrate)
        conversation.begin()
        while not self._players.is_over:
            for remark in self._players.reply():
                self._make(remark, conversation)

    def _narrate(self, update: Update) -> None:
        for line in update.lines:
            self._players.read(line.text)
            # The last question is for a table that could play on.
            if line.aloud and not self._players.is_over:
                self._show(self._language.say("demo.moderator", text=line.text))
                if self._sound and (clip := self._render(line.text)):
                    self._play(clip)
            elif not line.aloud:
                self._show(self._language.say("demo.caption", text=line.text))

    def _make(self, remark: Remark, conversation: Conversation[View]) -> None:
        """A player who is misheard again and again goes to the keyboard."""
        listener = self._listener if remark.take < _SPOKEN_TAKES else None
        clip = self._voice(remark) if listener or self._sound else None
        is_typed = not (listener and clip) and remark.kind != "talk"
        name = self._players.plot.players[remark.seat]
        key = "demo.types" if is_typed else "demo.says"
        self._show(self._language.say(key, name=name, text=remark.text))
        if clip:
            self._play(clip)
        if is_typed:
            self._typed += 1
            conversation.type(remark.text)
        elif listener and clip:
            self._spoken += 1
            listener.attend(conversation.attention)
            for part in (silence(_BREATH_SECONDS, RATE), clip.at(RATE)):
                listener.feed(part.samples)
            self._fall_silent(listener)
            while not self._events.empty():
                conversation.hear(self._events.get())

    @staticmethod
    def _fall_silent(listener: Listener) -> None:
        # The listener judges at the first pause. Time then stands still until it has.
        listener.feed(silence(_BREATH_SECONDS, RATE).samples)
        listener.catch_up()
        listener.drain()

    def _voice(self, remark: Remark) -> Clip | None:
        pitch = _PITCHES[remark.seat % len(_PITCHES)]
        clip = self._render(remark.text, _SPEEDS[remark.take % len(_SPEEDS)] / pitch)
        return clip and Clip(0.6 * clip.samples, round(clip.rate * pitch))

    def _render(self, text: str, speed: float = 1.0) -> Clip | None:
        try:
            return voices.render(text, self._language.code, speed) if self._has_voice else None
        except Problem as problem:
            self._lose_voice(problem)
            return None

    def _lose_voice(self, problem: Problem) -> None:
        self._has_voice = False
        self._show(problem.told_in(self._language))
        self._show(self._language.say("demo.no_voice"))

    def _play(self, clip: Clip) -> None:
        if self._sound:
            self._sound(clip)
            self._sound(silence(_BREATH_SECONDS, clip.rate))
