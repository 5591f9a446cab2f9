"""Gathers the evidence that the decision asks for, and carries on when a recogniser fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from moderator.language import language_named
from moderator.speech.listening.decision import decide
from moderator.speech.listening.evidence import AnswerBefore, Decision, Evidence
from moderator.speech.listening.first_pass import FirstPass, without_first_pass
from moderator.speech.listening.utterance import Utterance
from moderator.speech.recognisers.loading import Recognisers


class Recognition:
    """`second_passes` is slow, and for any thread. The rest is for the source's own."""

    def __init__(self, recognisers: Recognisers) -> None:
        self._recognisers = recognisers
        self._language, self._tuning = language_named(recognisers.language), recognisers.tuning
        # The engines that have failed, in order. They are not asked again.
        self.failed: list[str] = []
        self._first: FirstPass | None = None
        if recognisers.quick:
            with self._watching(recognisers.quick):
                self._first = FirstPass(recognisers.quick, self._language, self._tuning)

    @property
    def is_deaf(self) -> bool:
        return not (self._works(self._recognisers.quick) or self._works(self._recognisers.careful))

    def follow(self, said: Utterance) -> str:
        """The answer so far."""
        if self._first and self._works(self._recognisers.quick):
            with self._watching(self._recognisers.quick):
                return self._first.follow(said)
        return ""

    def so_far(self, evidence: Evidence) -> str:
        heard = evidence.passes.get("answer") or (evidence.answer and evidence.answer.quick)
        return heard[0].text if heard else ""

    def first_pass(self, said: Utterance, earlier: AnswerBefore | None) -> Evidence:
        parts = None
        if self._first and self._works(self._recognisers.quick):
            with self._watching(self._recognisers.quick):
                parts = self._first.finish(said)
        answer, command = parts or without_first_pass(said, self._tuning)
        has_careful = self._works(self._recognisers.careful)
        return Evidence(self._language, self._tuning, answer, command, has_careful, earlier)

    def second_passes(self, evidence: Evidence, to_the_end: bool) -> tuple[Evidence, Decision]:
        """Until it is decided what the speech is or, `to_the_end`, until it has its words too."""
        while True:
            decision = decide(evidence)
            needs = decision.needs
            if needs is None or not (to_the_end or decision.kind == "undecided"):
                return evidence, self._with_sound(evidence, decision)
            recogniser = (
                self._recognisers.careful if evidence.has_careful else self._recognisers.quick
            )
            if recogniser and self._works(recogniser):
                with self._watching(recogniser):
                    heard = recogniser.transcribe(needs.said.sound, needs.request)
                    evidence = evidence.plus(needs.purpose, heard)
            elif evidence.has_careful and self._works(self._recognisers.quick):
                evidence = replace(evidence, has_careful=False)
            else:
                return evidence, Decision("nothing")

    def _with_sound(self, evidence: Evidence, decision: Decision) -> Decision:
        if decision.kind != "answer" or not (evidence.answer and evidence.has_careful):
            return decision
        sound = self._recognisers.keep(evidence.answer.said.sound)
        return replace(
            decision, transcripts=tuple(replace(each, sound=sound) for each in decision.transcripts)
        )

    def _works(self, recogniser: object) -> bool:
        return recogniser is not None and type(recogniser).__name__ not in self.failed

    @contextmanager
    def _watching(self, recogniser: object) -> Iterator[None]:
        try:
            yield
        # The libraries raise plain Exception. Its text is dropped: it may hold what was said.
        except Exception:
            self.failed.append(type(recogniser).__name__)
