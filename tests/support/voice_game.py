"""Cluesome by voice alone: the real command, a virtual sound card with echo, and no key pressed.

The players know only what the captions say. They speak when the room speaker has fallen silent,
and speak again when nothing comes of it, so a slow machine makes a game longer and no different.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from moderator.demo.players import Players, Remark
from moderator.speech.voices.clip import Samples
from tests.support import voices
from tests.support.sound_card import Recording, VirtualSoundCard, wait_until
from tests.support.terminal import Terminal

# Longer than the pause between two sentences.
_REACTION_SECONDS = 0.4
_UNHEARD_SECONDS = 5.0
_MOST_TAKES = 12
_SPEEDS = (1.0, 0.9, 0.8)
_PEOPLE = ("john", "ljspeech")

Voice = Callable[[Remark], Samples]


def synthetic(remark: Remark) -> Samples:
    """Whoever is not understood tries another voice, and speaks more slowly."""
    voice = _PEOPLE[remark.take // 2 % len(_PEOPLE)]
    return voices.speak(remark.text, voice, _SPEEDS[remark.take % len(_SPEEDS)])


@dataclass(frozen=True)
class Exchange:
    question: str
    remark: Remark
    # When it was handed to the sound card.
    at: float


@dataclass
class Evening:
    """Times are by time.monotonic()."""

    players: Players
    started_at: float
    # Each 10 ms that was not silent. The microphone's include the speaker's echo.
    speaker_loud_at: list[float]
    microphone_loud_at: list[float]
    transcript: list[str] = field(default_factory=list)
    exchanges: list[Exchange] = field(default_factory=list)


def play_by_voice(players: Players, voice: Voice = synthetic, turns: int | None = None) -> Evening:
    """With the models and the settings in MODERATOR_HOME. `turns` leaves the game early.

    The transcript goes to standard error as it happens.
    """
    for person in _PEOPLE:
        voices.speak("moderator, stop", person)
    names = ", ".join(players.plot.players)
    command = "play", "cluesome", "--players", names, "--cards", "1", "--timer", "0"
    with VirtualSoundCard() as card:
        card.echo()
        with card.record("room") as room, card.record("microphone") as microphone:
            evening = Evening(players, time.monotonic(), room.loud_at, microphone.loud_at)
            with Terminal(*command, env=card.env) as terminal:
                _Table(evening, voice, card, room, terminal).play(turns)
                assert terminal.leave() == 0
            return evening


class _Table:
    def __init__(
        self,
        evening: Evening,
        voice: Voice,
        card: VirtualSoundCard,
        room: Recording,
        terminal: Terminal,
    ) -> None:
        self._evening, self._players, self._voice = evening, evening.players, voice
        self._card, self._room, self._terminal = card, room, terminal
        self._asked_at = self._spoke_at = evening.started_at

    def play(self, turns: int | None) -> None:
        self._cut_the_rules_short()
        while True:
            wait_until(self._is_our_turn, 120)
            if self._players.is_over or self._players.cluer == turns:
                return
            question = self._players.question.name
            for remark in self._players.reply():
                assert remark.take < _MOST_TAKES, "never understood"
                self._say(question, remark)

    def _cut_the_rules_short(self) -> None:
        wait_until(lambda: len(self._room.loud_at) > 200)
        self._read()
        for take in range(_MOST_TAKES):
            self._say("rules", Remark(0, "moderator, stop", "command", take))
            self._room.run_on(2)
            if self._room.is_quiet_for(_REACTION_SECONDS):
                return

    def _is_our_turn(self) -> bool:
        self._read()
        players, last_heard_at = self._players, self._room.loud_at[-1]
        if players.is_over:
            return True
        if players.is_asked and last_heard_at > self._asked_at:
            return self._room.is_quiet_for(_REACTION_SECONDS)
        idle_since = max(self._asked_at, self._spoke_at, last_heard_at)
        return time.monotonic() - idle_since > _UNHEARD_SECONDS

    def _read(self) -> None:
        assert self._terminal.process.poll() is None, self._terminal.output
        for caption in self._terminal.new_lines():
            was_asked = self._players.is_asked
            self._players.read(caption)
            if self._players.is_asked and not was_asked:
                self._asked_at = time.monotonic()
            self._note(caption)

    def _say(self, question: str, remark: Remark) -> None:
        samples = self._voice(remark)
        self._note(f"    {self._players.plot.players[remark.seat]} says: {remark.text}")
        self._evening.exchanges.append(Exchange(question, remark, time.monotonic()))
        self._card.play(samples)
        self._spoke_at = time.monotonic()

    def _note(self, line: str) -> None:
        self._evening.transcript.append(line)
        print(f"{time.monotonic() - self._evening.started_at:5.1f} {line}", file=sys.stderr)
