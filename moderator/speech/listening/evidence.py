"""What is known about an utterance, and what is decided about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from moderator.language import Language
from moderator.speech.events import Transcript
from moderator.speech.listening.utterance import Utterance
from moderator.speech.recognisers.interface import Hypothesis, Request
from moderator.speech.tuning import Tuning

Purpose = Literal["answer", "command", "command with hints", "joined answer"]


@dataclass(frozen=True)
class HeardPart:
    """Some of an utterance, and the quick recogniser's hypotheses. None if there is none."""

    said: Utterance
    quick: list[Hypothesis] | None


@dataclass(frozen=True)
class SecondPass:
    """A question for the careful recogniser."""

    purpose: Purpose
    said: Utterance
    request: Request


@dataclass(frozen=True)
class AnswerBefore:
    """Going round: the answer before, which this speech may belong to."""

    text: str
    pause_seconds: float
    # That answer and this speech, without the pause.
    spliced: Utterance


@dataclass(frozen=True)
class Evidence:
    language: Language
    tuning: Tuning
    # The part that may answer the open question, and the part that may hold a wake word.
    answer: HeardPart | None
    command: HeardPart | None
    # False when the quick recogniser must make the second passes too.
    has_careful: bool
    earlier: AnswerBefore | None = None
    passes: Mapping[Purpose, list[Hypothesis]] = field(default_factory=dict)

    def plus(self, purpose: Purpose, heard: list[Hypothesis]) -> "Evidence":
        return replace(self, passes={**self.passes, purpose: heard})


@dataclass(frozen=True)
class Decision:
    kind: Literal["undecided", "nothing", "answer", "command", "continuation"]
    # The silence after which it stands. If the speaker goes on before that, it is made anew.
    wait_seconds: float = 0.0
    # An answer that is so plainly complete that the next player may be called at once.
    is_plain: bool = False
    # One for an answer, and one for each command.
    transcripts: tuple[Transcript, ...] = ()
    # What must be heard before it is decided, or before an answer has its transcript.
    needs: SecondPass | None = None
