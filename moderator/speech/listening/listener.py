"""Turns the microphone's samples into events. A state machine on audio time."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from moderator.speech.audio.sampling import FRAME, FRAME_SECONDS, Samples, decibels
from moderator.speech.events import (
    Answered,
    Commanded,
    Event,
    Heard,
    Hearing,
    ListenRequest,
    Notice,
    Transcript,
)
from moderator.speech.listening.judges import Judges
from moderator.speech.listening.utterance import Frame, Utterance
from moderator.speech.listening.verdict import SPELLING_SECONDS, UNFINISHED_SECONDS, Doubt, Verdict
from moderator.speech.listening.voice import VoiceDetector
from moderator.speech.recognisers.loading import Recognisers
from moderator.speech.recognisers.memory import release_memory

_LEAD_FRAMES = 10
# An utterance is judged whenever the speaker pauses for this long.
_PAUSE_FRAMES = 7
_FOLLOW_FRAMES = 6
# An answer can still be taken up again for this long, unless the game has moved on.
_RESUME_SECONDS = 1.0
# Talk with no pause is cut here, and its end is heard again with what follows.
_LONGEST_TALK_SECONDS, _OVERLAP_SECONDS = 8.0, 2.5
LONGEST_ANSWER_SECONDS = 25.0
# Longer than a wake word and an opener, so not worth waiting on.
_CHATTER_SECONDS = 2.0
# A computer that cannot keep up with the chatter skips some of it.
_MOST_WAITING = 3

_Result = TypeVar("_Result")


@dataclass
class _Turn:
    """The utterance under way."""

    said: Utterance
    silent_frames: int = 0
    # Whether Vosk has heard a wake word in it.
    called: bool = False
    verdict: Future[Verdict] | None = None
    # Set once `Answered` has gone out.
    transcript: Future[Transcript] | None = None
    transcribed: Verdict | None = None
    partial: str | None = None

    @property
    def silent_seconds(self) -> float:
        return self.silent_frames * FRAME_SECONDS


class Listener:
    """`attend` is for any thread, and the rest for one. Events come from that one or a worker."""

    def __init__(
        self, recognisers: Recognisers, emit: Callable[[Event], None], family: bool = True
    ) -> None:
        self._emit = emit
        self._judges = Judges(recognisers, lambda problem: emit(Notice(problem)), family)
        self._voice = VoiceDetector()
        self._attention = ListenRequest(recognisers.language)
        self._worker = ThreadPoolExecutor(1, "whisper")
        self._jobs: list[Future[Any]] = []
        self._left_over: Samples = np.zeros(0, np.float32)
        self._lead: deque[Frame] = deque(maxlen=_LEAD_FRAMES)
        self._turn: _Turn | None = None
        self._closed = False

    def attend(self, attention: ListenRequest) -> None:
        self._attention = attention

    def feed(self, samples: Samples, narrating: bool = False) -> None:
        if self._closed:
            return
        samples = np.clip(np.nan_to_num(samples), -4, 4)
        samples = np.concatenate([self._left_over, samples], dtype=np.float32)
        whole = len(samples) - len(samples) % FRAME
        self._left_over = samples[whole:]
        for block in samples[:whole].reshape(-1, FRAME):
            level_db = decibels(block)
            voiced = self._voice.hears(block, level_db)
            lately_db = self._voice.lately_db
            self._step(Frame(block.copy(), level_db, lately_db, voiced, narrating, self._attention))

    def catch_up(self) -> None:
        """Wait for Whisper. For a recording, which can be fed faster than it is decoded."""
        while self._jobs:
            if not (job := self._jobs.pop(0)).cancelled():
                job.result()

    def drain(self) -> None:
        """End any utterance as silence would, and wait for its events."""
        while self._turn and not self._closed:
            self.feed(np.zeros(FRAME, np.float32))
        self.catch_up()

    def restart(self) -> None:
        """Drain, and forget the room: what comes next is another recording."""
        self.drain()
        self._voice.forget_room()
        self._lead.clear()
        self._left_over = self._left_over[:0]

    def close(self) -> None:
        if self._turn and self._turn.transcript:
            self._end(self._turn)
        self._closed = True
        self._worker.shutdown()

    def _step(self, frame: Frame) -> None:
        turn = self._turn
        if turn is None:
            self._judges.prepare(frame.attention)
            if not frame.voiced:
                self._lead.append(frame)
                return
            turn = self._turn = _Turn(Utterance(tuple(self._lead)))
            self._lead.clear()
        if frame.is_wanted and turn.said.asked_at is None and turn.said.voiced_seconds:
            self._voice.forget_speaker()
        turn.said = turn.said.plus(frame)
        turn.silent_frames = 0 if frame.voiced else turn.silent_frames + 1
        if frame.voiced and turn.verdict:
            turn.verdict.cancel()
            turn.verdict = None
        if turn.verdict:
            self._weigh_silence(turn, turn.verdict, frame)
        elif self._is_too_long(turn):
            self._cut(turn)
        elif turn.silent_frames == _PAUSE_FRAMES:
            turn.verdict = self._judge(turn)
            self._weigh_silence(turn, turn.verdict, frame)
        elif len(turn.said.frames) % _FOLLOW_FRAMES == 0:
            self._follow(turn)

    def _follow(self, turn: _Turn) -> None:
        text = self._judges.follow(turn.said)
        question = turn.said.question
        expected = question is not None and question.expects != "nothing"
        if question and expected and text != turn.partial and not turn.transcript:
            turn.partial = text
            self._emit(Hearing(question.ticket, text))

    def _judge(self, turn: _Turn) -> Future[Verdict]:
        found = self._judges.first_opinion(turn.said)
        if isinstance(found, Doubt):
            turn.called = bool(found.called)
            if turn.said.question or sum(not job.done() for job in self._jobs) < _MOST_WAITING:
                doubt = found
                return self._submit(lambda: self._judges.second_opinion(doubt))
            found = found.fallback
        ready: Future[Verdict] = Future()
        ready.set_result(found)
        return ready

    def _weigh_silence(self, turn: _Turn, pending: Future[Verdict], frame: Frame) -> None:
        question = turn.said.question
        if not pending.done():
            if turn.silent_seconds >= _patience_seconds(turn):
                self._end(turn)
            return
        verdict = pending.result()
        if turn.silent_seconds < verdict.wait_seconds:
            return
        if verdict.answer is None or question is None:
            self._end(turn)
            return
        if turn.transcribed is not verdict:
            if turn.transcript is None:
                self._emit(Answered(question.ticket))
            turn.transcript, turn.transcribed = self._submit(verdict.answer), verdict
        moved_on = frame.narrating or frame.attention.ticket != question.ticket
        if moved_on or turn.silent_seconds >= _RESUME_SECONDS:
            self._end(turn)

    def _is_too_long(self, turn: _Turn) -> bool:
        question = turn.said.question
        answering = question is not None and question.expects != "nothing"
        return turn.said.seconds >= (LONGEST_ANSWER_SECONDS if answering else _LONGEST_TALK_SECONDS)

    def _cut(self, turn: _Turn) -> None:
        turn.verdict = verdict = self._judge(turn)
        self._end(turn)
        if verdict.done() and not (verdict.result().orders or verdict.result().answer):
            self._turn = _Turn(turn.said.between(turn.said.seconds - _OVERLAP_SECONDS))

    def _end(self, turn: _Turn) -> None:
        self._turn = None
        self._judges.forget()
        self._voice.forget_speaker()
        silence = turn.said.frames[len(turn.said.frames) - turn.silent_frames :]
        self._lead.extend(silence)
        verdict = turn.verdict.result() if turn.verdict and turn.verdict.done() else None
        is_slow = verdict is None or verdict.answer or any(order.rest for order in verdict.orders)
        if is_slow or turn.transcript:
            self._submit(lambda: self._report(turn))
            self._submit(release_memory)
        else:
            self._report(turn)

    def _report(self, turn: _Turn) -> None:
        verdict = turn.verdict.result() if turn.verdict else Verdict()
        question = turn.said.question
        if question and verdict.answer and turn.transcribed is not verdict:
            if turn.transcript is None:
                self._emit(Answered(question.ticket))
            self._emit(Heard(question.ticket, verdict.answer()))
        elif question and turn.transcript:
            self._emit(Heard(question.ticket, turn.transcript.result()))
        for order in verdict.orders:
            self._emit(Commanded(order.ticket, order.phrase, order.rest() if order.rest else None))

    def _submit(self, job: Callable[[], _Result]) -> Future[_Result]:
        future = self._worker.submit(job)
        self._jobs = [*(each for each in self._jobs if not each.done()), future]
        return future


def _patience_seconds(turn: _Turn) -> float:
    """How long to hold an utterance open while Whisper has yet to say what it is."""
    said = turn.said
    if said.question and said.question.expects != "nothing":
        return SPELLING_SECONDS if said.question.expects == "spelling" else UNFINISHED_SECONDS
    is_short = said.from_its_loudest_voice().voiced_seconds < _CHATTER_SECONDS
    return UNFINISHED_SECONDS if turn.called or is_short else 0.0
