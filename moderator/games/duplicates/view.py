"""What the room, or one seat, may know of a game of duplicate-clue cancellation."""

from dataclasses import dataclass, replace
from functools import cached_property

from moderator.games.duplicates.round import Round, Slip, Uncounted
from moderator.games.duplicates.slips import held_clues, slips
from moderator.games.duplicates.state import Options, Phase, State
from moderator.games.duplicates.target import Fault, fault
from moderator.games.moves import Proposal
from moderator.games.progress import Progress
from moderator.games.seating import Audience, Seating
from moderator.games.text import written_form


@dataclass(frozen=True)
class Playing:
    """The public side of a round before its reveal."""

    guesser: int
    writers: tuple[int, ...]
    awaited: tuple[int, ...]
    absent: frozenset[int]
    card_number: int | None
    any_typed: bool
    by_hand: bool
    # Sorted and unsigned, since their order would say whose were removed.
    survivors: tuple[str, ...]
    removed: int
    guess: Proposal | None


@dataclass(frozen=True)
class Own:
    """One writer's secrets. The guesser has none."""

    seat: int
    target: str
    equivalents: tuple[str, ...]
    may_note: bool
    clue: str | None
    fault: Fault | None
    comparison: tuple[Slip, ...]


@dataclass(frozen=True)
class View:
    options: Options
    seating: Seating
    phase: Phase
    planned_rounds: int
    dealt: int
    spare_targets: int
    # The rounds that count.
    revealed: tuple[Round, ...]
    uncounted: tuple[Uncounted, ...]
    held: bool
    # Clues that may be rude. Only the host's own controls show them.
    held_clues: tuple[str, ...]
    playing: Playing | None
    own: Own | None

    @property
    def language(self) -> str:
        return self.options.language

    @property
    def helped(self) -> tuple[int, ...]:
        return self.options.helped

    @property
    def children(self) -> tuple[int, ...]:
        return self.options.children

    @property
    def number(self) -> int:
        """The round in play or under review."""
        return len(self.revealed) + bool(self.playing)

    @property
    def next_guesser(self) -> int:
        """Between two rounds."""
        return self.seating.left_of(self.revealed[-1].guesser if self.revealed else -1)[0]

    @property
    def score(self) -> int:
        return sum(each.correct for each in self.revealed)

    @property
    def progress(self) -> Progress:
        done, names = len(self.revealed), self.seating.names
        return Progress(self.phase == "over", done, self.score, names, self.planned_rounds)

    @property
    def history(self) -> list[tuple[int, Round, bool]]:
        """Every revealed round in the order of play: its number, itself, and whether it counts."""
        rounds = [(each.number, each.round, False) for each in self.uncounted]
        rounds += [(number, each, True) for number, each in enumerate(self.revealed, 1)]
        return sorted(rounds, key=lambda each: each[0])

    @cached_property
    def clues_shown(self) -> tuple[str, ...]:
        """Every clue that the room has been given. A rude one among them was let through."""
        earlier = (s.text for _, r, _ in self.history for s in r.slips(0) if not r.is_unseen(s))
        return (*earlier, *(self.playing.survivors if self.playing else ()))

    def awaits_host(self, played: Round) -> bool:
        """Whether a revealed round's removed slips are unchecked by a host who checks them."""
        if any(played is each.round for each in self.uncounted):
            return self.options.host_screens
        return self.held and played is self.revealed[-1]

    @property
    def just_uncounted(self) -> Round | None:
        """The round that didn't count, until the clues of the next are compared."""
        last = self.uncounted[-1] if self.uncounted else None
        is_recent = last and last.number > len(self.revealed) and self.phase in ("writing", "over")
        return last.round if last and is_recent else None


def view(state: State, audience: Audience) -> View:
    in_play = state.in_play
    writes = in_play and audience in state.round.writers and audience in state.seating.present
    to_come = state.planned_rounds - len(state.rounds)
    return View(
        options=state.options,
        seating=state.seating,
        phase=state.phase,
        planned_rounds=state.planned_rounds,
        dealt=state.dealt,
        spare_targets=len(state.setup.targets) - state.dealt - to_come,
        revealed=state.rounds[:-1] if in_play else state.rounds,
        uncounted=state.uncounted,
        held=state.held,
        held_clues=held_clues(state),
        playing=_playing(state) if in_play else None,
        own=_own(state, audience) if writes and audience is not None else None,
    )


def _playing(state: State) -> Playing:
    now = state.round
    compared = slips(state) if state.phase in ("screening", "guessing") else ()
    survivors = sorted((slip.text for slip in compared if not slip.removed), key=written_form)
    return Playing(
        guesser=now.guesser,
        writers=now.writers,
        awaited=now.awaited,
        absent=now.absent,
        card_number=now.target.number,
        any_typed=bool(now.clues),
        by_hand=now.removed_by_hand is not None,
        survivors=tuple(survivors),
        removed=now.removed_by_hand or len(compared) - len(survivors),
        guess=now.guess,
    )


def _own(state: State, seat: int) -> Own:
    now, options = state.round, state.options
    clue = dict(now.clues).get(seat)
    compared = slips(state) if state.phase == "comparing" else ()
    return Own(
        seat=seat,
        target=now.target.word,
        equivalents=now.equivalents,
        may_note=options.equivalents and state.phase == "writing" and not (now.clues or now.noted),
        clue=clue,
        fault=None if clue is None else fault(clue, now.target.word, options.clue_characters),
        comparison=tuple(
            replace(slip, text="…") if now.is_held(slip) and slip.writer != seat else slip
            for slip in compared
        ),
    )
