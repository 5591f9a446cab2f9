"""What is known about an utterance, and what is decided about it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from moderator.speech.events import Transcript
from moderator.speech.listening.utterance import Utterance
from moderator.speech.recognisers.interface import Hypothesis, Request

# Asks the careful recogniser or, failing that, the quick one. It blocks.
SecondPass = Callable[[Utterance, Request], list[Hypothesis]]


@dataclass(frozen=True)
class HeardPart:
    """Some of an utterance, and the quick recogniser's hypotheses, if there is one."""

    said: Utterance
    quick: list[Hypothesis]


@dataclass(frozen=True)
class AnswerBefore:
    """Going round: the answer before, which this speech may belong to."""

    text: str
    pause_seconds: float
    # That answer and this speech, without the pause.
    spliced: Utterance


@dataclass(frozen=True)
class Evidence:
    # The part that may answer the open question, and the part that may hold a wake word.
    answer: HeardPart | None
    command: HeardPart | None
    earlier: AnswerBefore | None = None


@dataclass(frozen=True)
class Decision:
    kind: Literal["nothing", "answer", "command", "continuation"]
    # The silence after which it stands. If the speaker goes on before that, it is made anew.
    wait_seconds: float = 0.0
    # One for each command, or one for an answer: at first, perhaps only the quick recogniser's.
    transcripts: tuple[Transcript, ...] = ()
    # An answer that is so plainly complete that the next player may be called at once.
    is_plain: bool = False

    @property
    def text(self) -> str:
        return self.transcripts[0].text if self.transcripts else ""
