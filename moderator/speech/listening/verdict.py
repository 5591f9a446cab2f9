"""What an utterance turned out to be."""

from collections.abc import Callable
from dataclasses import dataclass

from moderator.language import Language
from moderator.speech.events import ListenRequest, Transcript
from moderator.speech.listening.ranking import Scored
from moderator.speech.listening.utterance import Utterance
from moderator.words.spoken import understand

# How long a silence must last to end a command, one word, several, an unfinished sentence or
# a spelling. The first two set the pace of the game.
COMMAND_SECONDS, WORD_SECONDS, WORDS_SECONDS = 0.2, 0.38, 0.7
UNFINISHED_SECONDS, SPELLING_SECONDS = 1.3, 1.7
LONGEST_REPLY_SECONDS = 2.0

Decoding = Callable[[], Transcript]


@dataclass(frozen=True)
class Order:
    ticket: int
    phrase: str
    rest: Decoding | None = None


@dataclass(frozen=True)
class Verdict:
    """It stands once the speaker has been silent for `wait_seconds`."""

    wait_seconds: float = 0.0
    orders: tuple[Order, ...] = ()
    answer: Decoding | None = None


@dataclass(frozen=True)
class Doubt:
    """Speech for Whisper to judge, with what Vosk heard in it and the verdict without Whisper."""

    said: Utterance
    vosk: Scored = ()
    fallback: Verdict = Verdict()
    # Whether it has a wake word in it, if Vosk has listened for one.
    called: bool | None = False
    # The commands that Vosk thought of, best first.
    phrases: tuple[str, ...] = ()


def is_hesitation(text: str, language: Language) -> bool:
    return understand([text], language).text == ""


def wait_after_words(text: str, said: Utterance, language: Language) -> float:
    """A single word is over at once. A title may have a pause in it."""
    if said.question and said.question.expects == "spelling":
        return SPELLING_SECONDS
    space = language.data("language.space")
    endings = tuple(space + ending for ending in language.data("hearing.unfinished_endings"))
    if (space + text.lower()).endswith(endings):
        return UNFINISHED_SECONDS
    several = " " in text and said.voiced_seconds > 0.6
    return WORDS_SECONDS if several or said.voiced_seconds > 1.2 else WORD_SECONDS


def wait_after_phrase(phrase: str, attention: ListenRequest, language: Language) -> float:
    """Longer after "next" than after "undo", since it may yet become "next clue"."""
    if phrase in attention.openers:
        return WORDS_SECONDS if phrase in attention.phrases else UNFINISHED_SECONDS
    start = phrase + language.data("language.space")
    grows = any(other != phrase and other.startswith(start) for other in attention.phrases)
    return WORD_SECONDS if grows else COMMAND_SECONDS
