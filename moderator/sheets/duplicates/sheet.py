"""The score sheet of duplicate-clue cancellation."""

from typing import Annotated, Any

import msgspec

from moderator.games.duplicates.round import Round
from moderator.games.duplicates.state import FEWEST_PLAYERS, MOST_PLAYERS
from moderator.games.duplicates.target import Target
from moderator.games.duplicates.view import View
from moderator.games.moves import Proposal
from moderator.games.seating import Seating
from moderator.language import Language
from moderator.sheets import shape
from moderator.sheets.shape import BadSheet, Part
from moderator.sheets.sheet import ScoreSheet


class RoundEntry(Part):
    guesser: str
    # Null until it is revealed.
    target: str | None
    equivalents: list[str] = []
    clues: dict[str, str | None] = {}
    guess: str | None = None
    struck: list[str] = []
    hidden: list[str] = []
    # When the writers cancelled on paper there are no clues, only these three.
    removed_by_hand: Annotated[int, msgspec.Meta(ge=0)] | None = None
    read_out: list[str] = []
    absent: list[str] = []
    heard: str | None = None
    corrected_from: str | None = None


class Sheet(Part):
    players: list[str]
    left: list[str] = []
    language: str = "en"
    rounds: list[RoundEntry] = []
    # Revealed because the guesser left. Apart, so that no reader takes one for a miss.
    uncounted: list[RoundEntry] = []


class DuplicatesSheet(ScoreSheet):
    entries = "rounds"

    def write(self, view: View) -> dict[str, object]:
        """Only the revealed rounds: the one in play is all secrets."""
        names = view.seating.names
        uncounted = shape.written([_entry(each.round, names) for each in view.uncounted])
        return {
            **super().write(view),
            "rounds": shape.written([_entry(each, names) for each in view.revealed]),
            **({"uncounted": uncounted} if uncounted else {}),
        }

    def score(self, data: object) -> dict[str, Any]:
        sheet = shape.shaped(data, Sheet)
        seating = shape.seating_of(sheet.players, sheet.left, FEWEST_PLAYERS, MOST_PLAYERS)
        clue_characters = shape.language_of(sheet.language).data("language.clue_characters")
        rounds = [_round(each, seating, f"rounds[{n}]") for n, each in enumerate(sheet.rounds)]
        for place, each in enumerate(sheet.uncounted):
            _round(each, seating, f"uncounted[{place}]")
        return {
            "score": sum(each.correct for each in rounds),
            "rounds": [_result(each, sheet.players, clue_characters) for each in rounds],
        }

    def in_words(self, result: dict[str, Any], language: Language) -> list[str]:
        rounds = len(result["rounds"])
        return [language.say("terminal.team_score", score=result["score"], count=rounds)]


def _entry(played: Round, names: tuple[str, ...]) -> RoundEntry:
    took_part = {played.guesser, *played.writers} - played.absent
    absent = [name for seat, name in enumerate(names) if seat not in took_part]
    return RoundEntry(
        guesser=names[played.guesser],
        target=played.target.word,
        equivalents=list(played.equivalents),
        clues={names[writer]: text for writer, text in sorted(played.clues)},
        guess=played.answer,
        struck=[names[writer] for writer in sorted(played.struck)],
        hidden=[names[writer] for writer in sorted(played.hidden)],
        removed_by_hand=played.removed_by_hand,
        read_out=list(played.read_out or ()),
        absent=[] if played.removed_by_hand is None else absent,
        heard=played.guess.heard if played.guess else None,
        corrected_from=played.guess.text if played.guess and played.correction else None,
    )


def _round(entry: RoundEntry, seating: Seating, where: str) -> Round:
    def seats(names: list[str]) -> frozenset[int]:
        return frozenset(shape.seat_of(seating, name, where) for name in names)

    guesser = shape.seat_of(seating, entry.guesser, f"{where}.guesser")
    clues = shape.by_seat(seating, entry.clues, f"{where}.clues")
    if clues.pop(guesser, None):
        raise BadSheet("guesser_writes", where, name=seating.names[guesser])
    target = shape.text_of(entry.target, f"{where}.target")
    if not target and (entry.target is not None or entry.guess):
        raise BadSheet("no_target", where)
    writers = tuple(seat for seat in seating.present if seat != guesser)
    by_hand = entry.removed_by_hand is not None
    absent = seats(entry.absent) - {guesser}
    if absent & clues.keys():
        raise BadSheet("clash", where, one="absent", other="clues")
    if by_hand and clues:
        raise BadSheet("clash", where, one="removed_by_hand", other="clues")
    if (entry.removed_by_hand or 0) > len(writers) - len(absent):
        raise BadSheet("too_many_removed", where)
    texts = {seat: shape.text_of(text, f"{where}.clues") for seat, text in clues.items()}
    return Round(
        guesser,
        writers,
        Target(target),
        equivalents=tuple(entry.equivalents),
        # Without the target, no slip can be judged yet.
        clues=tuple(texts.items()) if target else (),
        absent=absent if by_hand else frozenset(writers - clues.keys()),
        struck=seats(entry.struck),
        hidden=seats(entry.hidden),
        removed_by_hand=entry.removed_by_hand,
        guess=Proposal(shape.text_of(entry.guess, f"{where}.guess") or None),
        revealed=bool(target),
    )


def _result(played: Round, names: list[str], clue_characters: int) -> dict[str, object]:
    headings = {None: "shown", "duplicate": "cancelled", "struck": "struck", "hidden": "hidden"}
    writers: dict[str, list[str]] = {"shown": [], "cancelled": [], "invalid": []}
    for slip in played.slips(clue_characters):
        if slip.writer is not None:
            writers.setdefault(headings.get(slip.removed, "invalid"), []).append(names[slip.writer])
    absent = [names[seat] for seat in sorted(played.absent)]
    by_hand = {} if played.removed_by_hand is None else {"removed_by_hand": played.removed_by_hand}
    return {**writers, "absent": absent, **by_hand, "correct": played.correct}
