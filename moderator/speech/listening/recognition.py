"""One source's use of the recognisers. It carries on when one fails, and keeps events in order."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from moderator.problem import Problem
from moderator.speech.events import Event, Heard, Notice, Transcript
from moderator.speech.listening.decision import NOTHING, Decider
from moderator.speech.listening.evidence import AnswerBefore, Decision, Evidence
from moderator.speech.listening.first_pass import FirstPass
from moderator.speech.listening.utterance import Utterance
from moderator.speech.recognisers.fair_queue import FairQueue
from moderator.speech.recognisers.interface import Hypothesis, Request
from moderator.speech.recognisers.loading import Recognisers

_Result = TypeVar("_Result")


class _Failure(Exception):
    """A recogniser has failed, and has been put aside."""


class Recognition:
    def __init__(
        self, recognisers: Recognisers, emit: Callable[[Event], None], queue: FairQueue | None
    ) -> None:
        # Those that have not failed.
        self.working = recognisers
        self._emit, self._queue = emit, queue
        self._first = FirstPass(recognisers)
        # Answers that have been announced, with their tickets.
        self.waiting: deque[tuple[int, Future[Decision]]] = deque()
        self.has_failed = False
        self._untold: deque[Problem] = deque()

    def follow(self, said: Utterance) -> str:
        """The answer so far."""
        with suppress(_Failure), self._watching(self.working.quick):
            return self._first.follow(said)
        return ""

    def first_pass(self, said: Utterance, earlier: AnswerBefore | None) -> Evidence:
        with suppress(_Failure), self._watching(self.working.quick):
            return Evidence(*self._first.finish(said), earlier)
        return Evidence(*self._first.finish(said), earlier)

    def decode(self, evidence: Evidence) -> Future[Decision]:
        """An answer's final words."""
        return self._submit(lambda: self.decide(evidence, to_the_end=True))

    def send_decoded(self, wait: bool = False) -> None:
        while self.waiting and (wait or self.waiting[0][1].done()):
            ticket, decoding = self.waiting.popleft()
            decision = decoding.result()
            is_answer = decision.kind == "answer"
            self._emit(Heard(ticket, decision.transcripts[0] if is_answer else Transcript("")))
        while self._untold:
            self._emit(Notice(self._untold.popleft()))

    def decide(self, evidence: Evidence, to_the_end: bool = False) -> Decision:
        """What the speech is. It waits its turn in the queue only for a second pass."""

        def second_pass(said: Utterance, request: Request) -> list[Hypothesis]:
            if request not in said.passes:
                # To the end, this is a job in the queue already.
                ask = partial(self._transcribe, said, request)
                said.passes[request] = ask() if to_the_end else self._submit(ask).result()
            return said.passes[request]

        while self.working:
            with suppress(_Failure):
                return Decider(self.working, second_pass).decide(evidence, to_the_end)
        return NOTHING

    def _transcribe(self, said: Utterance, request: Request) -> list[Hypothesis]:
        recogniser = self.working.careful or self.working.quick
        with self._watching(recogniser):
            return recogniser.transcribe(said.sound, request) if recogniser else []

    def _submit(self, work: Callable[[], _Result]) -> Future[_Result]:
        if self._queue:
            return self._queue.submit(self, work)
        done: Future[_Result] = Future()
        done.set_result(work())
        return done

    @contextmanager
    def _watching(self, recogniser: object) -> Iterator[None]:
        try:
            yield
        # The libraries raise plain Exception. Its text is dropped: it may hold what was said.
        except Exception:
            if recogniser is None:
                raise
            if recogniser is self.working.careful:
                self.working = replace(self.working, careful=None)
            else:
                self.working = replace(self.working, quick=None)
            self._first = FirstPass(self.working)
            key = "hearing.one_failed" if self.working else "hearing.last_failed"
            self._untold.append(Problem(key, engine=type(recogniser).__name__))
            self.has_failed = True
            raise _Failure from None
