"""Sends a listener's events in the order in which things were said, and runs its slow work."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

from moderator.problem import Problem
from moderator.speech.events import Addressed, Event, Heard, Notice, Transcript
from moderator.speech.listening.evidence import Decision, Evidence
from moderator.speech.listening.recognition import Recognition
from moderator.speech.recognisers.fair_queue import FairQueue

Decoding = Future[tuple[Evidence, Decision]]


class Reporter:
    def __init__(
        self, recognition: Recognition, emit: Callable[[Event], None], queue: FairQueue | None
    ) -> None:
        self._recognition, self._emit, self._queue = recognition, emit, queue
        # Answers that have been announced, with their tickets.
        self.waiting: deque[tuple[int, Decoding]] = deque()
        self._failures_told = 0

    def decode(self, evidence: Evidence, to_the_end: bool = True) -> Decoding:
        if self._queue:
            return self._queue.submit(
                self, lambda: self._recognition.second_passes(evidence, to_the_end)
            )
        done: Decoding = Future()
        done.set_result(self._recognition.second_passes(evidence, to_the_end))
        return done

    def send_command(self, ticket: int, transcript: Transcript) -> None:
        # "Undo" is about the guess before it, which must arrive first.
        self.send_decoded(wait=True)
        self._emit(Addressed(ticket, transcript))

    def send_decoded(self, wait: bool = False) -> None:
        while self.waiting and (wait or self.waiting[0][1].done()):
            ticket, decoding = self.waiting.popleft()
            _, decision = decoding.result()
            is_answer = decision.kind == "answer"
            self._emit(Heard(ticket, decision.transcripts[0] if is_answer else Transcript("")))
        for engine in self._recognition.failed[self._failures_told :]:
            self._failures_told += 1
            key = "hearing.last_failed" if self._recognition.is_deaf else "hearing.one_failed"
            self._emit(Notice(Problem(key, engine=engine)))
