"""What every recogniser does: it turns a sound and a request into hypotheses."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from moderator.language import Language
from moderator.speech.audio.sampling import Samples


@dataclass(frozen=True)
class Request:
    """How to read a sound. It never holds the answer or a deck."""

    language: Language
    # An answer is a guess, a title or a bare reply. A command is a sentence to the moderator.
    style: Literal["answer", "command"] = "answer"
    # Whole texts to weigh, best first, such as an earlier recogniser's hypotheses.
    candidates: tuple[str, ...] = ()
    # Whole texts that may well be said. Only those that sound like what was heard are weighed.
    hints: tuple[str, ...] = ()
    # The word with which a command begins.
    wake_word: str = ""


class Hypothesis(NamedTuple):
    text: str
    # The natural logarithm of its chance: 0 is certain, and each -0.7 halves it.
    score: float


class Recogniser(Protocol):
    def recognise(self, samples: Samples, request: Request) -> list[Hypothesis]:
        """Best first, and empty for a sound that is not speech."""
