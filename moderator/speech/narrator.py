"""Speaks public lines in the room, in order, and renders them ahead when it can."""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from moderator.language import language_named
from moderator.problem import Problem
from moderator.speech.audio.sources import Speaker
from moderator.speech.events import Event, Finished, Notice
from moderator.speech.voices.clip import Clip, silence
from moderator.speech.voices.synthesiser import synthesiser
from moderator.speech.voices.text import Piece, pieces

_MOST_PREPARED = 200
_POLL_SECONDS = 0.01
# How long a speaker that is stuck, or slow to open, may hold up the game.
_PATIENCE_SECONDS = 5.0


@dataclass(eq=False)
class _QueuedPiece:
    piece: Piece
    language: str
    speed: float
    clip: Clip | None


class Narrator:
    def __init__(self, speaker: Speaker, emit: Callable[[Event], None]) -> None:
        self.speaking = False
        # By language: why its last piece could not be rendered.
        self.faults: dict[str, Problem] = {}
        self._speaker, self._emit = speaker, emit
        self._changed = threading.Condition()
        self._to_say: deque[_QueuedPiece] = deque()
        self._to_prepare: deque[_QueuedPiece] = deque(maxlen=_MOST_PREPARED)
        self._ends_at = 0.0
        self._in_flow = self._closed = False

    def start(self, opened: threading.Event | None = None) -> None:
        """Nothing is played until the speaker has been `opened`."""
        threading.Thread(target=self._render, name="rendering", daemon=True).start()
        threading.Thread(target=self._narrate, args=[opened], name="narrating", daemon=True).start()

    def say(self, text: str, language: str, speed: float) -> None:
        parts = _parts(text, language, speed)
        with self._changed:
            if language in self.faults:
                # The game doesn't wait for a voice that has failed. It is tried on the side.
                self._to_prepare.extend([part for part in parts if not part.clip][:1])
            elif not self._speaker.is_missing:
                self._to_say.extend(parts)
            self.speaking = True
            self._changed.notify_all()

    def play(self, clip: Clip, language: str) -> None:
        """A sound, in its turn among the lines."""
        with self._changed:
            self._to_say.append(_QueuedPiece(Piece("", language, 0.0), language, 1.0, clip))
            self.speaking = True
            self._changed.notify_all()

    def prepare(self, text: str, language: str, speed: float) -> None:
        parts = [part for part in _parts(text, language, speed) if not part.clip]
        with self._changed:
            if language not in self.faults and not self._speaker.is_missing:
                self._to_prepare.extend(parts)
                self._changed.notify_all()

    def hush(self) -> None:
        with self._changed:
            self._to_say.clear()
            self._speaker.hush()
            self._in_flow, self._ends_at = False, time.monotonic()
            self._changed.notify_all()

    def close(self) -> None:
        self._closed = True
        self.hush()

    def _render(self) -> None:
        while True:
            with self._changed:
                while not self._closed and not (part := self._next_to_render()):
                    self._changed.wait()
                if self._closed or not part:
                    return
            try:
                clip = synthesiser.render_piece(part.piece, part.language, part.speed)
            except Problem as problem:
                self._voice_failed(part.language, problem)
                continue
            with self._changed:
                part.clip = clip
                self.faults.pop(part.language, None)
                self._changed.notify_all()

    def _next_to_render(self) -> _QueuedPiece | None:
        urgent = next((part for part in self._to_say if not part.clip), None)
        return urgent or (self._to_prepare.popleft() if self._to_prepare else None)

    def _voice_failed(self, language: str, problem: Problem) -> None:
        if language not in self.faults and not self._closed:
            self._emit(Notice(problem))
        with self._changed:
            self.faults[language] = problem
            for queue in (self._to_say, self._to_prepare):
                for part in [part for part in queue if part.language == language]:
                    queue.remove(part)
            self._changed.notify_all()

    def _narrate(self, opened: threading.Event | None) -> None:
        if opened:
            opened.wait(_PATIENCE_SECONDS)
        while True:
            with self._changed:
                while not self._closed and not self._advance():
                    self._changed.wait(_POLL_SECONDS if self.speaking else None)
                if self._closed:
                    return
                self.speaking = self._in_flow = False
            self._emit(Finished())

    def _advance(self) -> bool:
        """Hands the speaker whatever is ready. True when the last of it has been heard."""
        speaker, now = self._speaker, time.monotonic()
        stuck = speaker.is_playing and now > self._ends_at + _PATIENCE_SECONDS
        if stuck or speaker.is_missing:
            self.hush()
        while self._to_say and (clip := self._to_say[0].clip):
            part = self._to_say.popleft()
            # Time spent waiting for the voice counts towards the pause.
            waited = 0.0 if speaker.is_playing else now - speaker.silent_from
            pause = part.piece.pause_seconds / part.speed - waited if self._in_flow else 0.0
            if pause > 0:
                speaker.play(silence(pause, clip.rate))
            # Hints quote commands, and no echo canceller is perfect.
            speaker.play(clip, deafens=has_wake_word(part.piece.text, part.language))
            begins = max(self._ends_at, now) + max(pause, 0)
            self._in_flow, self._ends_at = True, begins + clip.seconds
        return self.speaking and not self._to_say and not speaker.is_playing


def has_wake_word(text: str, language: str) -> bool:
    wake_words = language_named(language).data("commands.wake_words")
    return any(word in text.lower() for word in wake_words)


def _parts(text: str, language: str, speed: float) -> list[_QueuedPiece]:
    return [
        _QueuedPiece(piece, language, speed, synthesiser.cached(piece, speed))
        for piece in pieces(text, language)
    ]
