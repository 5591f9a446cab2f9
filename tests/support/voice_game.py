"""Cluesome by voice alone: the real command, a virtual sound card with echo, and no key pressed.

The players speak when the room speaker has fallen silent.
"""

import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import msgspec

from moderator.demo.players import Players, Remark
from moderator.demo.situation import Situation
from moderator.speech.audio.sampling import Samples
from tests.support import voices
from tests.support.situations import MARK
from tests.support.sound_card import Recording, VirtualSoundCard, wait_until
from tests.support.terminal import ENTER, Terminal

# Longer than the pause between two sentences.
_REACTION_SECONDS = 0.4
_UNHEARD_SECONDS = 5.0
_LOADING_SECONDS = 5.0
_SPEEDS = (1.0, 0.9, 0.8)

Voice = Callable[[Remark], Samples]


def voice_from(people: Sequence[str]) -> Voice:
    """Each seat has its voice. Whoever is not understood speaks more slowly."""
    return lambda remark: voices.speak(
        remark.text, people[remark.seat % len(people)], _SPEEDS[remark.take % len(_SPEEDS)]
    )


synthetic = voice_from(("john", "ljspeech"))


@dataclass
class Exchange:
    situation: Situation
    remark: Remark
    # When it was handed to the sound card.
    at: float
    # What the moderator said before the next remark.
    reply: str = ""


@dataclass
class PlayedGame:
    """Times are by time.monotonic()."""

    started_at: float
    # Each 10 ms that was not silent. The microphone's include the speaker's echo.
    speaker_loud_at: list[float]
    microphone_loud_at: list[float]
    transcript: list[str] = field(default_factory=list)
    exchanges: list[Exchange] = field(default_factory=list)


def play_by_voice(
    players: Players,
    *flags: str,
    turns: range,
) -> PlayedGame:
    """With the models and the settings in MODERATOR_HOME. It goes to standard error as it happens.

    The turns before `turns` are typed. It ends after them, or when nobody has more to say.
    """
    names = ", ".join(players.plot.players)
    command = "play", "cluesome", "--players", names, "--cards", "1", *flags
    first = "from tests.support.situations import report; report()"
    with VirtualSoundCard() as card:
        card.echo()
        with card.record("room") as room, card.record("microphone") as microphone:
            game = PlayedGame(time.monotonic(), room.loud_at, microphone.loud_at)
            with Terminal(*command, env=card.env, first=first) as terminal:
                table = _Table(game, players, card, room, terminal)
                table.cut_the_rules_short()
                table.play(turns)
                assert terminal.leave() == 0
            return game


@dataclass
class _Table:
    game: PlayedGame
    players: Players
    card: VirtualSoundCard
    room: Recording
    terminal: Terminal
    now: Situation | None = None
    # When the moderator last wrote something to say, and when a player last spoke.
    asked_at: float = 0.0
    spoke_at: float = 0.0

    def cut_the_rules_short(self) -> None:
        """By a key, since the recognisers may still be loading."""
        wait_until(lambda: len(self.room.loud_at) > 400)
        self.terminal.press(ENTER)
        self.room.run_on(_LOADING_SECONDS)

    def play(self, turns: range) -> None:
        self._read()
        while self.now and self.now.cluer < turns.start:
            self._type(self.now)
        self.spoke_at = time.monotonic() - _UNHEARD_SECONDS * (not turns.start)
        while True:
            wait_until(self._is_our_turn, 120)
            now = self.now
            if now is None or now.awaits == "over":
                return
            remarks = self.players.reply(now)
            for remark in remarks:
                assert remark.take < len(_SPEEDS), f"never understood: {remark.text}"
                self._say(now, remark)
            if now.cluer >= turns.stop or not remarks:
                return

    def _type(self, now: Situation) -> None:
        *_, remark = self.players.reply(now)
        self.terminal.type(remark.text)
        wait_until(lambda: self._read() or self.now != now)

    def _is_our_turn(self) -> bool:
        self._read()
        heard_at = self.room.loud_at[-1]
        if self.now and self.now.awaits == "over":
            return True
        if heard_at > self.asked_at > self.spoke_at and self.now and self.now.awaits != "decoding":
            return self.room.is_quiet_for(_REACTION_SECONDS)
        return time.monotonic() - max(self.asked_at, self.spoke_at, heard_at) > _UNHEARD_SECONDS

    def _read(self) -> None:
        assert self.terminal.process.poll() is None, self.terminal.output
        for line in self.terminal.new_lines():
            if not line.startswith(MARK):
                self._note(line)
                continue
            self.now, said = msgspec.json.decode(line[len(MARK) :], type=tuple[Situation, str])
            if said:
                self.asked_at = time.monotonic()
                for exchange in self.game.exchanges[-1:]:
                    exchange.reply += f" {said}"

    def _say(self, now: Situation, remark: Remark) -> None:
        samples = synthetic(remark)
        self._note(f"    {self.players.plot.players[remark.seat]} says: {remark.text}")
        self.game.exchanges.append(Exchange(now, remark, time.monotonic()))
        self.card.play(samples)
        self.spoke_at = time.monotonic()

    def _note(self, line: str) -> None:
        self.game.transcript.append(line)
        print(f"{time.monotonic() - self.game.started_at:5.1f} {line}", file=sys.stderr)
