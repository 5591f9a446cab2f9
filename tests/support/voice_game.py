"""Cluesome by voice alone: the real command, a virtual sound card with echo, and no key pressed.

The players know only what the captions say. They speak when the room speaker has fallen silent,
and speak again when nothing comes of it, so a slow machine makes a game longer and no different.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from moderator.demo.players import Players, Remark
from moderator.demo.plot import Plot
from moderator.language import language
from moderator.speech.voices.clip import Samples
from tests.support import voices
from tests.support.sound_card import Recording, VirtualSoundCard, wait_until
from tests.support.terminal import Terminal

# Longer than the pause between two sentences.
REACTION_SECONDS = 0.4
_UNHEARD_SECONDS = 6.0
_MOST_TAKES = 12
_SPEEDS = (1.0, 0.9, 0.8)

Voice = Callable[[Remark], Samples]


def synthetic(remark: Remark) -> Samples:
    """Whoever is not understood tries another voice, and speaks more slowly."""
    voice = voices.PEOPLE[(remark.seat + remark.take) % len(voices.PEOPLE)]
    return voices.speak(remark.text, voice, _SPEEDS[remark.take % len(_SPEEDS)])


@dataclass
class Exchange:
    """One remark and what came of it. Times are by time.monotonic()."""

    question: str
    remark: Remark
    began_at: float
    ended_at: float
    # When the moderator's next sound began.
    answered_at: float | None = None


@dataclass
class Evening:
    players: Players
    log: list[str] = field(default_factory=list)
    exchanges: list[Exchange] = field(default_factory=list)

    def __str__(self) -> str:
        return "\n".join(self.log)


def play_by_voice(plot: Plot, voice: Voice = synthetic) -> Evening:
    """In MODERATOR_HOME, with the models and the settings that it holds."""
    names = ", ".join(plot.players)
    command = "play", "cluesome", "--players", names, "--cards", "1", "--timer", "0"
    with VirtualSoundCard() as card:
        card.echo()
        with card.record("room") as room, Terminal(*command, env=card.env) as terminal:
            table = _Table(Players(plot, language()), voice, card, room, terminal)
            table.play()
            assert terminal.leave() == 0, table.evening
            return table.evening


class _Table:
    def __init__(
        self,
        players: Players,
        voice: Voice,
        card: VirtualSoundCard,
        room: Recording,
        terminal: Terminal,
    ) -> None:
        self.evening = Evening(players)
        self._players, self._voice = players, voice
        self._card, self._room, self._terminal = card, room, terminal
        self._started_at = self._asked_at = self._spoke_at = time.monotonic()

    def play(self) -> None:
        self._cut_the_rules_short()
        while True:
            wait_until(self._is_our_turn, 120)
            if self._players.is_over:
                return
            question = self._players.question.name
            for remark in self._players.reply():
                assert remark.take < _MOST_TAKES, self.evening
                self._say(question, remark)

    def _cut_the_rules_short(self) -> None:
        wait_until(lambda: self._room.loud_at)
        for take in range(_MOST_TAKES):
            self._say("rules", Remark(0, "moderator, stop", "command", take))
            self._room.run_on(1.5)
            if self._room.is_quiet_for(REACTION_SECONDS):
                return

    def _is_our_turn(self) -> bool:
        self._read()
        now, loud_at = time.monotonic(), self._room.loud_at
        if self._players.is_over:
            return True
        if self._players.is_asked and loud_at[-1] > self._asked_at:
            return self._room.is_quiet_for(REACTION_SECONDS)
        return now - max(self._asked_at, self._spoke_at, loud_at[-1]) > _UNHEARD_SECONDS

    def _read(self) -> None:
        assert self._terminal.process.poll() is None, self._terminal.output
        for caption in self._terminal.new_lines():
            was_asked = self._players.is_asked
            self._players.read(caption)
            if self._players.is_asked and not was_asked:
                self._asked_at = time.monotonic()
            self._note(caption)
        last = self.evening.exchanges[-1]
        if last.answered_at is None and self._room.loud_at[-1] > last.ended_at:
            last.answered_at = next(at for at in self._room.loud_at if at > last.ended_at)

    def _say(self, question: str, remark: Remark) -> None:
        samples = self._voice(remark)
        self._note(f"    {self._players.plot.players[remark.seat]} says: {remark.text}")
        began_at = time.monotonic()
        self._card.play(samples)
        self._spoke_at = time.monotonic()
        self.evening.exchanges.append(Exchange(question, remark, began_at, self._spoke_at))

    def _note(self, line: str) -> None:
        self.evening.log.append(f"{time.monotonic() - self._started_at:5.1f} {line}")
