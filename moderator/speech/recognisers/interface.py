"""The contract of a recogniser: it transcribes a sound, and it weighs given texts against one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from moderator.language import Language
from moderator.speech.audio.sampling import Samples


@dataclass(frozen=True, eq=False)
class Sound:
    """Some speech. A recogniser may keep its work on a sound for as long as this object lives."""

    samples: Samples
    language: Language


@dataclass(frozen=True)
class Request:
    """How to read a sound. It never holds the answer or a deck."""

    # An answer is a guess, a title or a bare reply, and comes back as a player would write it.
    # Answers may be one or two, and a command is a sentence to the moderator. Both of these come
    # back with their commas and stops, from a recogniser that can hear them.
    style: Literal["answer", "answers", "command"] = "answer"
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
    """Several threads may use one at once."""

    def transcribe(self, sound: Sound, request: Request) -> list[Hypothesis]:
        """Best first, and empty for a sound that is not speech."""

    def weigh(self, sound: Sound, texts: Sequence[str]) -> list[float]:
        """As `events.KeptSound.weigh`. It must not change how the sound is transcribed.

        A quick recogniser may measure from the best of the given texts.
        """


class Stream(Protocol):
    """Decodes one source's speech as it grows. A sound that does not go on from the last is new."""

    def follow(self, samples: Samples) -> str:
        """Takes the whole sound so far, and gives its words so far."""

    def finish(self, samples: Samples) -> list[Hypothesis]:
        """Best first. Their scores may be relative to the best."""

    def when(self, text: str) -> tuple[float, float] | None:
        """The seconds at which these words began and ended, in the sound that was last finished."""


class QuickRecogniser(Recogniser, Protocol):
    """One that can also keep up with a speaker, and with all the talk in a room."""

    def stream(self, language: Language, wake_words: Sequence[str] = ()) -> Stream:
        """With wake words, it need only tell those from other talk."""
