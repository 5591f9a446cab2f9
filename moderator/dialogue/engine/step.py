"""What the moderator is waiting for, and what each reply leads to."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from moderator.dialogue.understanding.commands import Command
from moderator.dialogue.understanding.proposals import Words
from moderator.games.moves import Move
from moderator.speech.cues import Cue


@dataclass(frozen=True)
class Line:
    """Every line is captioned. One that would only slow the table down is not also spoken."""

    text: str
    aloud: bool = True


@dataclass(frozen=True)
class Update:
    lines: tuple[Line, ...]
    # Whatever is still being said is out of date.
    interrupts: bool
    # A chime, and how many of the lines come before it.
    cue: tuple[Cue, int] | None = None


@dataclass(frozen=True)
class Back:
    """Leaves a side question, for the game's own step."""


# Moves to make, a side question to ask, something to say, or nothing.
Outcome: TypeAlias = "Move | tuple[Move, ...] | Step | Back | Line | None"
Handler: TypeAlias = Callable[[Command], Outcome]
Afterwards: TypeAlias = Callable[[], Outcome]
Work: TypeAlias = Callable[[], Afterwards]
# What a step waits for. `moderator play --json` prints these names.
Kind: TypeAlias = Literal[
    "ready",  # the host's "next"
    "author",
    "guess",
    "anyone",  # whether anybody got it
    "answer",
    "slip",  # whether a guess was really the answer
    "who",  # who had it, when no transcript matches
    "confirm",
    "over",
    "question",  # any other yes or no
    "give_up",
    "player",  # which player was meant
    "fix",  # some words again
    "spelling",
    "decoding",  # the recognisers
    "clues",  # each writer's own typing
    "paper_clues",
    "typed_slips",  # paper slips to be typed in
    "comparing",
    "removed",  # how many paper slips went
    "removed_slip",  # what one of them says
    "screening",  # the host's look for rude clues
]


@dataclass(frozen=True)
class Step:
    kind: Kind
    # A table in prompts/ with a `title`, what to `say`, perhaps a `hint`, and labels for buttons.
    key: str
    values: Mapping[str, object] = field(default_factory=dict)
    commands: Mapping[str, Handler] = field(default_factory=dict)
    # The one obvious next action, if there is one.
    obvious: str | None = None
    # Commands that mean another one here.
    synonyms: Mapping[str, str] = field(default_factory=dict)
    # What help offers in a command's place, where that says more: "only Bo" for "card from Bo".
    in_help: Mapping[str, str] = field(default_factory=dict)
    # Commands that may be said without the wake word, straight after the question.
    replies: tuple[str, ...] = ()
    # Said once on arriving, and again on request: the guesses, say, or the surviving clues.
    recap: str = ""
    # Takes what is typed, and also what is said when `expects` is set.
    on_words: Callable[[Words], Outcome] | None = None
    expects: Literal["nothing", "answer", "spelling"] = "nothing"
    # Takes talk that is no command and no reply, such as "no, I said fridge". None ignores it.
    on_talk: Callable[[Words], Outcome] | None = None
    # Takes a prompt reply that is none of those.
    on_unclear: Callable[[Words], Outcome] | None = None
    # Whose turn it is.
    seat: int | None = None
    # What to do when nobody answers. Without it, the moderator waits quietly.
    on_silence: Callable[[], Outcome] | None = None
    patience_seconds: float = 7.0
    reminders: int = 2
    # The next player may be called while this one's answer is decoded.
    overlaps: bool = False
    # Whether words so far are plainly no answer, so that the next player must not be called.
    is_aside: Callable[[str], bool] | None = None
    options: tuple[str, ...] = ()
    # When they run out, the obvious action is taken.
    seconds: int = 0
    # Whether the table may ask for a timer: "give us thirty seconds".
    may_be_timed: bool = False
    # Lines that are likely to follow, so that the voice can have them ready.
    upcoming: tuple[str, ...] = ()
    # Slow work to do on another thread. It returns what to do afterwards, on the game's own.
    work: Work | None = None

    def to_say(self, names: Iterable[str]) -> list[str]:
        return [self.in_help.get(name, name) for name in names]

    @property
    def is_yes_or_no(self) -> bool:
        return self.kind in ("question", "slip", "give_up") and "yes" in self.commands


def does(outcome: Outcome) -> Handler:
    return lambda _: outcome
