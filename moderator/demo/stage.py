"""Plays a plot with no sound device: each remark is rendered, and fed to the real listener."""

from collections.abc import Callable

from moderator.demo.players import Players, Remark
from moderator.demo.plot import Plot
from moderator.demo.situation import Situation, scratch_table
from moderator.dialogue.engine.conversation import Conversation
from moderator.dialogue.engine.step import Update
from moderator.dialogue.setup.starting import converse
from moderator.games.cluesome.view import View
from moderator.language import Language
from moderator.problem import Problem
from moderator.settings import Settings
from moderator.speech.audio.sampling import RATE
from moderator.speech.listening.recordings import RecordingListener
from moderator.speech.recognisers.loading import load_recognisers
from moderator.speech.voices.clip import Clip, silence
from moderator.speech.voices.synthesiser import synthesiser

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
        voice: Callable[[Remark], Clip] | None = None,
        read_back: bool = False,
    ) -> None:
        self._plot, self._language, self._read_back = plot, language, read_back
        self._show, self._sound, self._voice = show, sound, voice or self._own_voice
        self._listener: RecordingListener | None = None
        self._has_voice = True
        # Of the players' remarks.
        self.spoken = self.typed = self.repeated = self.fixes = 0

    def play(self) -> View:
        code = self._language.code
        with scratch_table(self._plot.players, code, self._read_back) as table:
            self._load()
            self._converse(converse(table, Settings(code)))
            return table.view()

    def tally(self) -> str:
        key = "demo.tally" if self.spoken else "demo.tally_typed"
        return self._language.say(key, spoken=self.spoken, typed=self.typed, fixed=self.fixes)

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
            self._listener = RecordingListener(recognisers)
            self._show(language.say("demo.listening", names=language.join(recognisers.names)))

    def _converse(self, conversation: Conversation[View]) -> None:
        # What is typed is taken to the letter, so typists put no words round a guess.
        players = Players(self._plot, self._language, plain=self._listener is None)
        conversation.subscribe(lambda update: self._narrate(update, conversation))
        conversation.begin()
        while (now := Situation.of(conversation)).awaits != "over":
            for remark in players.reply(now):
                self._make(remark, conversation)
        self.fixes = players.fixes

    def _narrate(self, update: Update, conversation: Conversation[View]) -> None:
        # The last question is for a table that could play on.
        lines = update.lines[:-1] if conversation.step.kind == "over" else update.lines
        for line in lines:
            key = "demo.moderator" if line.aloud else "demo.caption"
            self._show(self._language.say(key, text=line.text))
            if line.aloud and self._sound and (clip := self._render(line.text)):
                self._play(clip)

    def _make(self, remark: Remark, conversation: Conversation[View]) -> None:
        """A player who is misheard again and again goes to the keyboard."""
        listener = self._listener if remark.take < _SPOKEN_TAKES else None
        clip = self._voice(remark) if listener or self._sound else None
        is_typed = not (listener and clip) and remark.kind != "talk"
        name = self._plot.players[remark.seat]
        key = "demo.types" if is_typed else "demo.says"
        self._show(self._language.say(key, name=name, text=remark.text))
        if clip:
            self._play(clip)
        self.repeated += bool(remark.take)
        if is_typed:
            self.typed += 1
            conversation.type(remark.text)
        elif listener and clip:
            self.spoken += 1
            sound = (silence(_BREATH_SECONDS, RATE).samples, clip.at(RATE).samples)
            listener.play(sound, lambda: conversation.request, conversation.hear)

    def _own_voice(self, remark: Remark) -> Clip | None:
        pitch = _PITCHES[remark.seat % len(_PITCHES)]
        clip = self._render(remark.text, _SPEEDS[remark.take % len(_SPEEDS)] / pitch)
        return clip and Clip(0.6 * clip.samples, round(clip.rate * pitch))

    def _render(self, text: str, speed: float = 1.0) -> Clip | None:
        try:
            return synthesiser.render(text, self._language.code, speed) if self._has_voice else None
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
