"""Cluesome's score sheet."""

from itertools import groupby
from typing import Any

import msgspec

from moderator.dialogue.cluesome.witnesses import near_misses
from moderator.games.cluesome.card import Card, Clue, Ending, Guess
from moderator.games.cluesome.scoring import ends_turn, totals
from moderator.games.cluesome.state import FEWEST_PLAYERS, MOST_PLAYERS
from moderator.games.cluesome.view import View
from moderator.games.moves import Proposal
from moderator.games.seating import Seating
from moderator.language import Language
from moderator.sheets import shape
from moderator.sheets.shape import BadSheet, Part
from moderator.sheets.sheet import ScoreSheet


class ClueEntry(Part):
    guesses: dict[str, str | None] = {}
    # Players who had left or not yet come. Anybody else without a guess is a blank.
    absent: list[str] = []
    ruled_out: bool = False
    # The cluer said that nobody had it, whatever the guesses look like now.
    nobody_right: bool = False
    heard: dict[str, str] = {}
    offered: dict[str, list[str]] = {}
    # What the host had confirmed, where the slip turned out to say something else.
    corrected_from: dict[str, str | None] = {}
    # Players whose guess was not heard, or may be a neighbour's.
    unsure: list[str] = []


class CardEntry(Part):
    author: str
    answer: str | None = None
    clues: list[ClueEntry] = []
    void: bool = False
    given_up: bool = False
    # Revealed, but the host is still checking slips.
    unscored: bool = False
    # Corrected afterwards, so the turn may have gone on though this card now ends it.
    mended: bool = False


class TurnEntry(Part):
    cluer: str
    cards: list[CardEntry] = []


class Rules(Part):
    half_succeeds: bool = False


class Sheet(Part):
    players: list[str]
    left: list[str] = []
    language: str = "en"
    rules: Rules = msgspec.field(default_factory=Rules)
    turns: list[TurnEntry] = []


class CluesomeSheet(ScoreSheet):
    entries = "turns"

    def write(self, view: View) -> dict[str, object]:
        names = view.seating.names
        turns = [
            TurnEntry(cluer=names[cluer], cards=[_card_entry(card, names) for card in cards])
            for (_, cluer), cards in groupby(view.cards, lambda card: (card.turn, card.cluer))
        ]
        return {
            **super().write(view),
            "rules": {"half_succeeds": view.setup.half_succeeds},
            "turns": shape.written(turns),
        }

    def score(self, data: object) -> dict[str, Any]:
        sheet = shape.shaped(data, Sheet)
        # The names are as the sheet spells them, for a program that looks its own players up.
        names, cards, language = sheet.players, cards_in(sheet), shape.language_of(sheet.language)
        return {
            "scores": dict(zip(names, totals(cards, len(names)), strict=True)),
            "near_misses": [
                {"player": names[guess.seat], "guess": guess.text, "answer": card.answer}
                for card in cards
                for guess in near_misses(card, language)
            ],
        }

    def in_words(self, result: dict[str, Any], language: Language) -> list[str]:
        ranked = sorted(result["scores"].items(), key=lambda each: -each[1])
        return [
            *(language.say("terminal.score", name=name, total=total) for name, total in ranked),
            *(language.say("terminal.near_miss", **miss) for miss in result["near_misses"]),
        ]


def _card_entry(card: Card, names: tuple[str, ...]) -> CardEntry:
    entries = [_clue_entry(card, clue, names) for clue in card.clues]
    for entry in entries[:-1]:
        entry.nobody_right = not entry.ruled_out
    return CardEntry(
        author=names[card.author],
        answer=card.answer,
        clues=entries,
        void=card.ending == "void",
        given_up=card.ending == "given_up",
        unscored=card.ending is None and card.answer is not None,
        mended=card.mended,
    )


def _clue_entry(card: Card, clue: Clue, names: tuple[str, ...]) -> ClueEntry:
    taking_part = (card.cluer, card.author, *clue.guessers)
    guesses = {names[guess.seat]: guess for guess in clue.guesses if clue.confirmed}
    proposals = {name: guess.proposal for name, guess in guesses.items()}
    return ClueEntry(
        guesses={name: guess.text for name, guess in guesses.items()},
        absent=[name for seat, name in enumerate(names) if seat not in taking_part],
        ruled_out=clue.ruled_out,
        heard={name: each.heard for name, each in proposals.items() if each.heard},
        offered={name: list(each.offered) for name, each in proposals.items() if each.offered},
        corrected_from={name: proposals[name].text for name in guesses if guesses[name].correction},
        unsure=[name for name, guess in guesses.items() if guess.is_unsure],
    )


def cards_in(sheet: Sheet) -> tuple[Card, ...]:
    seating = shape.seating_of(sheet.players, sheet.left, FEWEST_PLAYERS, MOST_PLAYERS)
    cards: list[Card] = []
    for turn, entry in enumerate(sheet.turns):
        cluer = shape.seat_of(seating, entry.cluer, f"turns[{turn}].cluer")
        for index, card in enumerate(entry.cards):
            where = f"turns[{turn}].cards[{index}]"
            if index and not cards[-1].mended and ends_turn(cards[-1], sheet.rules.half_succeeds):
                raise BadSheet("turn_over", where)
            cards.append(_card(card, turn, cluer, seating, where))
    return tuple(cards)


def _card(entry: CardEntry, turn: int, cluer: int, seating: Seating, where: str) -> Card:
    author = shape.seat_of(seating, entry.author, f"{where}.author")
    if author == cluer:
        raise BadSheet("own_card", where, name=seating.names[author])
    guessers = tuple(seat for seat in seating.left_of(cluer) if seat != author)
    answer = shape.text_of(entry.answer, f"{where}.answer") or None
    clues = []
    for index, clue in enumerate(entry.clues):
        clues.append(_clue(clue, guessers, seating, f"{where}.clues[{index}]"))
        passed_over = index < len(entry.clues) - 1 and not clue.nobody_right
        if passed_over and answer and clues[-1].right(answer):
            raise BadSheet("card_over", f"{where}.clues[{index}]")
    if entry.void and entry.given_up:
        raise BadSheet("clash", where, one="void", other="given_up")
    ending: Ending | None = "scored" if answer and not entry.unscored else None
    if entry.void or entry.given_up or (entry.clues and entry.clues[-1].nobody_right):
        ending = "given_up" if entry.given_up else "void"
    return Card(turn, cluer, author, guessers, tuple(clues), answer, ending, mended=entry.mended)


def _clue(entry: ClueEntry, guessers: tuple[int, ...], seating: Seating, where: str) -> Clue:
    absent = {shape.seat_of(seating, name, f"{where}.absent") for name in entry.absent}
    guessers = tuple(seat for seat in guessers if seat not in absent)
    named = shape.by_seat(seating, entry.guesses, f"{where}.guesses")
    texts = {seat: shape.text_of(text, f"{where}.guesses") for seat, text in named.items()}
    offered = shape.by_seat(seating, entry.offered, f"{where}.offered")
    for seat, text in texts.items():
        if text and seat not in guessers:
            raise BadSheet("sits_out", where, name=seating.names[seat])
    guesses = tuple(
        Guess(seat, Proposal(texts.get(seat) or None, others=tuple(offered.get(seat, ()))))
        for seat in guessers
    )
    return Clue(guessers, guesses, confirmed=True, ruled_out=entry.ruled_out)
