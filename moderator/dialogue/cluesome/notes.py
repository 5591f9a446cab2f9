"""What the moderator has noticed during one clue. None of it is saved, and none of it scores."""

from collections import Counter
from dataclasses import dataclass, field

from moderator.games.moves import Proposal
from moderator.speech.events import Transcript


@dataclass
class Notes:
    # The card and its last clue, each counted from 1.
    at: tuple[int, int]
    # A remark, a repair or words left over: some guess may stand at the wrong seat.
    irregular: bool = False
    # Who has called aloud, in order, and whose guess was last heard or mended.
    called: list[int] = field(default_factory=list)
    last: int | None = None
    # How often each player has spoken with nothing to show for it, or been put off until later.
    tries: Counter[int] = field(default_factory=Counter)
    put_off: Counter[int] = field(default_factory=Counter)
    # The last words that were taken for talk. Said again, they are the answer after all.
    set_aside: str = ""
    # What sounded like guesses, after everybody had one.
    left_over: list[Proposal] = field(default_factory=list)
    # Who the cluer says had it. None until she has said.
    named: frozenset[int] | None = None
    # How many she says had it, or 0.
    count: int = 0
    # Those to ask about their slip, though they have been asked before.
    ask_again: set[int] = field(default_factory=set)
    # How often the open question has been repeated for a reply that was neither yes nor no.
    repeats: int = 0
    # With their sounds, which are dropped with these notes when the card is closed.
    guesses: dict[int, Transcript] = field(default_factory=dict)
    answer: Transcript | None = None
    # The answer and the names for which the sounds were weighed, and each seat's weight.
    weighed_for: object = None
    weights: dict[int, float] = field(default_factory=dict)

    def is_said_again(self, text: str) -> bool:
        """Notes these words as set aside, unless they were the last to be."""
        is_again = text.casefold() == self.set_aside
        self.set_aside = "" if is_again else text.casefold()
        return is_again
