"""Keeping the targets of tables in one room apart, since they overhear each other."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from moderator.decks.dealing.deck import Deck
from moderator.decks.dealing.drawing import deal
from moderator.dialogue.setup.starting import SPARE_TARGETS, starter
from moderator.games.text import written_form
from moderator.problem import Problem
from moderator.web.live.open_tables import OpenTables


def share_out(
    deck: Deck, rounds: Sequence[int], tables: OpenTables, closing: Collection[int] = ()
) -> list[Deck] | None:
    """A deck of its own for each new table, or None if there are too few words for that.

    `closing` numbers the open games that the new ones take the place of.
    """
    held, played = _targets_at(tables, closing)
    if len(words := deck.dealable()) < max(rounds, default=0):
        raise Problem("pages.targets.too_few", has=len(words), rounds=max(rounds))
    # Another table's spares are given up before its rounds are.
    for taken in (held, played):
        if hands := deal(deck.without(taken), rounds, SPARE_TARGETS):
            return [replace(deck, targets=hand) for hand in hands]
    return None


def _targets_at(tables: OpenTables, closing: Collection[int]) -> tuple[set[str], set[str]]:
    """The open tables' targets, with their spares and without."""
    held: set[str] = set()
    played: set[str] = set()
    for live in tables.values():
        if live.number not in closing:
            saved = tables.store.game(live.number).setup
            words, in_rounds = starter(live.game).targets_in(saved, live.view())
            held.update(map(written_form, words))
            played.update(map(written_form, in_rounds))
    return held, played
