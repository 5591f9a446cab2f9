"""What the dialogue asks the listener for, and what comes back."""

from dataclasses import dataclass
from typing import Literal

from moderator.problem import Problem


@dataclass(frozen=True)
class Attention:
    """What to listen for. It holds command phrases and players' names, and never an answer."""

    language: str
    # Comes back on every event about speech that began under this attention.
    ticket: int = 0
    wake_words: tuple[str, ...] = ()
    # Whole commands, each said after a wake word: "next", "fix seat three".
    phrases: tuple[str, ...] = ()
    # Commands that go on in the speaker's own words: "my guess is".
    openers: tuple[str, ...] = ()
    # Replies to a direct question. They need no wake word, but must be all that is said.
    replies: tuple[str, ...] = ()
    # The only phrases that count, after a wake word, while the moderator is speaking.
    interruptions: tuple[str, ...] = ()
    # Whether speech that is not a command is wanted. Spelling may pause between letters.
    expects: Literal["nothing", "answer", "spelling"] = "nothing"


@dataclass(frozen=True)
class Transcript:
    """A proposal, in the speaker's literal words. The text is empty where nobody spoke."""

    text: str
    # At most four, best first.
    alternatives: tuple[str, ...] = ()
    # The rest of what the recognisers offered: too unlikely to show, but good for suggestions.
    others: tuple[str, ...] = ()
    # False when it is worth asking "once more?".
    sure: bool = True


@dataclass(frozen=True)
class Answered:
    """Somebody has finished an answer, and it is being decoded. `Heard` always follows."""

    ticket: int


@dataclass(frozen=True)
class Heard:
    ticket: int
    transcript: Transcript


@dataclass(frozen=True)
class Commanded:
    """`phrase` is one of the attention's phrases, openers or replies, to the letter."""

    ticket: int
    phrase: str
    # What followed an opener.
    rest: Transcript | None = None


@dataclass(frozen=True)
class Hearing:
    """An expected answer is under way. `partial` is the text so far, where there is any."""

    ticket: int
    partial: str = ""


@dataclass(frozen=True)
class Finished:
    """Everything that was to be said has been said, or hushed."""


@dataclass(frozen=True)
class Notice:
    """A device, voice or recogniser is missing, has failed or is back."""

    problem: Problem
    # When the moderator has gone deaf, a host who isn't watching the screen must be told.
    aloud: bool = False


Event = Answered | Heard | Commanded | Hearing | Finished | Notice
