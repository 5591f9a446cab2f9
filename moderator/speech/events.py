"""What the dialogue asks the listener for, and what comes back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from moderator.problem import Problem
from moderator.words.phrases.nearest import Wordings

# The lowest weight. A text that a sound is less like than this is simply not what was said.
HOPELESS_NATS = -12.0


@dataclass(frozen=True)
class ListenRequest:
    """What to listen for. It holds command phrases and players' names, and never an answer."""

    language: str
    # Comes back on every event about speech that began under this request.
    ticket: int = 0
    wake_words: tuple[str, ...] = ()
    # The commonest commands, each said after a wake word: "next", "fix seat three". They are
    # hints for speed and for noise. Any other words after a wake word are reported too, except
    # while the moderator is speaking.
    phrases: tuple[str, ...] = ()
    # Every other way to say a command, for syllables that were written in the wrong characters.
    wordings: Wordings | None = None
    # Commands that go on in the speaker's own words: "my guess is".
    openers: tuple[str, ...] = ()
    # The commonest replies to the open question, as hints: "no", "Ann's".
    replies: tuple[str, ...] = ()
    # How the players' names are said. They may stand anywhere in a command or a reply.
    names: tuple[str, ...] = ()
    # The phrases that change nothing in the game, and so need less evidence: "stop", "scores".
    harmless: tuple[str, ...] = ()
    # Whether speech with no wake word is wanted. A reply is a short sentence, an answer is any
    # guess or title, and a spelling may pause between letters.
    expects: Literal["nothing", "reply", "answer", "spelling"] = "nothing"
    # Players answer one after another, and may not wait to be called.
    goes_round: bool = False


class KeptSound(Protocol):
    """The sound behind a transcript. It is only ever in memory."""

    def weigh(self, texts: Sequence[str]) -> Sequence[float]:
        """For each text, the logarithm of its chance less that of the sound's best text.

        So 0 is the best, and `HOPELESS_NATS` the worst. A text is all that was said, and needs no
        capital or full stop. The result is empty if the recogniser fails. It blocks, in any thread.
        """


@dataclass(frozen=True)
class Transcript:
    """A proposal, in the speaker's literal words. The text is empty where nobody spoke."""

    text: str
    # At most four, best first.
    alternatives: tuple[str, ...] = ()
    # The rest of what the recognisers offered: too unlikely to show, but good for suggestions.
    others: tuple[str, ...] = ()
    # Of an answer or a reply, unless there is only a quick recogniser.
    sound: KeptSound | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Answered:
    """Somebody has finished an answer, and it is being decoded. One `Heard` follows, in order."""

    ticket: int
    # A quick recogniser's words, where there are any.
    so_far: str = ""
    # Going round: the next player has already begun, and needn't be called.
    followed: bool = False
    # Set, here and below, when the source is one player's own.
    seat: int | None = None


@dataclass(frozen=True)
class Heard:
    ticket: int
    transcript: Transcript
    seat: int | None = None


@dataclass(frozen=True)
class Addressed:
    """Somebody spoke to the moderator. The text is what followed the wake word, perhaps nothing."""

    ticket: int
    transcript: Transcript
    seat: int | None = None


@dataclass(frozen=True)
class Hearing:
    """An expected answer is under way. `partial` is the text so far, where there is any."""

    ticket: int
    partial: str = ""
    seat: int | None = None


@dataclass(frozen=True)
class Finished:
    """Everything that was to be said has been said, or hushed."""


@dataclass(frozen=True)
class Notice:
    """A device, voice or recogniser is missing, has failed or is back."""

    problem: Problem
    # When the moderator has gone deaf, a host who isn't watching the screen must be told.
    aloud: bool = False


Speech = Answered | Heard | Addressed | Hearing
Event = Speech | Finished | Notice
